/* Loads a file, and plays whatever loads against a ship that dodges. */
#include "common/firing_range.h"
#include "foewit/formats/bulletml.h"

enum { FRAMES = 70, CAPACITY = 128 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_pattern *pattern;
    fw_error error;
    if (size == 0 ||
        fw_bulletml_load(&(fw_source){"fuzz.xml", data, size}, &pattern, &error) != FW_OK) {
        return 0;
    }
    range range;
    range_setup setup = {
        (const fw_pattern *const *)&pattern, 1, CAPACITY, 0.5, 1, true, RANGE_REFLEX};
    if (range_open(&range, &setup) == FW_OK) {
        for (int frame = 0;
             frame < FRAMES && range_decide(&range) == FW_OK && range_advance(&range) == FW_OK;
             frame++) {
        }
        fw_bullets_hash(range.bullets);
    }
    range_close(&range);
    fw_pattern_destroy(pattern);
    return 0;
}
