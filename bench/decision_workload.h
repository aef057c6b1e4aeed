/* The decision workload: 10,000 agents with five behaviours, run by a state machine or by a tree.
 * Other libraries give the same checksums for it. The benchmark and the tests share this file. */
#ifndef BENCH_DECISION_WORKLOAD_H
#define BENCH_DECISION_WORKLOAD_H

#include "foewit/chart.h"
#include "foewit/tree.h"

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

enum { WORKLOAD_AGENTS = 10000, WORKLOAD_TICKS = 1000 };
enum { SEE = 1, NEAR = 2, BASE = 4, DANGER = 8, ALLIES = 16 };
enum { PATROL, CHASE, ATTACK_BASE, EVADE, SURROUND };

#define MACHINE_CHECKSUM 0xe0e548b7u
#define TREE_CHECKSUM 0xd649dd58u

typedef struct body {
    int32_t x, y;
    uint32_t score;
    uint16_t timer, entries;
} body;

static inline uint32_t workload_next(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

/* One byte for each agent at each tick, tick after tick. */
static inline void workload_percepts(uint8_t *table, size_t agents, size_t ticks) {
    static const uint32_t sixteenths[] = {8, 8, 6, 2, 8};
    uint32_t state = 0x12345678;
    for (size_t i = 0; i < agents * ticks; i++) {
        if (i >= agents && workload_next(&state) % 16 != 0) {
            table[i] = table[i - agents];
            continue;
        }
        uint32_t draw = workload_next(&state);
        table[i] = 0;
        for (int bit = 0; bit < COUNT_OF(sixteenths); bit++) {
            table[i] |= (uint8_t)(((draw >> 4 * bit & 15) < sixteenths[bit]) << bit);
        }
    }
}

static inline uint32_t workload_checksum(const body *bodies, int32_t count) {
    uint32_t hash = 2166136261u;
    for (const body *it = bodies; it < bodies + count; it++) {
        const uint32_t values[] = {(uint32_t)it->x, (uint32_t)it->y, it->score, it->timer,
                                   it->entries};
        for (int i = 0; i < COUNT_OF(values); i++) {
            hash = (hash ^ values[i]) * 16777619u;
        }
    }
    return hash;
}

static inline void body_enter(body *it) {
    it->timer = 0;
    it->entries++;
}

static inline void body_leave(body *it, int32_t behavior) {
    it->score += (uint32_t)behavior + 1;
}

static inline void body_act(body *it, int32_t behavior) {
    it->timer++;
    switch (behavior) {
    case PATROL:
        it->x += 1;
        break;
    case CHASE:
        it->x += 2;
        it->y += 1;
        break;
    case ATTACK_BASE:
        it->score += 7;
        break;
    case EVADE:
        it->x -= 2;
        break;
    default:
        it->y += 2;
    }
}

static inline void workload_enter(void *bodies, const fw_call *call) {
    body_enter((body *)bodies + call->agents[0]);
}

static inline void workload_leave(void *bodies, const fw_call *call) {
    body_leave((body *)bodies + call->agents[0], call->behavior);
}

static inline void workload_act(void *bodies, const fw_call *call) {
    const int32_t *agents = call->agents;
    for (int32_t i = 0, count = call->count, behavior = call->behavior; i < count; i++) {
        body_act((body *)bodies + agents[i], behavior);
    }
}

static inline fw_bindings workload_bindings(void) {
    static const fw_behavior behaviors[] = {
        {"Patrol", workload_act, workload_enter, workload_leave},
        {"Chase", workload_act, workload_enter, workload_leave},
        {"AttackBase", workload_act, workload_enter, workload_leave},
        {"Evade", workload_act, workload_enter, workload_leave},
        {"Surround", workload_act, workload_enter, workload_leave},
    };
    return (fw_bindings){"see near base danger allies", behaviors, COUNT_OF(behaviors)};
}

/* Run it with rest_on_entry. An agent has acted 8 times when it has been in a state for 9 ticks. */
static inline fw_status workload_machine(fw_brain **brain) {
    static const fw_state states[] = {
        {"Patrol"}, {"Chase"}, {"AttackBase"}, {"Evade"}, {"Surround"}};
    static const fw_transition transitions[] = {
        {"Patrol", "Evade", "danger"},     {"Patrol", "Chase", "see"},
        {"Patrol", "AttackBase", "base"},  {"Chase", "Evade", "danger"},
        {"Chase", "Patrol", "!see"},       {"Chase", "Surround", "near && allies"},
        {"AttackBase", "Evade", "danger"}, {"AttackBase", "Chase", "see && near"},
        {"AttackBase", "Patrol", "!base"}, {"Evade", "Patrol", "!danger && time > 8"},
        {"Surround", "Evade", "danger"},   {"Surround", "Chase", "!(see && allies)"},
    };
    fw_chart_desc desc = {states, COUNT_OF(states), transitions, COUNT_OF(transitions),
                          workload_bindings()};
    return fw_chart_create(&desc, brain, NULL);
}

static inline fw_status workload_tree(fw_brain **brain) {
    static const fw_node nodes[] = {
        {0, "ReactiveFallback"},
        {1, "ReactiveSequence"},
        {2, "danger"},
        {2, "Evade"},
        {1, "ReactiveSequence"},
        {2, "see"},
        {2, "ReactiveFallback"},
        {3, "ReactiveSequence"},
        {4, "near"},
        {4, "allies"},
        {4, "Surround"},
        {3, "Chase"},
        {1, "ReactiveSequence"},
        {2, "base"},
        {2, "AttackBase"},
        {1, "Patrol"},
    };
    return fw_tree_create(&(fw_tree_desc){nodes, COUNT_OF(nodes), workload_bindings()}, brain,
                          NULL);
}

/* One tick of all agents, in a batch when there is room for their widened percepts in `wide`. */
static inline fw_status workload_tick(fw_agents *agents, int32_t count, const uint8_t *percepts,
                                      uint32_t *wide) {
    if (wide) {
        for (int32_t i = 0; i < count; i++) {
            wide[i] = percepts[i];
        }
        return fw_agents_step_all(agents, wide, 1);
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; i < count && status == FW_OK; i++) {
        status = fw_agents_step(agents, i, percepts[i], 1);
    }
    return status;
}

#endif
