/* A level that has been checked, and the exact sweeps from which every move is made. All lengths
 * here are subpixels, under limits that keep their sums within 32 bits. */
#ifndef FOEWIT_PLATFORM_SCENE_H
#define FOEWIT_PLATFORM_SCENE_H

#include "core/cpu.h"
#include "core/numbers.h"
#include "foewit/platform.h"

#include <stdlib.h>

enum {
    FWI_MAX_SPAN = FW_MAX_LEVEL_PIXELS * FW_SUBPIXELS,
    FWI_MAX_PLACE = 2 * FWI_MAX_SPAN,
    FWI_MAX_TILE_SIZE = 1024,
};

typedef struct fwi_scene {
    fw_level level;
    int32_t tile;        /* the side of one */
    int32_t right, foot; /* where the tiles end */
    uint64_t reciprocal; /* of the tile size in pixels, scaled by 2^32 */
    int32_t pusher;      /* a platform that stops nothing while it is moving a body, or -1 */
} fwi_scene;

FWI_INLINE bool fwi_within(int32_t value, int32_t low, int32_t high) {
    return (uint32_t)value - (uint32_t)low <= (uint32_t)high - (uint32_t)low;
}

FWI_INLINE bool fwi_box_is_valid(fw_box box) {
    return fwi_within(box.x, -FWI_MAX_PLACE, FWI_MAX_PLACE) &&
           fwi_within(box.y, -FWI_MAX_PLACE, FWI_MAX_PLACE) &&
           fwi_within(box.width, 1, FWI_MAX_SPAN) && fwi_within(box.height, 1, FWI_MAX_SPAN);
}

FWI_INLINE bool fwi_body_is_valid(const fw_body *body) {
    return body && fwi_box_is_valid(body->box) && fwi_vec2_is_finite(body->velocity);
}

bool fwi_platforms_are_valid(const fw_level *level);

/* False for a bad level. */
FWI_INLINE bool fwi_scene_open(fwi_scene *scene, const fw_level *level) {
    if (!level || !fwi_within(level->tile_size, 1, FWI_MAX_TILE_SIZE) ||
        (uint64_t)(uint32_t)level->width * (uint32_t)level->tile_size > FW_MAX_LEVEL_PIXELS ||
        (uint64_t)(uint32_t)level->height * (uint32_t)level->tile_size > FW_MAX_LEVEL_PIXELS ||
        (!level->tiles && level->width > 0 && level->height > 0) ||
        (level->platform_count != 0 && !fwi_platforms_are_valid(level))) {
        return false;
    }
    scene->level = *level;
    scene->pusher = -1;
    scene->tile = level->tile_size * FW_SUBPIXELS;
    scene->right = level->width * scene->tile;
    scene->foot = level->height * scene->tile;
    scene->reciprocal = (uint64_t)(UINT32_MAX / (uint32_t)level->tile_size) + 1;
    return true;
}

FWI_INLINE float fwi_subpixels_and_a_half(float pixels) {
    return pixels * FW_SUBPIXELS + copysignf(0.5f, pixels);
}

/* To the nearest, for a length already known to be in range. */
FWI_INLINE int32_t fwi_round_subpixels(float pixels) {
    return (int32_t)fwi_subpixels_and_a_half(pixels);
}

FWI_INLINE int32_t fwi_subpixels(float pixels) {
    return fwi_round_subpixels(fwi_clampf(pixels, -FW_MAX_LEVEL_PIXELS, FW_MAX_LEVEL_PIXELS));
}

/* The column or row of a place that is not negative. */
FWI_INLINE int32_t fwi_scene_cell(const fwi_scene *scene, int32_t place) {
    return (int32_t)(((uint32_t)place / FW_SUBPIXELS * scene->reciprocal) >> 32);
}

/* The same for any place, with -1 for all that lie before the first. */
FWI_INLINE int32_t fwi_scene_any_cell(const fwi_scene *scene, int32_t place) {
    return place < 0 ? -1 : fwi_scene_cell(scene, place);
}

/* The cell must be in the level. */
FWI_INLINE int32_t fwi_scene_shape(const fwi_scene *scene, int32_t column, int32_t row) {
    uint8_t tile = scene->level.tiles[(size_t)row * (size_t)scene->level.width + (size_t)column];
    return scene->level.shapes ? scene->level.shapes[tile] : tile;
}

FWI_INLINE bool fwi_spans_overlap(int32_t a, int32_t a_size, int32_t b, int32_t b_size) {
    return a < b + b_size && b < a + a_size;
}

FWI_INLINE bool fwi_boxes_overlap(fw_box a, fw_box b) {
    return fwi_spans_overlap(a.x, a.width, b.x, b.width) &&
           fwi_spans_overlap(a.y, a.height, b.y, b.height);
}

/* How far a box can go, which is never negative. What it overlaps at the start does not stop it. */
typedef struct fwi_sweep {
    int32_t distance;
    bool stopped;
    bool by_slope; /* by the sloping face of one */
} fwi_sweep;

/* To the right, or to the left for a negative `step`. */
fwi_sweep fwi_sweep_across(const fwi_scene *scene, fw_box box, int32_t step);
fwi_sweep fwi_sweep_up(const fwi_scene *scene, fw_box box, int32_t distance);

/* Unlike the others, this one is stopped by ground that it just reaches. */
fwi_sweep fwi_sweep_down(const fwi_scene *scene, fw_box box, int32_t distance, bool drops);

bool fwi_scene_has_room(const fwi_scene *scene, fw_box box);

/* Moves the box sideways and up any slopes. The result is `by_slope` if it climbed. */
fwi_sweep fwi_walk_across(const fwi_scene *scene, fw_box *box, int32_t step);

/* Lets the platforms carry, push and crush a body. Returns the contacts that they made. */
uint16_t fwi_platforms_shove(const fwi_scene *scene, fw_body *body);

/* The public call, without its checks. */
void fwi_character_step(const fwi_scene *scene, const fw_gait *gait, fw_character *character,
                        uint8_t input);
bool fwi_gait_is_valid(const fw_gait *gait);

#endif
