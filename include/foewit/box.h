/* Upright boxes: overlap, separation, sweeps, and a broad phase for many at once.
 *
 * Boxes that only touch do not overlap. A box with no area, or with a NaN, overlaps nothing.
 * Results allow for rounding: adding a separation, or `move * time`, leaves no overlap. */
#ifndef FOEWIT_BOX_H
#define FOEWIT_BOX_H

#include "foewit/core.h"

#ifdef __cplusplus
extern "C" {
#endif

FW_API bool fw_rect_overlaps(fw_rect a, fw_rect b);

/* The minimum translation vector: the shortest move of `a` that parts it from `b`, or zero when
 * they are apart already. A tie goes to the vertical, and then upward or to the left. */
FW_API fw_vec2 fw_rect_separation(fw_rect a, fw_rect b);

typedef struct fw_sweep_hit {
    float time;     /* the share of the move made before the touch, from 0 to 1; 1 for a miss */
    fw_vec2 normal; /* out of the face that was hit; zero for a miss or an overlap at the start */
} fw_sweep_hit;

/* Whether `moving` runs into `obstacle` anywhere along `move`. Sliding along a face is no hit. For
 * two moving boxes give the difference of their moves. `hit` may be NULL. */
FW_API bool fw_rect_sweep(fw_rect moving, fw_vec2 move, fw_rect obstacle, fw_sweep_hit *hit);

/* Scratch memory for finding overlaps. It keeps nothing between calls, so needs no snapshot. */
typedef struct fw_broad_phase fw_broad_phase;

typedef struct fw_broad_phase_desc {
    int32_t capacity; /* the most boxes in one call, up to 16,777,216 */
    fw_allocator allocator;
} fw_broad_phase_desc;

/* Two indexes into an array of boxes, the lower first. */
typedef struct fw_box_pair {
    int32_t first, second;
} fw_box_pair;

typedef struct fw_box_pairs {
    fw_box_pair *items; /* yours */
    int32_t capacity;
    int32_t count; /* how many there are, even after FW_BUFFER_TOO_SMALL */
} fw_box_pairs;

FW_API fw_status fw_broad_phase_create(const fw_broad_phase_desc *desc, fw_broad_phase **phase);
FW_API void fw_broad_phase_destroy(fw_broad_phase *phase);

/* Lists each overlapping pair once, in an order that depends on the boxes alone. Never allocates.
 * A NaN, an infinity or a negative size is FW_BAD_ARGUMENT, and a count above the phase's capacity
 * is FW_OVER_LIMIT. */
FW_API fw_status fw_broad_phase_find(fw_broad_phase *phase, const fw_rect *boxes, int32_t count,
                                     fw_box_pairs *pairs);

#ifdef __cplusplus
}
#endif

#endif
