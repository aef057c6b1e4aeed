/* Random charts beside the W3C algorithm written plainly, with sets of states as bits. The engine
 * runs each chart three ways: in a batch, agent by agent, and saved and loaded at every step. */
#include "decide/diary.h"

#include "foewit/random.h"

#include <stdio.h>

enum { STATES = 14, RULES = 22, AGENTS = 3, CHARTS = 1200, STEPS = 30, WAYS = 3 };
enum { TICK, GO, STOP };
enum { HURT = 8 }; /* a percept to the plain algorithm, and a variable to the engine */

typedef uint32_t set;

typedef struct rule {
    int source, event, guard, after, targets[2], target_count;
    bool internal;
} rule;

/* States are in document order, and 0 is the root. */
typedef struct model {
    int count, parent[STATES];
    fw_state_kind kind[STATES];
    rule rules[RULES];
} model;

typedef struct plain_agent {
    set active, remembered[STATES];
    uint32_t now, entered[STATES], percepts;
    uint64_t story;
} plain_agent;

static const char *const guards[] = {
    NULL,       "p",    "!p && q",   "time >= 3", "q || time > 4", "r && 2 < time",
    "time < 2", "hurt", "p && !hurt"};

static bool guard_holds(int guard, uint32_t bits, uint32_t time) {
    const bool values[] = {true,
                           bits & P,
                           !(bits & P) && bits & Q,
                           time >= 3,
                           bits & Q || time > 4,
                           bits & R && time > 2,
                           time < 2,
                           bits & HURT,
                           bits & P && !(bits & HURT)};
    return values[guard];
}

static void tell(uint64_t *story, int state, int what) {
    *story = *story * 1000003 + (uint64_t)(state * 4 + what);
}

static bool is_history(const model *chart, int state) {
    return chart->kind[state] >= FW_STATE_HISTORY;
}

static set descendants(const model *chart, int state) {
    set found = 0;
    for (int i = state + 1; i < chart->count; i++) {
        found |= (set)(chart->parent[i] == state || found >> chart->parent[i] & 1) << i;
    }
    return found;
}

static int first_child(const model *chart, int state) {
    for (int i = state + 1; i < chart->count; i++) {
        if (chart->parent[i] == state && !is_history(chart, i)) {
            return i;
        }
    }
    return 0;
}

static void add_descendants(const model *chart, const plain_agent *agent, int state, set *entry);

static void add_regions(const model *chart, const plain_agent *agent, int state, set *entry) {
    for (int i = state + 1; i < chart->count && chart->kind[state] == FW_STATE_PARALLEL; i++) {
        if (chart->parent[i] == state && !is_history(chart, i) &&
            !(*entry & (descendants(chart, i) | 1u << i))) {
            add_descendants(chart, agent, i, entry);
        }
    }
}

static void add_all(const model *chart, const plain_agent *agent, set targets, int top,
                    set *entry) {
    for (int i = 1; i < chart->count; i++) {
        if (targets >> i & 1) {
            add_descendants(chart, agent, i, entry);
        }
    }
    for (int i = 1; i < chart->count; i++) {
        for (int at = chart->parent[i]; targets >> i & 1 && at != top; at = chart->parent[at]) {
            *entry |= 1u << at;
            add_regions(chart, agent, at, entry);
        }
    }
}

static void add_descendants(const model *chart, const plain_agent *agent, int state, set *entry) {
    int parent = chart->parent[state];
    if (is_history(chart, state)) {
        set known = agent->remembered[state];
        add_all(chart, agent, known ? known : 1u << first_child(chart, parent), parent, entry);
        return;
    }
    *entry |= 1u << state;
    add_regions(chart, agent, state, entry);
    if (chart->kind[state] == FW_STATE_PLAIN && first_child(chart, state)) {
        add_descendants(chart, agent, first_child(chart, state), entry);
    }
}

static set targets_of(const rule *it) {
    return (it->target_count > 0 ? 1u << it->targets[0] : 0) |
           (it->target_count > 1 ? 1u << it->targets[1] : 0);
}

static int domain_of(const model *chart, const rule *it) {
    int at = it->internal ? it->source : chart->parent[it->source];
    while (at > 0 &&
           (chart->kind[at] != FW_STATE_PLAIN || targets_of(it) & ~descendants(chart, at))) {
        at = chart->parent[at];
    }
    return at;
}

static set exit_set(const model *chart, const plain_agent *agent, const rule *it) {
    return it->target_count ? agent->active & descendants(chart, domain_of(chart, it)) : 0;
}

static const rule *first_enabled(const model *chart, const plain_agent *agent, int leaf,
                                 int event) {
    for (int at = leaf; at > 0; at = chart->parent[at]) {
        uint32_t time = agent->now - agent->entered[at];
        for (const rule *it = chart->rules; it < chart->rules + RULES; it++) {
            if (it->source == at && it->event == event && time >= (uint32_t)it->after &&
                guard_holds(it->guard, agent->percepts, time)) {
                return it;
            }
        }
    }
    return NULL;
}

