/* The firing range: patterns played on a bare field, against a still target or a ship that dodges.
 * `foewit bullets`, the benchmarks and the practice mode of Invaders share it. */
#ifndef GAMES_COMMON_FIRING_RANGE_H
#define GAMES_COMMON_FIRING_RANGE_H

#include "foewit/dodge.h"

enum {
    RANGE_WIDTH = 480,
    RANGE_HEIGHT = 640,
    RANGE_MARGIN = 32, /* bullets are removed this far outside the field */
    RANGE_SHIP_SPEED = 4,
    RANGE_SHIP_RADIUS = 8,
    RANGE_SAFE_FRAMES = 30,
};

#define RANGE_EMITTER ((fw_vec2){240, 160})
#define RANGE_TARGET ((fw_vec2){240, 560})
#define RANGE_BOUNDS                                                                               \
    ((fw_rect){-RANGE_MARGIN, -RANGE_MARGIN, RANGE_WIDTH + 2 * RANGE_MARGIN,                       \
               RANGE_HEIGHT + 2 * RANGE_MARGIN})

typedef enum range_pilot { RANGE_REFLEX, RANGE_PLANNER, RANGE_NO_PILOT } range_pilot;

typedef struct range_setup {
    const fw_pattern *const *patterns; /* all play at once */
    int32_t pattern_count;
    int32_t capacity;
    double rank;
    uint64_t seed;
    bool loops;
    range_pilot pilot;
    int32_t delay;          /* frames, up to FW_MAX_DODGE_FRAMES */
    fw_allocator allocator; /* for the pool */
} range_setup;

typedef struct range {
    range_setup setup;
    fw_bullets *bullets;
    fw_dodger *dodger;
    fw_vec2 ship;
    fw_course course;
    fw_ship_move orders[FW_MAX_DODGE_FRAMES + 1]; /* oldest first */
    int32_t frame, safe_frames, hits, peak;
} range;

/* Call range_close afterwards, even after a failure. */
fw_status range_open(range *range, const range_setup *setup);
void range_close(range *range);

/* A frame is these two calls, which are apart so that the first can be timed. */
fw_status range_decide(range *range);
fw_status range_advance(range *range);

/* A goal that sweeps slowly from side to side near the bottom of a field of this size. Were the
 * ship to stay in one place, every aimed shot would meet there. */
fw_vec2 range_sweep(fw_vec2 field, int32_t frame);

void range_draw(const range *range, fw_draw_list *list);

#endif
