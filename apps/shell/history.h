/* Snapshots of a match's last ten seconds, for rewinding. */
#ifndef APPS_SHELL_HISTORY_H
#define APPS_SHELL_HISTORY_H

#include "common/game.h"

enum {
    HISTORY_SECONDS = 10,
    TICKS_PER_SNAPSHOT = 4,
    HISTORY_LENGTH = HISTORY_SECONDS * TICKS_PER_SECOND / TICKS_PER_SNAPSHOT + 1,
};

/* Starts as all zeros. */
typedef struct history {
    fw_stream *snapshots[HISTORY_LENGTH]; /* a ring */
    int32_t next, count;
    int32_t ticks_to_wait;
} history;

void history_release(history *history);
void history_forget(history *history);

/* Call before each tick. */
void history_record(history *history, const game *game, const void *match);

/* Takes the match back to the latest snapshot. False when none is left. */
bool history_step_back(history *history, const game *game, void *match);

#endif
