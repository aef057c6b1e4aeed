/* What a script does in each frame. A bullet that is only waiting costs nothing until it wakes. */
#include "bullets/degrees.h"
#include "bullets/pool.h"
#include "core/cpu.h"

/* Further off than this, a bullet wakes early and sleeps again, since `wake` wraps around. */
enum { SCRIPT_LONGEST_SLEEP = 1 << 30 };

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
            body->channels[channel] = ramp->from + ramp->slope * (double)(now - ramp->start);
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

void fwi_script_run_bullet(fwi_script_frame *frame, int32_t index) {
    fw_bullets *pool = frame->pool;
    int64_t now = frame->now;
    int32_t slot = pool->slot[index];
    fwi_script_body *body = fwi_bullet_body(pool, slot);
    fwi_script_thread *thread = fwi_bullet_thread(pool, slot);

    fw_vec2 change = {0, 0};
    bool changed = thread->changing != 0;
    if (changed) {
        script_advance_ramps(body, thread, now);
        fw_vec2 velocity = fwi_script_velocity(body);
        change = (fw_vec2){velocity.x - pool->vx[index], velocity.y - pool->vy[index]};
        pool->vx[index] = velocity.x;
        pool->vy[index] = velocity.y;
    }
    pool->ax[index] = change.x;
    pool->ay[index] = change.y;

    if (script_is_due(thread, now)) {
        fwi_script_actor actor = {
            body, {pool->x[index], pool->y[index]}, pool->radius[index], pool->kind[index]};
        fwi_script_execute(frame, &actor, thread);
        if (actor.vanished) {
            pool->x[index] = INFINITY; /* outside any bounds, so this step's cull takes it */
        }
    }

    int64_t sleep = thread->clock - now;
    if (changed || thread->changing || (sleep < 1 && thread->next != FWI_SCRIPT_NOWHERE)) {
        sleep = 1;
    } else if (thread->next == FWI_SCRIPT_NOWHERE) {
        pool->slots[slot].scripted = false;
    }
    pool->wake[index] =
        (uint32_t)(now + (sleep < SCRIPT_LONGEST_SLEEP ? sleep : SCRIPT_LONGEST_SLEEP));
}
