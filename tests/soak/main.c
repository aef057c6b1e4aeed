/* Plays many seeded matches across the games and checks their invariants after every tick.
 * usage: soak FIRST_SEED COUNT */
#include "games/trial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* One match in 16 may run to the game's own limit; the others stop here at the latest. */
enum { USUAL_TICKS = 1800 };

/* Returns what went wrong, or NULL. A third of the matches are played with random keys. */
static const char *play(const game *game, uint64_t seed, fw_error *error, int64_t *ticks) {
    bool manual = seed % 3 == 0;
    match_setup setup = trial_setup(game, seed);
    setup.watched = manual;
    void *match;
    if (match_create(game, &setup, &match, error) != FW_OK) {
        return error->message;
    }
    int32_t limit = seed % 16 == 0 ? game->tick_limit : USUAL_TICKS;
    match_report report = {0};
    const char *fault = game->check(match);
    for (int32_t tick = 0; tick < limit && !fault && report.outcome == OUTCOME_PLAYING; tick++) {
        game_input input = manual ? trial_input(seed, tick) : (game_input){0};
        game->tick(match, &input);
        game->report(match, &report);
        fault = game->check(match);
        ++*ticks;
    }
    game->destroy(match);
    return fault;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: soak FIRST_SEED COUNT\n", stderr);
        return 2;
    }
    uint64_t seed = strtoull(argv[1], NULL, 10);
    int64_t count = strtoll(argv[2], NULL, 10);
    int64_t played = 0, failed = 0, ticks = 0;
    for (; played < count; seed++) {
        for (const game *const *game = all_games; *game && played < count; game++, played++) {
            fw_error error;
            const char *fault = play(*game, seed, &error, &ticks);
            if (fault) {
                printf("%s, seed %" PRIu64 ": %s\n", (*game)->name, seed, fault);
                failed++;
            }
        }
    }
    printf("%" PRId64 " ticks\n%" PRId64 " passed, %" PRId64 " failed\n", ticks, played - failed,
           failed);
    return failed > 0;
}
