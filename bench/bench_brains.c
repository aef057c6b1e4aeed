/* Charts and trees on the decision workload, beside the same logic written by hand. */
#include "bench.h"
#include "decision_workload.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, MANY_AGENTS = 100000, SQUADS = 9, SQUAD_NODES = 11 };

static uint8_t percepts[(size_t)WORKLOAD_AGENTS * WORKLOAD_TICKS], hand_states[MANY_AGENTS];
static uint32_t wide[MANY_AGENTS];
static body bodies[MANY_AGENTS];
static size_t state_size;

static int32_t switch_next(int32_t state, uint32_t flags, const body *it) {
    if (state != EVADE && flags & DANGER) {
        return EVADE;
    }
    switch (state) {
    case PATROL:
        return flags & SEE ? CHASE : flags & BASE ? ATTACK_BASE : state;
    case CHASE:
        return !(flags & SEE) ? PATROL : flags & NEAR && flags & ALLIES ? SURROUND : state;
    case ATTACK_BASE:
        return flags & SEE && flags & NEAR ? CHASE : !(flags & BASE) ? PATROL : state;
    case EVADE:
        return !(flags & DANGER) && it->timer >= 8 ? PATROL : state;
    default:
        return flags & SEE && flags & ALLIES ? state : CHASE;
    }
}

static void switch_tick(int32_t count, const uint8_t *flags) {
    for (int32_t i = 0; i < count; i++) {
        int32_t state = hand_states[i], next = switch_next(state, flags[i], &bodies[i]);
        if (next == state) {
            body_act(&bodies[i], state);
        } else {
            body_leave(&bodies[i], state);
            body_enter(&bodies[i]);
            hand_states[i] = (uint8_t)next;
        }
    }
}

/* Its states are the behaviours counted from 1, with 0 for none. */
static void if_chain_tick(int32_t count, const uint8_t *flags) {
    for (int32_t i = 0; i < count; i++) {
        int32_t chosen = flags[i] & DANGER ? EVADE
                         : flags[i] & SEE
                             ? (flags[i] & NEAR && flags[i] & ALLIES ? SURROUND : CHASE)
                         : flags[i] & BASE ? ATTACK_BASE
                                           : PATROL;
        if (hand_states[i] != chosen + 1) {
            if (hand_states[i]) {
                body_leave(&bodies[i], hand_states[i] - 1);
            }
            body_enter(&bodies[i]);
            hand_states[i] = (uint8_t)(chosen + 1);
        }
        body_act(&bodies[i], chosen);
    }
}

typedef struct contender {
    void (*by_hand)(int32_t count, const uint8_t *flags);
    const fw_brain *brain;
    bool batched;
    bool measures; /* gives each agent's first variable a new value at every tick */
} contender;

/* Nanoseconds an agent-tick. `checksum` may be 0 for a run that has none. */
static double run_once(contender who, int32_t count, int32_t ticks, uint32_t checksum) {
    memset(bodies, 0, sizeof bodies);
    memset(hand_states, 0, sizeof hand_states);
    fw_agents *agents = NULL;
    if (who.brain) {
        bench_require(
            fw_agents_create(&(fw_agents_desc){who.brain, count, bodies, .rest_on_entry = true},
                             &agents),
            "agents");
        state_size = fw_agents_state_size(agents);
    }
    for (int32_t i = 0; i < count; i++) {
        bodies[i].entries = who.by_hand == switch_tick;
        bench_require(agents ? fw_agents_start(agents, i) : FW_OK, "start");
    }
    double start = bench_seconds();
    for (int32_t tick = 0; tick < ticks; tick++) {
        const uint8_t *row = percepts + (size_t)tick * count;
        for (int32_t i = 0; who.measures && i < count; i++) {
            fw_agents_set(agents, i, 0, tick);
        }
        if (who.by_hand) {
            who.by_hand(count, row);
        } else {
            bench_require(workload_tick(agents, count, row, who.batched ? wide : NULL), "step");
        }
    }
    double seconds = bench_seconds() - start;
    fw_agents_destroy(agents);
    bench_require(!checksum || workload_checksum(bodies, count) == checksum ? FW_OK : FW_BAD_DATA,
                  "checksum");
    return seconds * 1e9 / count / ticks;
}

static void compare(const char *title, const fw_brain *brain, contender hand, const char *hand_name,
                    uint32_t checksum) {
    const contender all[] = {hand, {.brain = brain, .batched = true}, {.brain = brain}};
    double best[] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < COUNT_OF(all); i++) {
            double time = run_once(all[i], WORKLOAD_AGENTS, WORKLOAD_TICKS, checksum);
            best[i] = time < best[i] ? time : best[i];
        }
    }
    bench_heading(title);
    bench_ratio("in a batch", best[1], hand_name, best[0], "ns an agent-tick");
    bench_ratio("agent by agent", best[2], hand_name, best[0], "ns an agent-tick");
    bench_figure("state", (double)state_size, "bytes an agent");
}

