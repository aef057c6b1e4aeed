/* The planner's work on bullets, all of it in loops that compilers vectorise. */
#include "bullets/dodger.h"
#include "bullets/forecast.h"
#include "bullets/marks.h"

enum { THREAT_MOVES = FW_SHIP_MOVE_COUNT - 1 }; /* all but staying, which fill one vector */

FWI_INLINE void threat_store(fwi_threat_block *block, int32_t lane, fwi_forecast forecast) {
    block->x[lane] = forecast.position.x;
    block->y[lane] = forecast.position.y;
    block->heading_x[lane] = forecast.heading.x;
    block->heading_y[lane] = forecast.heading.y;
    block->speed[lane] = forecast.speed;
    block->turn[lane] = forecast.turn;
    block->thrust[lane] = forecast.thrust;
}

FWI_INLINE void threat_begin(fwi_threat_block *restrict block, int32_t lane, int32_t count,
                             const fw_bullet_arrays *seen, int32_t first, const fw_ship *ship) {
    static const float steady[FWI_DODGE_LANES] = {0};
    const float *ax = seen->ax ? seen->ax + first : steady;
    const float *ay = seen->ay ? seen->ay + first : steady;
    const float *x = seen->x + first, *y = seen->y + first;
    const float *vx = seen->vx + first, *vy = seen->vy + first;
    const float *radius = seen->radius + first;
    float delay = (float)ship->delay;
    float ship_radius = ship->radius;
    for (int32_t i = 0; i < count; i++) {
        fwi_forecast forecast = fwi_forecast_begin((fw_vec2){x[i], y[i]}, (fw_vec2){vx[i], vy[i]},
                                                   (fw_vec2){ax[i], ay[i]});
        threat_store(block, lane + i, fwi_forecast_advance(forecast, delay));
        block->radius[lane + i] = radius[i] + ship_radius;
    }
}

FWI_INLINE void threat_observe(fw_dodger *dodger, const fw_dodge_query *query) {
    dodger->threat_count = 0;
    for (int32_t set = 0; set < query->threat_count; set++) {
        const fw_bullet_arrays *seen = &query->threats[set];
        for (int32_t first = 0; first < seen->count;) {
            int32_t lane = dodger->threat_count % FWI_DODGE_LANES;
            int32_t count = fwi_min(seen->count - first, FWI_DODGE_LANES - lane);
            threat_begin(&dodger->threats[dodger->threat_count / FWI_DODGE_LANES], lane, count,
                         seen, first, &query->ship);
            first += count;
            dodger->threat_count += count;
        }
    }
}

FWI_INLINE void threat_advance(fwi_threat_block *restrict block, int32_t count, fwi_dodge_leg leg,
                               uint8_t *restrict marks) {
    fw_vec2 half = {leg.reach.width / 2, leg.reach.height / 2};
    fw_vec2 center = {leg.reach.x + half.x, leg.reach.y + half.y};
    for (int32_t i = 0; i < count; i++) {
        fwi_forecast before = {{block->x[i], block->y[i]},
                               {block->heading_x[i], block->heading_y[i]},
                               block->speed[i],
                               block->turn[i],
                               block->thrust[i]};
        fwi_forecast after = fwi_forecast_advance(before, leg.frames);
        fw_vec2 moved = fwi_subtract(after.position, before.position);
        fw_vec2 middle = fwi_subtract(fwi_add(before.position, fwi_scale(moved, 0.5f)), center);
        float near = block->radius[i] + leg.margin;
        threat_store(block, i, after);
        block->moved_x[i] = moved.x;
        block->moved_y[i] = moved.y;
        marks[i] = (fabsf(middle.x) - fabsf(moved.x) * 0.5f < half.x + near) &
                   (fabsf(middle.y) - fabsf(moved.y) * 0.5f < half.y + near);
    }
}

FWI_INLINE void threat_foresee(fw_dodger *dodger, const fwi_dodge_leg *leg) {
    for (int32_t i = 0; i < dodger->threat_count; i += FWI_DODGE_LANES) {
        threat_advance(&dodger->threats[i / FWI_DODGE_LANES],
                       fwi_min(dodger->threat_count - i, FWI_DODGE_LANES), *leg, dodger->marks + i);
    }
    fwi_strokes *strokes = &dodger->strokes;
    strokes->count = fwi_list_marks(dodger->marks, dodger->threat_count, dodger->marked);
    for (int32_t i = 0; i < strokes->count; i++) {
        uint32_t index = (uint32_t)dodger->marked[i];
        const fwi_threat_block *block = &dodger->threats[index / FWI_DODGE_LANES];
        uint32_t lane = index % FWI_DODGE_LANES;
        strokes->x[i] = block->x[lane] - block->moved_x[lane];
        strokes->y[i] = block->y[lane] - block->moved_y[lane];
        strokes->moved_x[i] = block->moved_x[lane];
        strokes->moved_y[i] = block->moved_y[lane];
        strokes->radius[i] = block->radius[lane];
    }
}

