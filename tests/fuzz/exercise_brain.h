/* Does everything with a brain that a fuzzer has made. */
#ifndef TESTS_FUZZ_EXERCISE_BRAIN_H
#define TESTS_FUZZ_EXERCISE_BRAIN_H

#include "foewit/brain.h"

static inline void exercise_nothing(void *user, const fw_call *call) {
    (void)user, (void)call;
}

static inline void exercise_update(void *user, const fw_call *call) {
    (void)user;
    call->results[0] = (uint8_t)(FW_RUNNING + fw_agents_time(call->owner, call->agents[0]) % 3);
}

static inline void exercise_trace(void *user, const fw_change *change) {
    (void)user, (void)change;
}

static inline fw_bindings exercise_bindings(void) {
    static const fw_behavior behaviors[] = {
        {"a", exercise_update, exercise_nothing, exercise_nothing},
        {"patrol", exercise_update},
        {"chase", exercise_update}};
    return (fw_bindings){"p see shot visible", behaviors, 3, .stub_unknown = true};
}

static inline void exercise_agents(fw_agents *agents) {
    static const char *const events[] = {"go", "hit.fire", "stun", "t"};
    fw_draw_list *list;
    fw_draw_list_create(&(fw_draw_list_desc){400, 480}, &list);
    for (uint32_t step = 0; step < 8; step++) {
        fw_agents_step_all(agents, (uint32_t[]){step * 7, step}, (int32_t)(step * step * step));
        fw_agents_send(agents, 0, events[step % 4], step);
    }
    fw_change change;
    fw_agents_last_change(agents, 0, &change);
    fw_agents_draw(agents, 0, (fw_rect){0, 0, 400, 480}, list);
    fw_draw_list_destroy(list);
}

/* Takes the brain, which may be NULL. */
static inline void exercise_brain(fw_brain *brain) {
    fw_agents *agents;
    fw_stream *dot;
    if (fw_agents_create(&(fw_agents_desc){brain, 2, .trace = exercise_trace}, &agents) == FW_OK) {
        exercise_agents(agents);
        fw_agents_reload(agents, brain);
        fw_agents_step(agents, 1, 0, 1);
        fw_agents_start(agents, 0);
        fw_stream_create(NULL, &dot);
        fw_brain_write_dot(brain, dot);
        fw_stream_destroy(dot);
    }
    fw_agents_destroy(agents);
    fw_brain_destroy(brain);
}

#endif
