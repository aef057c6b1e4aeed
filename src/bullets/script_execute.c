/* The machine that runs a pattern's commands. Where BulletML's specification is silent, it does
 * what libBulletML does: docs/formats/bulletml.md lists the cases. */
#include "bullets/degrees.h"
#include "bullets/impact.h"
#include "bullets/pool.h"

#define SCRIPT_DEFAULT_SPEED 1.0

/* A command costs one from the budget, and one more for each this many terms of its formula. */
enum { SCRIPT_TERMS_A_COMMAND = 8 };

typedef struct script_machine {
    fwi_script_frame *frame;
    fwi_script_actor *actor;
    fwi_script_thread *thread;
    const fw_pattern *pattern;
    int32_t commands;
    uint32_t given; /* a bit each: the next shot's direction and speed are in thread->last */
    int64_t term;
    bool has_aim;
    double aim;
} script_machine;

/* A result that is not a number counts as 0, and a huge one is cut down. */
static double script_number(script_machine *machine, const fwi_script_instruction *instruction) {
    double value = instruction->constant;
    if (instruction->formula) {
        fw_expr_scope scope = {.inputs = machine->thread->stack + machine->thread->frame,
                               .random = &machine->frame->pool->now.random};
        value = fwi_expr_value(instruction->formula, &scope);
        machine->commands += instruction->formula->size / SCRIPT_TERMS_A_COMMAND;
    }
    if (fabs(value) <= FWI_BULLET_RANGE) {
        return value;
    }
    return value > 0 ? FWI_BULLET_RANGE : value < 0 ? -FWI_BULLET_RANGE : 0;
}

static double script_aim(script_machine *machine) {
    if (!machine->has_aim) {
        machine->aim =
            fwi_degrees_of(fwi_subtract(machine->frame->target, machine->actor->position));
        machine->has_aim = true;
    }
    return machine->aim;
}

static bool script_has_last(const script_machine *machine, fwi_script_channel channel) {
    return machine->thread->has_last >> channel & 1;
}

static double script_remember(script_machine *machine, fwi_script_channel channel, double value) {
    machine->thread->has_last |= 1u << channel;
    machine->thread->last[channel] = value;
    return value;
}

static double script_direction(script_machine *machine, const fwi_script_instruction *instruction) {
    const fwi_script_channel channel = FWI_CHANNEL_DIRECTION;
    double value = script_number(machine, instruction);
    switch (instruction->basis) {
    case FWI_FROM_ABSOLUTE:
        value -= machine->pattern->horizontal ? 90 : 0;
        break;
    case FWI_FROM_RELATIVE:
        value += machine->actor->body->channels[channel];
        break;
    case FWI_FROM_SEQUENCE:
        value = script_has_last(machine, channel) ? value + machine->thread->last[channel]
                                                  : script_aim(machine);
        break;
    default:
        value += script_aim(machine);
    }
    return script_remember(machine, channel, fwi_degrees_wrap(value));
}

static double script_speed(script_machine *machine, const fwi_script_instruction *instruction) {
    const fwi_script_channel channel = FWI_CHANNEL_SPEED;
    double value = script_number(machine, instruction);
    if (instruction->basis == FWI_FROM_RELATIVE) {
        value += machine->actor->body->channels[channel];
    } else if (instruction->basis == FWI_FROM_SEQUENCE) {
        value = script_has_last(machine, channel) ? value + machine->thread->last[channel]
                                                  : SCRIPT_DEFAULT_SPEED;
    }
    return script_remember(machine, channel, value);
}