/* The least squared distance from the origin to a stroke. */
FWI_INLINE float threat_gap_squared(fw_vec2 from, fw_vec2 moved) {
    float along = -fwi_dot(from, moved) / (fwi_dot(moved, moved) + FWI_FORECAST_TINY);
    along = 1 - fwi_at_least_zero(1 - fwi_at_least_zero(along));
    fw_vec2 nearest = fwi_add(from, fwi_scale(moved, along));
    return fwi_dot(nearest, nearest);
}

/* Strokes are taken a whole block at a time, which spares the loop a scalar tail. */
FWI_INLINE void threat_mark_near(fwi_strokes strokes, fw_vec2 at, float reach,
                                 uint8_t *restrict marks) {
    int32_t padded = (strokes.count + FWI_DODGE_LANES - 1) / FWI_DODGE_LANES * FWI_DODGE_LANES;
    for (int32_t i = 0; i < padded; i++) {
        fw_vec2 from = {strokes.x[i] - at.x, strokes.y[i] - at.y};
        float near = strokes.radius[i] + reach;
        marks[i] = threat_gap_squared(from, (fw_vec2){strokes.moved_x[i], strokes.moved_y[i]}) <
                   near * near;
    }
}

typedef struct threat_stroke {
    fw_vec2 from, moved;
    float hit_squared, clear_squared, fade;
} threat_stroke;

FWI_INLINE void threat_add_risk(const threat_stroke *stroke, fw_vec2 ship_moved, float *closeness,
                                float *hits) {
    float gap = threat_gap_squared(stroke->from, fwi_subtract(stroke->moved, ship_moved));
    float close = fwi_at_least_zero(stroke->clear_squared - gap) * stroke->fade;
    *closeness += close * close;
    *hits += (float)(gap <= stroke->hit_squared);
}

FWI_INLINE void threat_weigh(fw_dodger *dodger, const fwi_dodge_leg *leg, float stride,
                             const fw_vec2 *ends, fwi_move_risks *risks) {
    const fwi_strokes strokes = dodger->strokes;
    threat_mark_near(strokes, ends[0], stride + leg->margin, dodger->marks);
    int32_t near = fwi_list_marks(dodger->marks, strokes.count, dodger->marked);
    float moved_x[THREAT_MOVES], moved_y[THREAT_MOVES];
    float closeness[THREAT_MOVES] = {0}, hits[THREAT_MOVES] = {0};
    float still_closeness = 0, still_hits = 0;
    for (int move = 0; move < THREAT_MOVES; move++) {
        moved_x[move] = ends[move + 1].x - ends[0].x;
        moved_y[move] = ends[move + 1].y - ends[0].y;
    }
    for (int32_t k = 0; k < near; k++) {
        int32_t i = dodger->marked[k];
        float clear = strokes.radius[i] + leg->margin;
        threat_stroke stroke = {.from = {strokes.x[i] - ends[0].x, strokes.y[i] - ends[0].y},
                                .moved = {strokes.moved_x[i], strokes.moved_y[i]},
                                .hit_squared = strokes.radius[i] * strokes.radius[i],
                                .clear_squared = clear * clear};
        stroke.fade = 1 / (stroke.clear_squared - stroke.hit_squared + FWI_FORECAST_TINY);
        threat_add_risk(&stroke, (fw_vec2){0, 0}, &still_closeness, &still_hits);
        for (int move = 0; move < THREAT_MOVES; move++) {
            threat_add_risk(&stroke, (fw_vec2){moved_x[move], moved_y[move]}, &closeness[move],
                            &hits[move]);
        }
    }
    risks->closeness[FW_SHIP_STAY] = still_closeness;
    risks->hits[FW_SHIP_STAY] = still_hits;
    memcpy(risks->closeness + 1, closeness, sizeof closeness);
    memcpy(risks->hits + 1, hits, sizeof hits);
}

FWI_WIDE static void threat_observe_wide(fw_dodger *dodger, const fw_dodge_query *query) {
    threat_observe(dodger, query);
}

FWI_WIDE static void threat_foresee_wide(fw_dodger *dodger, const fwi_dodge_leg *leg) {
    threat_foresee(dodger, leg);
}

FWI_WIDE static void threat_weigh_wide(fw_dodger *dodger, const fwi_dodge_leg *leg, float stride,
                                       const fw_vec2 *ends, fwi_move_risks *risks) {
    threat_weigh(dodger, leg, stride, ends, risks);
}

void fwi_dodger_observe(fw_dodger *dodger, const fw_dodge_query *query) {
    if (fwi_cpu_is_wide()) {
        threat_observe_wide(dodger, query);
    } else {
        threat_observe(dodger, query);
    }
}

void fwi_dodger_foresee(fw_dodger *dodger, const fwi_dodge_leg *leg) {
    if (fwi_cpu_is_wide()) {
        threat_foresee_wide(dodger, leg);
    } else {
        threat_foresee(dodger, leg);
    }
}

void fwi_dodger_weigh(fw_dodger *dodger, const fwi_dodge_leg *leg, float stride,
                      const fw_vec2 *ends, fwi_move_risks *risks) {
    if (fwi_cpu_is_wide()) {
        threat_weigh_wide(dodger, leg, stride, ends, risks);
    } else {
        threat_weigh(dodger, leg, stride, ends, risks);
    }
}