static void report(const char *title, fw_brain *brain, int32_t count, int32_t ticks) {
    bench_heading(title);
    bench_figure("in a batch",
                 run_once((contender){.brain = brain, .batched = true}, count, ticks, 0),
                 "ns an agent-tick");
    bench_figure("agent by agent", run_once((contender){.brain = brain}, count, ticks, 0),
                 "ns an agent-tick");
    if (fw_brain_find_variable(brain, "distance") == 0) {
        bench_figure("in a batch, with a variable changed every tick",
                     run_once((contender){.brain = brain, .batched = true, .measures = true}, count,
                              ticks, 0),
                     "ns an agent-tick");
    }
    bench_figure("state", (double)state_size, "bytes an agent");
    fw_brain_destroy(brain);
}

static fw_brain *deep_chart(void) {
    static const fw_state states[] = {
        {"alive", .kind = FW_STATE_PARALLEL},
        {"legs", "alive"},
        {"calm", "legs"},
        {"Patrol", "calm"},
        {"AttackBase", "calm"},
        {"before", "calm", FW_STATE_HISTORY},
        {"alert", "legs"},
        {"Chase", "alert"},
        {"Surround", "alert"},
        {"Evade", "legs"},
        {"gun", "alive"},
        {"ready", "gun"},
        {"reloading", "gun", .on_entry = "shots += 1"},
    };
    static const fw_transition transitions[] = {
        {"calm", "Evade", "danger"},
        {"calm", "alert", "see"},
        {"Patrol", "AttackBase", "base"},
        {"AttackBase", "Patrol", "!base"},
        {"alert", "Evade", "danger"},
        {"alert", "before", "!see"},
        {"Chase", "Surround", "near && allies"},
        {"Surround", "Chase", "!allies"},
        {"Evade", "before", "!danger", .after = 8},
        {"ready", "reloading", "see && near && shots < 1000"},
        {"reloading", "ready", .after = 30},
    };
    fw_brain *brain;
    fw_chart_desc desc = {states, COUNT_OF(states), transitions, COUNT_OF(transitions),
                          workload_bindings()};
    bench_require(fw_chart_create(&desc, &brain, NULL), "the deep chart");
    return brain;
}

/* Nine branches guarded by the blackboard, which no table can foresee. */
static fw_brain *large_tree(void) {
    static const fw_node squad[SQUAD_NODES] = {
        {1, "ReactiveSequence"},
        {2, "ScriptCondition"},
        {2, "ReactiveFallback"},
        {3, "ReactiveSequence"},
        {4, "danger"},
        {4, "Evade"},
        {3, "Sequence"},
        {4, "Timeout", "ticks=20 _onFailure='order := (order + 4) % 9'"},
        {5, "Chase"},
        {4, "Patrol"},
        {3, "Surround", "_skipIf=!near"},
    };
    fw_node nodes[1 + SQUADS * SQUAD_NODES] = {{0, "ReactiveFallback"}};
    char conditions[SQUADS][32];
    for (int i = 0; i < SQUADS; i++) {
        memcpy(&nodes[1 + i * SQUAD_NODES], squad, sizeof squad);
        snprintf(conditions[i], sizeof conditions[i], "code='order == %d'", i);
        nodes[2 + i * SQUAD_NODES].attributes = conditions[i];
    }
    fw_tree_desc desc = {nodes, COUNT_OF(nodes), workload_bindings()};
    desc.bindings.variables = &(fw_variable){"distance"};
    desc.bindings.variable_count = 1;
    fw_brain *brain;
    bench_require(fw_tree_create(&desc, &brain, NULL), "the large tree");
    return brain;
}

int main(void) {
    fw_brain *machine, *tree;
    bench_require(workload_machine(&machine), "the machine");
    bench_require(workload_tree(&tree), "the tree");
    workload_percepts(percepts, WORKLOAD_AGENTS, WORKLOAD_TICKS);
    compare("State machine: 5 states, 10,000 agents", machine, (contender){switch_tick},
            "a hand-written switch", MACHINE_CHECKSUM);
    compare("Behaviour tree: 16 nodes, 10,000 agents", tree, (contender){if_chain_tick},
            "a hand-written if-chain", TREE_CHECKSUM);
    report("Chart four levels deep, with two regions and history", deep_chart(), WORKLOAD_AGENTS,
           WORKLOAD_TICKS / 5);
    report("Tree of 100 nodes with a blackboard", large_tree(), WORKLOAD_AGENTS,
           WORKLOAD_TICKS / 10);
    int32_t ticks = (int32_t)(sizeof percepts / MANY_AGENTS);
    workload_percepts(percepts, MANY_AGENTS, (size_t)ticks);
    report("The state machine, 100,000 agents", machine, MANY_AGENTS, ticks);
    report("The 16-node tree, 100,000 agents", tree, MANY_AGENTS, ticks);
    return 0;
}