static int select_rules(const model *chart, const plain_agent *agent, int event,
                        const rule **chosen) {
    int count = 0;
    set seen = 0;
    for (int leaf = 1; leaf < chart->count; leaf++) {
        const rule *it = agent->active >> leaf & 1 && !first_child(chart, leaf)
                             ? first_enabled(chart, agent, leaf, event)
                             : NULL;
        if (!it || seen >> (it - chart->rules) & 1) {
            continue;
        }
        seen |= 1u << (it - chart->rules);
        const rule *kept[STATES];
        int kept_count = 0;
        bool preempted = false;
        for (int i = 0; i < count; i++) {
            bool conflict = exit_set(chart, agent, it) & exit_set(chart, agent, chosen[i]);
            preempted |= conflict && !(descendants(chart, chosen[i]->source) >> it->source & 1);
            kept[kept_count] = chosen[i];
            kept_count += !conflict;
        }
        if (!preempted) {
            memcpy(chosen, kept, (size_t)kept_count * sizeof(const rule *));
            chosen[kept_count] = it;
            count = kept_count + 1;
        }
    }
    return count;
}

static void enter(const model *chart, plain_agent *agent, set entry) {
    for (int i = 1; i < chart->count; i++) {
        if (entry >> i & 1) {
            agent->active |= 1u << i;
            agent->entered[i] = agent->now;
            tell(&agent->story, i, 1);
        }
    }
}

static void handle(const model *chart, plain_agent *agent, int event) {
    const rule *chosen[STATES];
    int count = select_rules(chart, agent, event, chosen);
    set exits = 0, entry = 0;
    for (int i = 0; i < count; i++) {
        exits |= exit_set(chart, agent, chosen[i]);
    }
    for (int h = 1; h < chart->count; h++) {
        if (is_history(chart, h) && exits >> chart->parent[h] & 1) {
            agent->remembered[h] = 0;
            for (int i = 1; i < chart->count; i++) {
                bool counts = chart->kind[h] == FW_STATE_HISTORY
                                  ? chart->parent[i] == chart->parent[h]
                                  : !first_child(chart, i);
                agent->remembered[h] |=
                    agent->active & descendants(chart, chart->parent[h]) & (set)counts << i;
            }
        }
    }
    for (int i = STATES - 1; i > 0; i--) {
        if (exits >> i & 1) {
            tell(&agent->story, i, 2);
        }
    }
    agent->active &= ~exits;
    for (int i = 0; i < count; i++) {
        add_all(chart, agent, targets_of(chosen[i]), domain_of(chart, chosen[i]), &entry);
    }
    enter(chart, agent, entry);
}

/* A second target, in another region than the first; or 0. */
static int partner(const model *chart, int first, int second) {
    int outer = first;
    while (outer > 0 && !(descendants(chart, outer) >> second & 1)) {
        outer = chart->parent[outer];
    }
    bool apart = second > first && outer != first && chart->kind[outer] == FW_STATE_PARALLEL;
    return apart && !is_history(chart, first) && !is_history(chart, second) ? second : 0;
}

static model random_model(fw_random *random) {
    model chart = {.count = fw_random_between(random, 3, STATES)};
    bool has_regions = fw_random_chance(random, 0.6f);
    for (int i = 1; i < chart.count; i++) {
        int parent = i - 1;
        while (parent > 0 && (is_history(&chart, parent) || fw_random_chance(random, 0.5f))) {
            parent = chart.parent[parent];
        }
        chart.parent[i] = parent;
        int roll = fw_random_between(random, 0, 9);
        bool can_remember = parent > 0 && parent < i - 1;
        chart.kind[i] = roll < 2 && can_remember  ? FW_STATE_HISTORY + roll
                        : roll > 6 && has_regions ? FW_STATE_PARALLEL
                                                  : FW_STATE_PLAIN;
    }
    for (rule *it = chart.rules; it < chart.rules + RULES; it++) {
        do {
            it->source = fw_random_between(random, 1, chart.count - 1);
        } while (is_history(&chart, it->source));
        it->event = fw_random_between(random, TICK, STOP);
        it->guard = fw_random_between(random, it->event == TICK, LENGTH(guards) - 1);
        it->after = fw_random_chance(random, 0.3f) ? 2 : 0;
        it->internal = fw_random_chance(random, 0.2f);
        it->targets[0] = fw_random_between(random, 1, chart.count - 1);
        it->targets[1] =
            partner(&chart, it->targets[0], fw_random_between(random, 1, chart.count - 1));
        it->target_count = fw_random_chance(random, 0.1f) ? 0 : 1 + (it->targets[1] > 0);
    }
    return chart;
}

static void tell_all(void *user, const fw_call *call, int what) {
    for (int32_t i = 0; i < call->count; i++) {
        tell((uint64_t *)user + call->agents[i], call->part, what);
    }
}

static void tell_update(void *user, const fw_call *call) {
    tell_all(user, call, 0);
}

