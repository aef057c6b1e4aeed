/* Prints the hash of every scene and of long matches, to be compared with expected.txt. */
#include "golden.h"

#include "common/match.h"
#include "foewit/hash.h"

#include <inttypes.h>
#include <stdio.h>

/* Plays the campaign's levels in turn, and the enemies in turn, as each may need its own files. */
static uint64_t golden_matches(const game *game) {
    enum { MATCHES = 4 };
    uint64_t hash = 0;
    for (uint64_t seed = 1; seed <= MATCHES; seed++) {
        void *match;
        fw_error error;
        int32_t enemy = (int32_t)(seed - 1) % name_count(game->enemies);
        match_setup setup = {.seed = seed, .level = "all", .enemy = enemy};
        if (match_create(game, &setup, &match, &error) != FW_OK) {
            puts(error.message);
            return 0;
        }
        match_play(game, match, 0);
        hash = fw_hash_u64(hash, game->hash(match));
        game->destroy(match);
    }
    return hash;
}

int main(void) {
#define X(name) printf("%s %016" PRIx64 "\n", #name, golden_##name());
    GOLDEN_LIST
    for (const game *const *game = all_games; *game; game++) {
        printf("matches of %s %016" PRIx64 "\n", (*game)->name, golden_matches(*game));
    }
    return 0;
}
