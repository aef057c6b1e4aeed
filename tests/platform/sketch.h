/* Levels for the platform tests, drawn as text or at random, and a plain reference for overlap. */
#ifndef TESTS_PLATFORM_SKETCH_H
#define TESTS_PLATFORM_SKETCH_H

#include "support/test.h"

#include "foewit/platform.h"
#include "foewit/random.h"

enum { SKETCH_TILE = 32, SKETCH_CELLS = 4096 };

/* Its level points into it, so keep it in place. */
typedef struct sketch {
    fw_level level;
    uint8_t tiles[SKETCH_CELLS];
} sketch;

/* Each row ends with a newline. In the order of fw_tile, the characters are . = h # / \ 1 2 3 4 */
const fw_level *sketch_draw(sketch *sketch, const char *rows);

/* Tiles of the first `kinds` shapes, each cell filled with the chance `density`. */
const fw_level *sketch_scatter(sketch *sketch, fw_random *random, fw_cell size, int32_t kinds,
                               float density);

fw_body sketch_body(float x, float y, float width, float height);
float sketch_left(const fw_body *body);
float sketch_feet(const fw_body *body);

/* Looks at every tile, in floating point, and shares nothing with the library. */
bool sketch_is_inside_tiles(const fw_level *level, fw_box box);

#endif