static void script_shoot(script_machine *machine, int32_t routine) {
    fw_bullets *pool = machine->frame->pool;
    const fwi_script_actor *actor = machine->actor;
    const fwi_script_thread *thread = machine->thread;
    if (!(machine->given >> FWI_CHANNEL_SPEED & 1)) {
        script_remember(machine, FWI_CHANNEL_SPEED, SCRIPT_DEFAULT_SPEED);
    }
    if (!(machine->given >> FWI_CHANNEL_DIRECTION & 1)) {
        script_remember(machine, FWI_CHANNEL_DIRECTION, script_aim(machine));
    }
    machine->given = 0;
    fwi_script_body body = {
        .channels = {thread->last[FWI_CHANNEL_DIRECTION], thread->last[FWI_CHANNEL_SPEED]},
        .heading = fwi_degrees_heading(thread->last[FWI_CHANNEL_DIRECTION]),
        .speed_scale = actor->body->speed_scale,
        .pattern = actor->body->pattern};
    int32_t index = fwi_pool_append(pool, actor->position, fwi_script_velocity(&body),
                                    actor->radius, actor->kind);
    if (index < 0 || routine == FWI_SCRIPT_NOWHERE) {
        return;
    }
    int32_t slot = pool->slot[index];
    fwi_script_thread *child = fwi_bullet_thread(pool, slot);
    *fwi_bullet_body(pool, slot) = body;
    fwi_script_begin(child, &machine->pattern->routines[routine], machine->frame->now + 1);
    for (int32_t i = 0; i < child->top; i++) {
        child->stack[i] = thread->stack[thread->frame + i];
    }
    pool->slots[slot].scripted = true;
    pool->wake[index]++;
}

static void script_start_ramp(script_machine *machine, fwi_script_channel channel, double to) {
    fwi_script_thread *thread = machine->thread;
    double from = machine->actor->body->channels[channel];
    thread->changing |= 1u << channel;
    thread->ramps[channel] =
        (fwi_script_ramp){.from = from,
                          .slope = machine->term > 0 ? (to - from) / (double)machine->term : 0,
                          .to = to,
                          .start = thread->clock,
                          .end = thread->clock + machine->term};
}

/* Where a channel ends when the instruction gives its change for each frame. */
static double script_stepped(script_machine *machine, fwi_script_channel channel, double step) {
    return machine->actor->body->channels[channel] + step * (double)machine->term;
}

static double script_turn_goal(script_machine *machine, const fwi_script_instruction *instruction) {
    if (instruction->basis == FWI_FROM_SEQUENCE) {
        return script_stepped(machine, FWI_CHANNEL_DIRECTION, script_number(machine, instruction));
    }
    double from = machine->actor->body->channels[FWI_CHANNEL_DIRECTION];
    double arc = script_direction(machine, instruction) - from;
    /* Only one turn is taken off, as in libBulletML: some real patterns unwind by the rest. */
    return from + (arc >= 180 ? arc - 360 : arc <= -180 ? arc + 360 : arc);
}

static double script_speed_goal(script_machine *machine,
                                const fwi_script_instruction *instruction) {
    return instruction->basis == FWI_FROM_SEQUENCE
               ? script_stepped(machine, FWI_CHANNEL_SPEED, script_number(machine, instruction))
               : script_speed(machine, instruction);
}

static void script_change_drift(script_machine *machine,
                                const fwi_script_instruction *instruction) {
    bool horizontal = instruction->link == 0;
    bool sideways = machine->pattern->horizontal;
    fwi_script_channel channel = horizontal != sideways ? FWI_CHANNEL_DRIFT_X : FWI_CHANNEL_DRIFT_Y;
    double to = script_number(machine, instruction) * (horizontal && sideways ? -1 : 1);
    if (instruction->basis == FWI_FROM_SEQUENCE) {
        to = script_stepped(machine, channel, to);
    } else if (instruction->basis == FWI_FROM_RELATIVE) {
        to += machine->actor->body->channels[channel];
    }
    script_start_ramp(machine, channel, to);
}

static void script_call(script_machine *machine, const fwi_script_instruction *call) {
    fwi_script_thread *thread = machine->thread;
    const fwi_script_routine *routine = &machine->pattern->routines[call->link];
    double *link = thread->stack + thread->top;
    double *frame = link + (call->op == FWI_DO_CALL ? FWI_SCRIPT_LINK : 0);
    frame[0] = thread->stack[thread->frame];
    for (int32_t i = 1; i < routine->frame_size; i++) {
        frame[i] =
            i <= call->count ? script_number(machine, call + i) : FWI_SCRIPT_MISSING_PARAMETER;
    }
    if (call->op == FWI_DO_CALL) {
        link[0] = thread->next + call->count;
        link[1] = thread->frame;
    } else {
        frame = memmove(thread->stack, frame, (size_t)routine->frame_size * sizeof *frame);
    }
    machine->commands += routine->frame_size - 1;
    thread->frame = (uint16_t)(frame - thread->stack);
    thread->top = (uint16_t)(thread->frame + routine->frame_size);
    thread->next = routine->entry;
}

