#include "settings.h"

#include <stdio.h>

#define SETTINGS_TAG "FWAR"
enum { SETTINGS_VERSION = 1 };

fw_status settings_save(const settings *settings, fw_stream *stream) {
    size_t record = fw_stream_begin_record(stream, SETTINGS_TAG, SETTINGS_VERSION);
    fw_stream_write_u32(stream, settings->muted);
    fw_stream_write_text(stream, settings->language);
    for (int32_t i = 0; all_games[i]; i++) {
        fw_stream_write_text(stream, all_games[i]->name);
        fw_stream_write_u32(stream, (uint32_t)settings->best_scores[i]);
    }
    fw_stream_write_text(stream, "");
    return fw_stream_end_record(stream, record);
}

fw_status settings_load(fw_stream *stream, settings *settings, fw_error *error) {
    fw_status status = fw_stream_open_record(stream, SETTINGS_TAG, SETTINGS_VERSION, NULL, error);
    if (status != FW_OK) {
        return status;
    }
    struct settings loaded = {.muted = fw_stream_read_u32(stream) != 0};
    snprintf(loaded.language, sizeof loaded.language, "%s", fw_stream_read_text(stream));
    for (const char *name = fw_stream_read_text(stream); *name;
         name = fw_stream_read_text(stream)) {
        int32_t score = (int32_t)fw_stream_read_u32(stream);
        int32_t index = game_index(game_find(name));
        if (index >= 0) {
            loaded.best_scores[index] = score;
        }
    }
    if (fw_stream_status(stream) != FW_OK) {
        return fw_error_set(error, FW_BAD_DATA, NULL, 0, "the saved data is damaged");
    }
    *settings = loaded;
    return FW_OK;
}
