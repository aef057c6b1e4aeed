/* The input is any map. If it makes a stage, a tank must fit on every place. */
#include "tanks/stage.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static fw_status serve_nothing(void *user, const char *name, fw_stream *contents) {
    (void)user;
    (void)name;
    (void)contents;
    return FW_IO_ERROR;
}

static void require_room(const stage *stage, const fw_cell *stands, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!tanks_ground_is_clear(stage->grid, stands[i])) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fw_source source = {"stage.txt", size ? (const void *)data : "", size, serve_nothing};
    stage stage = {0};
    if (tanks_read_stage(&source, NULL, &stage, NULL) == FW_OK) {
        require_room(&stage, stage.places.starts, stage.places.start_count);
        require_room(&stage, stage.places.spawns, stage.places.spawn_count);
        fw_grid_destroy(stage.grid);
    }
    return 0;
}