static void tell_enter(void *user, const fw_call *call) {
    tell_all(user, call, 1);
}

static void tell_exit(void *user, const fw_call *call) {
    tell_all(user, call, 2);
}

static const char *const event_names[] = {"tick", "go", "stop"};

static fw_brain *build(const model *chart) {
    bool has_variable = false;
    char names[STATES][2], targets[RULES][4];
    fw_state states[STATES];
    fw_behavior behaviors[STATES];
    fw_transition transitions[RULES];
    for (int i = 1; i < chart->count; i++) {
        snprintf(names[i], sizeof names[i], "%c", 'A' + i);
        states[i - 1] =
            (fw_state){names[i], chart->parent[i] ? names[chart->parent[i]] : NULL, chart->kind[i]};
        behaviors[i - 1] = (fw_behavior){names[i], tell_update, tell_enter, tell_exit};
    }
    for (int i = 0; i < RULES; i++) {
        const rule *it = &chart->rules[i];
        has_variable |= guards[it->guard] && strstr(guards[it->guard], "hurt");
        snprintf(targets[i], sizeof targets[i], "%c %c", 'A' + it->targets[0],
                 'A' + it->targets[1]);
        targets[i][it->target_count * 2 - (it->target_count > 0)] = '\0';
        transitions[i] =
            (fw_transition){names[it->source],      targets[i], guards[it->guard],
                            event_names[it->event], it->after,  .internal = it->internal};
    }
    fw_chart_desc desc = {
        states,
        chart->count - 1,
        transitions,
        RULES,
        {"p q r", behaviors, chart->count - 1, &(fw_variable){"hurt"}, has_variable},
    };
    fw_brain *brain;
    assert_ok(fw_chart_create(&desc, &brain, NULL));
    return brain;
}

static void plain_step(const model *chart, plain_agent *agent, uint32_t percepts, int event) {
    agent->now++;
    agent->percepts = percepts;
    if (!agent->active) {
        set entry = 0;
        add_descendants(chart, agent, 1, &entry);
        enter(chart, agent, entry);
    }
    handle(chart, agent, TICK);
    for (int i = 1; i < chart->count; i++) {
        if (agent->active >> i & 1) {
            tell(&agent->story, i, 0);
        }
    }
    if (event != TICK) {
        handle(chart, agent, event);
    }
}

static void play(const model *chart, fw_agents *const *ways, uint64_t (*stories)[AGENTS],
                 fw_random *random, fw_stream *saved) {
    plain_agent plain[AGENTS] = {0};
    uint32_t percepts[AGENTS] = {0}, bits[AGENTS];
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < AGENTS; i++) {
            percepts[i] ^= fw_random_chance(random, 0.4f) ? fw_random_below(random, 2 * HURT) : 0;
            bits[i] = percepts[i] % HURT;
            for (int way = 0; way < WAYS; way++) {
                fw_agents_set(ways[way], i, 0, percepts[i] & HURT);
            }
            assert_ok(fw_agents_step(ways[1], i, bits[i], 1));
        }
        assert_ok(fw_agents_step_all(ways[0], bits, 1));
        assert_ok(fw_agents_step_all(ways[2], bits, 1));
        for (int i = 0; i < AGENTS; i++) {
            int event = fw_random_chance(random, 0.5f) ? TICK : fw_random_between(random, GO, STOP);
            plain_step(chart, &plain[i], percepts[i], event);
            for (int way = 0; way < WAYS; way++) {
                assert_ok(event == TICK ? FW_OK
                                        : fw_agents_send(ways[way], i, event_names[event], 0));
                assert_int_equal(stories[way][i], plain[i].story);
            }
        }
        fw_stream_clear(saved);
        assert_ok(fw_agents_save(ways[2], saved));
        assert_ok(fw_agents_load(ways[2], saved, NULL));
        assert_int_equal(fw_agents_hash(ways[0]), fw_agents_hash(ways[1]));
        assert_int_equal(fw_agents_hash(ways[0]), fw_agents_hash(ways[2]));
    }
}

TEST(random_charts_enter_update_and_exit_as_the_specification_says) {
    fw_stream *saved;
    assert_ok(fw_stream_create(NULL, &saved));
    for (uint64_t seed = 0; seed < CHARTS; seed++) {
        fw_random random = fw_random_seed(seed);
        model chart = random_model(&random);
        fw_brain *brain = build(&chart);
        fw_agents *ways[WAYS];
        uint64_t stories[WAYS][AGENTS] = {0};
        for (int way = 0; way < WAYS; way++) {
            assert_ok(fw_agents_create(&(fw_agents_desc){brain, AGENTS, stories[way]}, &ways[way]));
        }
        play(&chart, ways, stories, &random, saved);
        for (int way = 0; way < WAYS; way++) {
            fw_agents_destroy(ways[way]);
        }
        fw_brain_destroy(brain);
    }
    fw_stream_destroy(saved);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_charts_enter_update_and_exit_as_the_specification_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
