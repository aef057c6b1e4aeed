/* What the arcade remembers between runs: sound, language and the best scores. */
#ifndef APPS_SHELL_SETTINGS_H
#define APPS_SHELL_SETTINGS_H

#include "common/match.h"

typedef struct settings {
    bool muted;
    char language[16];
    int32_t best_scores[MAX_GAMES]; /* in the order of all_games */
} settings;

fw_status settings_save(const settings *settings, fw_stream *stream);

/* After a failure `settings` is as it was. */
fw_status settings_load(fw_stream *stream, settings *settings, fw_error *error);

#endif
