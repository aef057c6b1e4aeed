#include "common/firing_range.h"

#include "common/numbers.h"
#include "common/palette.h"

#include "foewit/maths.h"

#include <string.h>

enum { SWEEP_FRAMES = 900, SWEEP_HEIGHT = 100 };
#define SWEEP_SHARE 0.35f /* of the width, to each side */
#define EAGERNESS 0.1f

fw_status range_open(range *range, const range_setup *setup) {
    *range = (struct range){.setup = *setup, .ship = RANGE_TARGET};
    fw_status status =
        fw_bullets_create(&(fw_bullets_desc){.capacity = setup->capacity,
                                             .bounds = RANGE_BOUNDS,
                                             .patterns = setup->patterns,
                                             .pattern_count = setup->pattern_count,
                                             .emitter_capacity = setup->pattern_count,
                                             .seed = setup->seed,
                                             .allocator = setup->allocator},
                          &range->bullets);
    for (int32_t i = 0; i < setup->pattern_count && status == FW_OK; i++) {
        fw_emitter emitter = {i, RANGE_EMITTER, setup->loops, .rank = setup->rank};
        status = fw_bullets_start(range->bullets, &emitter, NULL);
    }
    if (status == FW_OK && setup->pilot == RANGE_PLANNER) {
        status = fw_dodger_create(&(fw_dodger_desc){.capacity = setup->capacity}, &range->dodger);
    }
    return status;
}

void range_close(range *range) {
    fw_bullets_destroy(range->bullets);
    fw_dodger_destroy(range->dodger);
}

static fw_ship ship_of(const range *range) {
    return (fw_ship){.position = range->ship,
                     .radius = RANGE_SHIP_RADIUS,
                     .speed = RANGE_SHIP_SPEED,
                     .walls = {0, 0, RANGE_WIDTH, RANGE_HEIGHT},
                     .pending = range->orders,
                     .delay = range->setup.delay,
                     .safe_frames = range->safe_frames};
}

fw_vec2 range_sweep(fw_vec2 field, int32_t frame) {
    float side = fw_sin(2 * FW_PI * (float)(frame % SWEEP_FRAMES) / SWEEP_FRAMES);
    return (fw_vec2){field.x * (0.5f + side * SWEEP_SHARE), field.y - SWEEP_HEIGHT};
}

fw_status range_decide(range *range) {
    fw_bullet_arrays seen = fw_bullets_arrays(range->bullets);
    fw_dodge_query query = {.ship = ship_of(range),
                            .threats = &seen,
                            .threat_count = 1,
                            .goal = range_sweep((fw_vec2){RANGE_WIDTH, RANGE_HEIGHT}, range->frame),
                            .eagerness = EAGERNESS,
                            .course = &range->course};
    fw_dodge dodge = {FW_SHIP_STAY};
    fw_status status = FW_OK;
    if (range->setup.pilot == RANGE_REFLEX) {
        status = fw_dodge_reflex(&query.ship, &seen, NULL, 1, &dodge.move);
    } else if (range->setup.pilot == RANGE_PLANNER) {
        status = fw_dodger_plan(range->dodger, &query, &dodge);
    }
    range->orders[range->setup.delay] = dodge.move;
    return status == FW_PARTIAL ? FW_OK : status;
}

static void count_hit(range *range, fw_vec2 from) {
    if (range->safe_frames > 0) {
        range->safe_frames--;
        return;
    }
    fw_hitbox hull = {.center = range->ship,
                      .radius = RANGE_SHIP_RADIUS,
                      .moved = {range->ship.x - from.x, range->ship.y - from.y}};
    int32_t touching;
    fw_bullets_hits(range->bullets, &hull, 1, NULL, 0, &touching);
    if (touching > 0) {
        range->hits++;
        range->safe_frames = RANGE_SAFE_FRAMES;
    }
}

fw_status range_advance(range *range) {
    fw_ship ship = ship_of(range);
    range->ship = fw_ship_step(&ship, range->orders[0]);
    memmove(range->orders, range->orders + 1, (size_t)range->setup.delay * sizeof *range->orders);
    fw_status status = fw_bullets_step(range->bullets, range->ship);
    range->frame++;
    range->peak = max_int(range->peak, fw_bullets_totals(range->bullets).bullets);
    if (range->setup.pilot != RANGE_NO_PILOT) {
        count_hit(range, ship.position);
    }
    return status;
}

void range_draw(const range *range, fw_draw_list *list) {
    fw_draw_rect(list, (fw_rect){0, 0, RANGE_WIDTH, RANGE_HEIGHT}, COLOR_BLACK);
    fw_dodger_draw(range->dodger, 0, list);
    fw_bullets_draw(range->bullets, list);
    fw_draw_ring(list, range->ship, RANGE_SHIP_RADIUS, 2, COLOR_GREEN);
}
