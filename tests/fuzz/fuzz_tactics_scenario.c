/* The input is a scenario or a map. Any file that it names is a plain field. */
#include "tactics/match.h"
#include "tactics/scenario_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static fw_status serve_field(void *user, const char *name, fw_stream *contents) {
    (void)user;
    (void)name;
    for (int row = 0; row < 14; row++) {
        fw_stream_print(contents, "00000000010000000036\n");
    }
    return fw_stream_status(contents);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tactics_match *match = calloc(1, sizeof *match);
    fw_source source = {.name = "fuzz.scenario",
                        .data = size ? (const void *)data : "",
                        .size = size,
                        .read = serve_field};
    if (match && scenario_load(&source, NULL, &match->scenario, NULL) == FW_OK) {
        match->kinds[TEAM_PLAYER] = FW_COMMANDER_FUZZY;
        match->difficulty = DIFFICULTY_EASY;
        if (tactics_deploy(match, NULL) != FW_OK) {
            abort(); /* the reader let through what the battle refuses, so no line was named */
        }
        for (int tick = 0; tick < 16; tick++) {
            tactics_play(match, &(game_input){0});
        }
    }
    tactics_destroy(match);
    return 0;
}
