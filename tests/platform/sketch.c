#include "platform/sketch.h"

#include <math.h>

const fw_level *sketch_draw(sketch *sketch, const char *rows) {
    static const char symbols[] = ".=h#/\\1234";
    int32_t width = (int32_t)strcspn(rows, "\n");
    int32_t count = 0;
    for (; *rows; rows++) {
        if (*rows != '\n') {
            sketch->tiles[count++] = (uint8_t)strcspn(symbols, (char[]){*rows, 0});
        }
    }
    assert_int_equal(count % width, 0);
    sketch->level = (fw_level){sketch->tiles, NULL, width, count / width, SKETCH_TILE};
    return &sketch->level;
}

const fw_level *sketch_scatter(sketch *sketch, fw_random *random, fw_cell size, int32_t kinds,
                               float density) {
    for (int32_t i = 0; i < size.x * size.y; i++) {
        int32_t tile = fw_random_between(random, 1, kinds + 3);
        tile = tile < kinds ? tile : FW_TILE_SOLID;
        sketch->tiles[i] = (uint8_t)(fw_random_chance(random, density) ? tile : FW_TILE_EMPTY);
    }
    sketch->level = (fw_level){sketch->tiles, NULL, size.x, size.y, SKETCH_TILE, .walled = true};
    return &sketch->level;
}

fw_body sketch_body(float x, float y, float width, float height) {
    return (fw_body){.box = fw_box_from_rect((fw_rect){x, y, width, height})};
}

float sketch_left(const fw_body *body) {
    return fw_box_to_rect(body->box).x;
}

float sketch_feet(const fw_body *body) {
    return (float)(body->box.y + body->box.height) / FW_SUBPIXELS;
}

bool sketch_is_inside_tiles(const fw_level *level, fw_box box) {
    static const double sides[][2] = {{1, 1},   {0, 1},   {1, 0},  {0, 0.5},
                                      {0.5, 1}, {1, 0.5}, {0.5, 0}};
    double side = level->tile_size * FW_SUBPIXELS;
    for (int32_t i = 0; i < level->width * level->height; i++) {
        if (level->tiles[i] < FW_TILE_SOLID) {
            continue;
        }
        int32_t row = i / level->width;
        double left = side * (i % level->width);
        double floor = side * (row + 1);
        if (box.x >= left + side || box.x + box.width <= left || box.y >= floor) {
            continue;
        }
        const double *height = sides[level->tiles[i] - FW_TILE_SOLID];
        double from = height[0] * side + (height[1] - height[0]) * fmax(box.x - left, 0);
        double to =
            height[0] * side + (height[1] - height[0]) * fmin(box.x + box.width - left, side);
        if (box.y + box.height > floor - fmax(from, to)) {
            return true;
        }
    }
    return false;
}
