/* One frame of a pool: wake, steer, move and cull. */
#include "bullets/impact.h"
#include "bullets/marks.h"
#include "bullets/pool.h"

/* Keeps a division finite when a length is zero. */
#define STEERING_TINY 1e-18f

enum { POOL_COMMANDS_A_FRAME = 4 * FW_MAX_SCRIPT_COMMANDS };

FWI_INLINE void pool_mark_waking(const uint32_t *restrict wake, uint32_t frame, int32_t count,
                                 uint8_t *restrict marks) {
    for (int32_t i = 0; i < count; i++) {
        marks[i] = wake[i] == frame;
    }
}

/* Choices are made by weights of 0 and 1, since a branch would stop the loop being vectorised. */
FWI_INLINE void pool_steer_block(const fwi_steering *restrict block, int32_t count, fw_vec2 target,
                                 const float *restrict x, const float *restrict y,
                                 float *restrict vx, float *restrict vy, float *restrict ax,
                                 float *restrict ay) {
    for (int32_t i = 0; i < count; i++) {
        float turn_cos = block->fields[FWI_STEER_TURN_COS][i];
        float turn_sin = block->fields[FWI_STEER_TURN_SIN][i];
        fw_vec2 v = {vx[i] * turn_cos - vy[i] * turn_sin, vx[i] * turn_sin + vy[i] * turn_cos};
        fw_vec2 sight = {target.x - x[i], target.y - y[i]};
        float speed = fwi_length(v);
        float distance = fwi_length(sight);

        float limit_cos = block->fields[FWI_STEER_HOMING_COS][i];
        float limit_sin = block->fields[FWI_STEER_HOMING_SIN][i];
        float side_sin = copysignf(limit_sin, v.x * sight.y - v.y * sight.x);
        int32_t in_reach = (fwi_dot(v, sight) > limit_cos * speed * distance) & (limit_sin != 0);
        float locked = (float)in_reach;
        float straight_at = locked * speed / (distance + STEERING_TINY);
        v = (fw_vec2){sight.x * straight_at + (v.x * limit_cos - v.y * side_sin) * (1 - locked),
                      sight.y * straight_at + (v.x * side_sin + v.y * limit_cos) * (1 - locked)};

        float wanted = fwi_clampf(speed + block->fields[FWI_STEER_THRUST][i],
                                  block->fields[FWI_STEER_MIN_SPEED][i],
                                  block->fields[FWI_STEER_MAX_SPEED][i]);
        v = fwi_scale(v, wanted / (speed + STEERING_TINY));
        v.x += block->fields[FWI_STEER_GRAVITY_X][i];
        v.y += block->fields[FWI_STEER_GRAVITY_Y][i];
        ax[i] = v.x - vx[i];
        ay[i] = v.y - vy[i];
        vx[i] = v.x;
        vy[i] = v.y;
    }
}

FWI_INLINE void pool_move_and_mark(float *restrict x, float *restrict y, const float *restrict vx,
                                   const float *restrict vy, int32_t count, fw_vec2 least,
                                   fw_vec2 most, uint8_t *restrict marks) {
    for (int32_t i = 0; i < count; i++) {
        x[i] += vx[i];
        y[i] += vy[i];
        marks[i] = !((x[i] >= least.x) & (x[i] <= most.x) & (y[i] >= least.y) & (y[i] <= most.y));
    }
}

/* Goes from the last to the first, so that a bullet that changes place disturbs none still due. */
static void pool_wake(fwi_script_frame *frame, int32_t count) {
    fw_bullets *pool = frame->pool;
    while (count-- > 0) {
        int32_t index = pool->marked[count];
        int32_t slot = pool->slot[index];
        if (pool->slots[slot].scripted) {
            fwi_script_run_bullet(frame, index);
        } else if (index < pool->now.steered && pool->motions[slot].frames > 0) {
            fwi_pool_straighten(pool, index);
        }
    }
}

static void pool_cull(fw_bullets *pool, int32_t count) {
    pool->now.departed = 0;
    while (count-- > 0) {
        int32_t i = pool->marked[count];
        bool vanished = isinf(pool->x[i]);
        if (!vanished) {
            pool->departed[pool->now.departed++] = (fwi_bullet_sweep){
                .id = fwi_pool_id(pool->slots[pool->slot[i]].generation, pool->slot[i]),
                .position = {pool->x[i], pool->y[i]},
                .velocity = {pool->vx[i], pool->vy[i]},
                .radius = pool->radius[i],
                .kind = pool->kind[i]};
        }
        fwi_pool_remove(pool, i);
    }
}

FWI_INLINE void pool_advance(fwi_script_frame *frame) {
    fw_bullets *pool = frame->pool;
    int32_t count = pool->now.totals.bullets; /* what scripts fire lands beyond, and stays still */
    if (pool->pattern_count > 0 || pool->now.steered > 0) {
        fwi_glides_step(pool);
        pool_mark_waking(pool->wake, (uint32_t)pool->now.frame, count, pool->marks);
        pool_wake(frame, fwi_list_marks(pool->marks, count, pool->marked));
    }
    for (int32_t i = 0; i < pool->now.steered; i += FWI_STEERING_LANES) {
        pool_steer_block(&pool->steering[i / FWI_STEERING_LANES],
                         fwi_min(pool->now.steered - i, FWI_STEERING_LANES), frame->target,
                         pool->x + i, pool->y + i, pool->vx + i, pool->vy + i, pool->ax + i,
                         pool->ay + i);
    }
    pool_move_and_mark(pool->x, pool->y, pool->vx, pool->vy, count, pool->least, pool->most,
                       pool->marks);
    pool_cull(pool, fwi_list_marks(pool->marks, count, pool->marked));
}

FWI_WIDE static void pool_advance_wide(fwi_script_frame *frame) {
    pool_advance(frame);
}

fw_status fw_bullets_step(fw_bullets *bullets, fw_vec2 target) {
    if (!bullets || !fwi_bullet_point_fits(target)) {
        return FW_BAD_ARGUMENT;
    }
    const fw_bullet_totals *totals = &bullets->now.totals;
    int64_t troubles = totals->dropped + totals->overruns;
    fwi_script_frame frame = {.pool = bullets,
                              .target = target,
                              .now = ++bullets->now.frame,
                              .commands_left = POOL_COMMANDS_A_FRAME};
    if (fwi_cpu_is_wide()) {
        pool_advance_wide(&frame);
    } else {
        pool_advance(&frame);
    }
    fwi_emitters_step(&frame);
    return totals->dropped + totals->overruns == troubles ? FW_OK : FW_OVER_LIMIT;
}