static void script_return(fwi_script_thread *thread) {
    thread->top = (uint16_t)(thread->frame - FWI_SCRIPT_LINK);
    thread->next = (int32_t)thread->stack[thread->top];
    thread->frame = (uint16_t)thread->stack[thread->top + 1];
}

static void script_loop(fwi_script_thread *thread, int32_t body) {
    if (--thread->stack[thread->top - 1] >= 1) {
        thread->next = body;
    } else {
        thread->top--;
    }
}

/* False when the thread has no more to do in this frame. */
static bool script_obey(script_machine *machine, const fwi_script_instruction *instruction) {
    fwi_script_thread *thread = machine->thread;
    fwi_script_frame *frame = machine->frame;
    switch ((fwi_script_op)instruction->op) {
    case FWI_DO_NOTHING:
    case FWI_DO_PARAMETER:
        break;
    case FWI_DO_WAIT:
        thread->clock += fwi_max((int32_t)script_number(machine, instruction), 0);
        break;
    case FWI_DO_VANISH:
        machine->actor->vanished = true;
        break;
    case FWI_DO_VOLLEY:
        fwi_volley_fire(frame->pool, &machine->pattern->volleys[instruction->link],
                        machine->actor->position, frame->target);
        break;
    case FWI_DO_DIRECTION:
        script_direction(machine, instruction);
        machine->given |= 1u << FWI_CHANNEL_DIRECTION;
        break;
    case FWI_DO_SPEED:
        script_speed(machine, instruction);
        machine->given |= 1u << FWI_CHANNEL_SPEED;
        break;
    case FWI_DO_SHOOT:
        script_shoot(machine, instruction->link);
        break;
    case FWI_DO_TERM:
        machine->term = (int32_t)script_number(machine, instruction);
        break;
    case FWI_DO_CHANGE_DIRECTION:
        script_start_ramp(machine, FWI_CHANNEL_DIRECTION, script_turn_goal(machine, instruction));
        break;
    case FWI_DO_CHANGE_SPEED:
        script_start_ramp(machine, FWI_CHANNEL_SPEED, script_speed_goal(machine, instruction));
        break;
    case FWI_DO_CHANGE_DRIFT:
        script_change_drift(machine, instruction);
        break;
    case FWI_DO_REPEAT:
        thread->stack[thread->top] = (int32_t)script_number(machine, instruction);
        thread->top++;
        break;
    case FWI_DO_CALL:
    case FWI_DO_JUMP:
        script_call(machine, instruction);
        break;
    case FWI_DO_LOOP:
        script_loop(thread, instruction->link);
        break;
    case FWI_DO_RETURN:
        script_return(thread);
        break;
    case FWI_DO_NEXT_FRAME:
        return false;
    case FWI_DO_END:
        thread->next = FWI_SCRIPT_NOWHERE;
        return false;
    }
    return true;
}

void fwi_script_execute(fwi_script_frame *frame, fwi_script_actor *actor,
                        fwi_script_thread *thread) {
    fw_bullets *pool = frame->pool;
    if (frame->commands_left <= 0) {
        thread->clock++;
        pool->now.totals.overruns++;
        return;
    }
    script_machine machine = {frame, actor, thread, pool->patterns[actor->body->pattern]};
    const fwi_script_instruction *code = machine.pattern->code;
    while (thread->clock <= frame->now || code[thread->next].op >= FWI_DO_LOOP) {
        if (++machine.commands > FW_MAX_SCRIPT_COMMANDS) {
            thread->next = FWI_SCRIPT_NOWHERE;
            actor->overran = true;
            pool->now.totals.overruns++;
            break;
        }
        if (!script_obey(&machine, &code[thread->next++])) {
            break;
        }
    }
    frame->commands_left -= machine.commands;
}
