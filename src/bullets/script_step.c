/* What a script does in each frame. A bullet that is only waiting costs nothing until it wakes. */
#include "bullets/degrees.h"
#include "bullets/pool.h"
#include "core/cpu.h"

/* Further off than this, a bullet wakes early and sleeps again, since `wake` wraps around. */
enum { SCRIPT_LONGEST_SLEEP = 1 << 30 };

/* A change is worth a glide when the script can then sleep this long. */
enum { SCRIPT_SHORTEST_GLIDE = 3 };

static double script_ramp_at(const fwi_script_ramp *ramp, int64_t now) {
    return ramp->from + ramp->slope * (double)(now - ramp->start);
}

FWI_INLINE void script_set_velocity(fw_bullets *pool, int32_t index, fw_vec2 velocity) {
    pool->ax[index] = velocity.x - pool->vx[index];
    pool->ay[index] = velocity.y - pool->vy[index];
    pool->vx[index] = velocity.x;
    pool->vy[index] = velocity.y;
}

FWI_INLINE void script_advance_ramps(fwi_script_body *body, fwi_script_thread *thread,
                                     int64_t now) {
    uint32_t changing = thread->changing;
    for (uint32_t left = changing; left; left &= left - 1) {
        int channel = fwi_lowest_bit(left);
        const fwi_script_ramp *ramp = &thread->ramps[channel];
        if (now >= ramp->end) {
            body->channels[channel] = ramp->to;
            thread->changing &= ~(1u << channel);
        } else {
            body->channels[channel] = script_ramp_at(ramp, now);
        }
    }
    if (changing & 1u << FWI_CHANNEL_DIRECTION) {
        body->heading = fwi_degrees_heading(body->channels[FWI_CHANNEL_DIRECTION]);
    }
}

static bool script_is_due(const fwi_script_thread *thread, int64_t now) {
    return thread->next != FWI_SCRIPT_NOWHERE && thread->clock <= now;
}

void fwi_script_run(fwi_script_frame *frame, fwi_script_actor *actor, fwi_script_thread *thread) {
    script_advance_ramps(actor->body, thread, frame->now);
    if (script_is_due(thread, frame->now)) {
        fwi_script_execute(frame, actor, thread);
    }
}

void fwi_glides_step(fw_bullets *pool) {
    for (int32_t i = 0; i < pool->now.gliding; i++) {
        fwi_glide *glide = &pool->glides[i];
        double x = glide->heading[0] * glide->turn[0] - glide->heading[1] * glide->turn[1];
        double y = glide->heading[1] * glide->turn[0] + glide->heading[0] * glide->turn[1];
        glide->heading[0] = x;
        glide->heading[1] = y;
        glide->drift[0] += glide->drift_step[0];
        glide->drift[1] += glide->drift_step[1];
        glide->speed += glide->speed_step;
        script_set_velocity(pool, pool->slots[glide->slot].index,
                            (fw_vec2){(float)(x * glide->speed + glide->drift[0]),
                                      (float)(y * glide->speed + glide->drift[1])});
    }
}

static void script_begin_glide(fw_bullets *pool, int32_t slot, int64_t now) {
    const fwi_script_body *body = fwi_bullet_body(pool, slot);
    const fwi_script_thread *thread = fwi_bullet_thread(pool, slot);
    double value[FWI_CHANNELS], step[FWI_CHANNELS];
    for (int channel = 0; channel < FWI_CHANNELS; channel++) {
        const fwi_script_ramp *ramp = &thread->ramps[channel];
        bool changing = thread->changing >> channel & 1;
        value[channel] = changing ? script_ramp_at(ramp, now) : body->channels[channel];
        step[channel] = changing ? ramp->slope : 0;
    }
    fw_vec2 heading = body->heading;
    double cosine = 1, sine = 0;
    if (step[FWI_CHANNEL_DIRECTION] != 0) {
        heading = fwi_degrees_heading(value[FWI_CHANNEL_DIRECTION]);
        fw_vec2 turn = fwi_degrees_heading(step[FWI_CHANNEL_DIRECTION]);
        /* Any error in its length would grow with each frame. */
        double length = sqrt((double)turn.x * turn.x + (double)turn.y * turn.y);
        cosine = -turn.y / length;
        sine = turn.x / length;
    }
    double scale = body->speed_scale;
    pool->slots[slot].glide = pool->now.gliding;
    pool->glides[pool->now.gliding++] = (fwi_glide){
        .heading = {heading.x, heading.y},
        .turn = {cosine, sine},
        .drift = {value[FWI_CHANNEL_DRIFT_X] * scale, value[FWI_CHANNEL_DRIFT_Y] * scale},
        .drift_step = {step[FWI_CHANNEL_DRIFT_X] * scale, step[FWI_CHANNEL_DRIFT_Y] * scale},
        .speed = value[FWI_CHANNEL_SPEED] * scale,
        .speed_step = step[FWI_CHANNEL_SPEED] * scale,
        .slot = slot};
}

/* Frames until the thread's next command, or the end of its first change. */
static int64_t script_rest(const fwi_script_thread *thread, int64_t now) {
    int64_t rest = thread->next == FWI_SCRIPT_NOWHERE ? SCRIPT_LONGEST_SLEEP : thread->clock - now;
    for (uint32_t left = thread->changing; left; left &= left - 1) {
        int64_t until_end = thread->ramps[fwi_lowest_bit(left)].end - now;
        rest = until_end < rest ? until_end : rest;
    }
    return rest < 1 ? 1 : rest < SCRIPT_LONGEST_SLEEP ? rest : SCRIPT_LONGEST_SLEEP;
}

void fwi_script_run_bullet(fwi_script_frame *frame, int32_t index) {
    fw_bullets *pool = frame->pool;
    int64_t now = frame->now;
    int32_t slot = pool->slot[index];
    fwi_script_body *body = fwi_bullet_body(pool, slot);
    fwi_script_thread *thread = fwi_bullet_thread(pool, slot);

    if (pool->slots[slot].glide != FWI_NO_GLIDE) {
        /* Takes back this frame's step of the glide, in favour of the exact one below. */
        pool->vx[index] -= pool->ax[index];
        pool->vy[index] -= pool->ay[index];
        fwi_pool_end_glide(pool, slot);
    }
    bool changed = thread->changing != 0;
    if (changed) {
        script_advance_ramps(body, thread, now);
        script_set_velocity(pool, index, fwi_script_velocity(body));
    } else {
        pool->ax[index] = pool->ay[index] = 0;
    }

    if (script_is_due(thread, now)) {
        fwi_script_actor actor = {
            body, {pool->x[index], pool->y[index]}, pool->radius[index], pool->kind[index]};
        fwi_script_execute(frame, &actor, thread);
        if (actor.vanished) {
            pool->x[index] = INFINITY; /* outside any bounds, so this step's cull takes it */
        }
    }

    int64_t rest = script_rest(thread, now);
    if (thread->changing && rest >= SCRIPT_SHORTEST_GLIDE) {
        script_begin_glide(pool, slot, now);
    } else if (thread->changing || changed) {
        rest = 1; /* after a change, one more visit shows that the velocity is steady again */
    } else if (thread->next == FWI_SCRIPT_NOWHERE) {
        pool->slots[slot].scripted = false;
    }
    pool->wake[index] = (uint32_t)(now + rest);
}
