/* The input is a saved game. Its checksums are made good, so that changes reach what they guard. */
#include "tactics/view.h"

#include <string.h>

enum { RECORD_HEADER = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The battle's record ends the game's, so both run to the end of the input. */
static void reseal(const uint8_t *data, size_t size, fw_stream *stream) {
    size_t inner = RECORD_HEADER;
    while (inner + RECORD_HEADER <= size && memcmp(data + inner, "FWBT", 4) != 0) {
        inner++;
    }
    if (inner + RECORD_HEADER > size) {
        fw_stream_write(stream, data, size);
        return;
    }
    size_t game_record = fw_stream_begin_record(stream, "FWTG", 1);
    fw_stream_write(stream, data + RECORD_HEADER, inner - RECORD_HEADER);
    size_t battle_record = fw_stream_begin_record(stream, "FWBT", 1);
    fw_stream_write(stream, data + inner + RECORD_HEADER, size - inner - RECORD_HEADER);
    fw_stream_end_record(stream, battle_record);
    fw_stream_end_record(stream, game_record);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_stream *stream;
    fw_draw_list *list;
    void *loaded;
    fw_stream_create(NULL, &stream);
    fw_draw_list_create(&(fw_draw_list_desc){SCREEN_WIDTH, SCREEN_HEIGHT}, &list);
    reseal(data, size, stream);
    if (tactics_load(stream, &loaded, NULL) == FW_OK) {
        tactics_match *match = loaded;
        match->watched = false;
        for (int tick = 0; tick < 10; tick++) {
            tactics_play(match, &(game_input){0});
        }
        tactics_draw(match, &(game_view){list, NULL, true, NOBODY});
        tactics_destroy(match);
    }
    fw_draw_list_destroy(list);
    fw_stream_destroy(stream);
    return 0;
}
