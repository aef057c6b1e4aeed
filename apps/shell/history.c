#include "history.h"

#include "common/numbers.h"

void history_release(history *history) {
    for (int32_t i = 0; i < HISTORY_LENGTH; i++) {
        fw_stream_destroy(history->snapshots[i]);
    }
    *history = (struct history){0};
}

void history_forget(history *history) {
    history->count = history->ticks_to_wait = 0;
}

void history_record(history *history, const game *game, const void *match) {
    if (history->ticks_to_wait-- > 0) {
        return;
    }
    history->ticks_to_wait = TICKS_PER_SNAPSHOT - 1;
    fw_stream **snapshot = &history->snapshots[history->next];
    if (!*snapshot) {
        fw_stream_create(NULL, snapshot);
    }
    fw_stream_clear(*snapshot);
    if (*snapshot && game->snapshot(match, *snapshot) == FW_OK) {
        history->next = (history->next + 1) % HISTORY_LENGTH;
        history->count = min_int(history->count + 1, HISTORY_LENGTH);
    } else {
        history_forget(history);
    }
}

bool history_step_back(history *history, const game *game, void *match) {
    if (history->count == 0) {
        return false;
    }
    history->count--;
    history->next = (history->next + HISTORY_LENGTH - 1) % HISTORY_LENGTH;
    history->ticks_to_wait = 0;
    fw_stream_rewind(history->snapshots[history->next]);
    return game->restore(match, history->snapshots[history->next]) == FW_OK;
}
