/* What can be told about a guard before it runs, from some of the percept bits. */
#ifndef FOEWIT_DECIDE_GUARD_H
#define FOEWIT_DECIDE_GUARD_H

#include "decide/agents.h"

typedef struct fwi_known {
    uint32_t percepts, mask;
} fwi_known;

/* Until `time` in its state the guard is false and has no effect, so it need not run. If `exact`,
 * it is true from then on, still without effect. */
typedef struct fwi_onset {
    uint32_t time;
    bool exact;
} fwi_onset;

/* A NULL guard always holds. */
fwi_onset fwi_guard_onset(const fwi_expr *guard, fwi_known known);

#endif
