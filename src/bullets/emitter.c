/* Emitters: the things that play a pattern's top actions. */
#include "bullets/degrees.h"
#include "bullets/impact.h"
#include "bullets/pool.h"

static void emitter_rewind(fw_bullets *pool, int32_t index, int64_t clock) {
    fwi_emitter *emitter = &pool->emitters[index];
    const fw_emitter *setup = &emitter->setup;
    const fw_pattern *pattern = pool->patterns[setup->pattern];
    double direction = fwi_degrees_wrap(fwi_degrees_of(setup->facing));
    emitter->position = setup->position;
    emitter->body = (fwi_script_body){.channels[FWI_CHANNEL_DIRECTION] = direction,
                                      .heading = fwi_degrees_heading(direction),
                                      .speed_scale = setup->speed_scale ? setup->speed_scale : 1,
                                      .pattern = setup->pattern};
    for (int32_t top = 0; top < pattern->top_count; top++) {
        fwi_script_thread *thread = fwi_emitter_thread(pool, index, top);
        fwi_script_begin(thread, &pattern->routines[top], clock);
        for (int32_t i = 0; i < thread->top; i++) {
            thread->stack[i] = i == 0 ? setup->rank : FWI_SCRIPT_MISSING_PARAMETER;
        }
    }
}

static void emitter_retire(fw_bullets *pool, fwi_emitter *emitter) {
    emitter->generation++;
    pool->now.totals.emitters--;
    pool->now.first_idle = fwi_min(pool->now.first_idle, (int32_t)(emitter - pool->emitters));
}

static void emitter_step(fwi_script_frame *frame, int32_t index) {
    fw_bullets *pool = frame->pool;
    fwi_emitter *emitter = &pool->emitters[index];
    fwi_script_actor actor = {&emitter->body, emitter->position, emitter->setup.radius,
                              emitter->setup.kind};
    bool busy = false;
    for (int32_t top = 0; top < pool->patterns[emitter->setup.pattern]->top_count; top++) {
        fwi_script_thread *thread = fwi_emitter_thread(pool, index, top);
        fwi_script_run(frame, &actor, thread);
        busy |= thread->next != FWI_SCRIPT_NOWHERE || thread->changing ||
                thread->clock > frame->now + 1;
    }
    fw_vec2 moved = fwi_add(emitter->position, fwi_script_velocity(&emitter->body));
    emitter->position = fwi_bullet_point_fits(moved) ? moved : emitter->position;
    if (busy && !actor.vanished && !actor.overran) {
        return;
    }
    if (emitter->setup.loops && !actor.overran) {
        emitter_rewind(pool, index, frame->now + 1);
    } else {
        emitter_retire(pool, emitter);
    }
}

void fwi_emitters_step(fwi_script_frame *frame) {
    for (int32_t i = 0; i < frame->pool->now.emitters_used; i++) {
        if (fwi_emitter_plays(&frame->pool->emitters[i])) {
            emitter_step(frame, i);
        }
    }
}

static bool emitter_is_valid(const fw_bullets *pool, const fw_emitter *emitter) {
    return pool && emitter && emitter->pattern >= 0 && emitter->pattern < pool->pattern_count &&
           fwi_bullet_point_fits(emitter->position) && fwi_bullet_point_fits(emitter->facing) &&
           fabs(emitter->rank) <= FWI_BULLET_RANGE &&
           fwi_bullet_length_fits(emitter->speed_scale) && fwi_bullet_length_fits(emitter->radius);
}

fw_status fw_bullets_start(fw_bullets *bullets, const fw_emitter *emitter, fw_emitter_id *id) {
    if (id) {
        *id = 0;
    }
    if (!emitter_is_valid(bullets, emitter)) {
        return FW_BAD_ARGUMENT;
    }
    fwi_pool_counts *now = &bullets->now;
    if (now->totals.emitters == bullets->emitter_capacity) {
        return FW_OVER_LIMIT;
    }
    int32_t index = now->first_idle;
    if (now->totals.emitters++ == now->emitters_used) {
        index = now->emitters_used++;
        bullets->emitters[index].generation = 0;
    }
    while (fwi_emitter_plays(&bullets->emitters[index])) {
        index++;
    }
    now->first_idle = index + 1;
    bullets->emitters[index].generation++;
    bullets->emitters[index].setup = *emitter;
    emitter_rewind(bullets, index, now->frame + 1);
    if (id) {
        *id = fwi_pool_id(bullets->emitters[index].generation, index);
    }
    return FW_OK;
}

static fw_status emitter_find(const fw_bullets *pool, fw_emitter_id id, fwi_emitter **emitter) {
    if (!pool) {
        return FW_BAD_ARGUMENT;
    }
    uint32_t index = (uint32_t)id;
    if (index >= (uint32_t)pool->now.emitters_used ||
        !fwi_pool_id_is_live(id, pool->emitters[index].generation)) {
        return FW_STALE;
    }
    *emitter = &pool->emitters[index];
    return FW_OK;
}

fw_status fw_bullets_stop(fw_bullets *bullets, fw_emitter_id id) {
    fwi_emitter *emitter;
    fw_status status = emitter_find(bullets, id, &emitter);
    if (status == FW_OK) {
        emitter_retire(bullets, emitter);
    }
    return status;
}

fw_status fw_bullets_move_emitter(fw_bullets *bullets, fw_emitter_id id, fw_vec2 position) {
    fwi_emitter *emitter;
    fw_status status =
        fwi_bullet_point_fits(position) ? emitter_find(bullets, id, &emitter) : FW_BAD_ARGUMENT;
    if (status == FW_OK) {
        emitter->position = emitter->setup.position = position;
    }
    return status;
}

fw_status fw_bullets_emitter_position(const fw_bullets *bullets, fw_emitter_id id,
                                      fw_vec2 *position) {
    fwi_emitter *emitter;
    fw_status status = position ? emitter_find(bullets, id, &emitter) : FW_BAD_ARGUMENT;
    if (status == FW_OK) {
        *position = emitter->position;
    }
    return status;
}
