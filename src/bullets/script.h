/* The state of a running pattern. None of it holds a pointer or padding, so it is saved and hashed
 * as it lies. */
#ifndef FOEWIT_BULLETS_SCRIPT_H
#define FOEWIT_BULLETS_SCRIPT_H

#include "bullets/program.h"

/* What a script can change over time. Drift, from <accel>, is a velocity on top of the speed. */
typedef enum fwi_script_channel {
    FWI_CHANNEL_DIRECTION,
    FWI_CHANNEL_SPEED,
    FWI_CHANNEL_DRIFT_X,
    FWI_CHANNEL_DRIFT_Y,
    FWI_CHANNELS
} fwi_script_channel;

/* The bullet or emitter that scripts drive. An emitter's top actions share one. */
typedef struct fwi_script_body {
    double channels[FWI_CHANNELS];
    fw_vec2 heading; /* the direction, as a unit vector */
    float speed_scale;
    int32_t pattern;
} fwi_script_body;

/* A straight change of one channel. */
typedef struct fwi_script_ramp {
    double from, slope, to;
    int64_t start, end;
} fwi_script_ramp;

typedef struct fwi_script_thread {
    int64_t clock;  /* the frame that its next command belongs to */
    int32_t next;   /* instruction, or nowhere once it has ended */
    uint16_t frame; /* where the present routine's numbers begin on the stack */
    uint16_t top;
    uint32_t changing; /* a bit for each channel with a ramp */
    uint32_t has_last; /* a bit for each entry of `last` */
    double last[2];    /* the direction and speed that "sequence" builds on */
    fwi_script_ramp ramps[FWI_CHANNELS];
    double stack[];
} fwi_script_thread;

/* What all scripts share during one step. */
typedef struct fwi_script_frame {
    fw_bullets *pool;
    fw_vec2 target;
    int64_t now;
    int32_t commands_left;
} fwi_script_frame;

/* One body during one step. */
typedef struct fwi_script_actor {
    fwi_script_body *body;
    fw_vec2 position;
    float radius; /* it hands these two down to what it fires */
    int32_t kind;
    bool vanished;
    bool overran; /* a thread was stopped at FW_MAX_SCRIPT_COMMANDS */
} fwi_script_actor;

/* Readies a thread to run `routine` from the frame `clock`. The caller fills in the stack frame. */
static inline void fwi_script_begin(fwi_script_thread *thread, const fwi_script_routine *routine,
                                    int64_t clock) {
    thread->clock = clock;
    thread->next = routine->entry;
    thread->frame = 0;
    thread->top = (uint16_t)routine->frame_size;
    thread->changing = thread->has_last = 0;
    thread->last[0] = thread->last[1] = 0;
}

static inline fw_vec2 fwi_script_velocity(const fwi_script_body *body) {
    const double *is = body->channels;
    double x = body->heading.x * is[FWI_CHANNEL_SPEED] + is[FWI_CHANNEL_DRIFT_X];
    double y = body->heading.y * is[FWI_CHANNEL_SPEED] + is[FWI_CHANNEL_DRIFT_Y];
    return (fw_vec2){(float)x * body->speed_scale, (float)y * body->speed_scale};
}

/* Advances the thread's ramps, and runs its commands up to its next wait. */
void fwi_script_run(fwi_script_frame *frame, fwi_script_actor *actor, fwi_script_thread *thread);

/* The same for the bullet at `index`, which then takes its new velocity and its next waking. */
void fwi_script_run_bullet(fwi_script_frame *frame, int32_t index);

/* Only the commands. Call it when one is due. */
void fwi_script_execute(fwi_script_frame *frame, fwi_script_actor *actor,
                        fwi_script_thread *thread);

#endif
