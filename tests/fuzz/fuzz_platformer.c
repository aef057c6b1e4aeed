/* Loads a level under each legend, and plays whatever loads with the invariants checked. */
#include "common/match.h"
#include "common/numbers.h"
#include "platformer/platformer.h"

#include <stdlib.h>

enum { LARGEST = 4096, TICKS = 90, AUTOPILOT_TICK = 80 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const legends[] = {"default", "mario-ai", "vglc"};
    for (int32_t i = 0; i < COUNT_OF(legends) && size > 0 && size <= LARGEST; i++) {
        void *match;
        fw_error error;
        match_setup setup = {.legend = legends[i], .source = &(fw_source){"fuzz.txt", data, size}};
        if (match_create(&platformer_game, &setup, &match, &error) != FW_OK) {
            continue;
        }
        for (size_t tick = 0; tick < TICKS; tick++) {
            uint8_t keys = (uint8_t)(data[tick / 8 % size] * size);
            platformer_game.tick(match, &(game_input){tick < AUTOPILOT_TICK, {{keys, keys}}});
            if (platformer_game.check(match)) {
                abort();
            }
        }
        platformer_game.destroy(match);
    }
    return 0;
}
