/* Fuzzy behaviour: now and then a runner-up in place of the best. */
#include "decide/fuzzy_terms.h"

#include <float.h>

enum { CHOOSER_USUAL_SHORTLIST = 3, CHOOSER_LONGEST_SHORTLIST = 16 };

/* Fills `ranked` with up to `room` of the best indexes, the earlier first among equals. */
static int32_t chooser_rank(const float *scores, int32_t count, int32_t *ranked, int32_t room) {
    int32_t kept = 1;
    ranked[0] = 0;
    for (int32_t i = 1; i < count; i++) {
        if (kept == room && scores[i] <= scores[ranked[room - 1]]) {
            continue;
        }
        int32_t slot = kept < room ? kept++ : room - 1;
        for (; slot > 0 && scores[i] > scores[ranked[slot - 1]]; slot--) {
            ranked[slot] = ranked[slot - 1];
        }
        ranked[slot] = i;
    }
    return kept;
}

static int32_t chooser_pick(const fw_chooser *chooser, const float *scores, int32_t count,
                            fw_random *random) {
    int32_t shortlist = chooser->shortlist > 0 ? chooser->shortlist : CHOOSER_USUAL_SHORTLIST;
    int32_t ranked[1 + CHOOSER_LONGEST_SHORTLIST];
    bool strays = fw_random_chance(random, chooser->chance);
    int32_t others = chooser_rank(scores, count, ranked, strays ? 1 + shortlist : 1) - 1;
    while (others > 0 && chooser->margin > 0 &&
           scores[ranked[0]] - scores[ranked[others]] > chooser->margin) {
        others--;
    }
    return ranked[others > 0 ? fw_random_between(random, 1, others) : 0];
}

fw_status fw_fuzzy_choose(const fw_chooser *chooser, int32_t count, const float *scores,
                          int32_t option_count, fw_random *random, int32_t *choices) {
    if (!chooser || !random || (!choices && count > 0) || option_count < 1 ||
        !(chooser->chance >= 0 && chooser->chance <= 1) || !(chooser->margin >= 0) ||
        chooser->shortlist < 0 || chooser->shortlist > CHOOSER_LONGEST_SHORTLIST ||
        !fwi_rows_within(scores, count, option_count, -FLT_MAX, FLT_MAX)) {
        return FW_BAD_ARGUMENT;
    }
    for (size_t agent = 0; agent < (size_t)count; agent++) {
        choices[agent] =
            chooser_pick(chooser, scores + agent * (size_t)option_count, option_count, random);
    }
    return FW_OK;
}
