/* Random trees run three ways that must agree: in a batch with the percept tables; agent by agent
 * under a Parallel, where every node is ticked plainly; and saved and loaded at every step. Then
 * one tree is swapped for another while it runs. Throughout, each start must have exactly
 * one end. */
#include "decide/diary.h"

#include "foewit/hash.h"
#include "foewit/random.h"

enum { MOST_NODES = 200, AGENTS = 3, TREES = 1000, STEPS = 30, WAYS = 3, ACTIONS = 4 };

typedef struct witness {
    uint64_t stories[AGENTS];
    int open[AGENTS][ACTIONS];
} witness;

static void on_enter(void *user, const fw_call *call) {
    witness *seen = user;
    seen->stories[call->agents[0]] =
        fw_hash_u64(seen->stories[call->agents[0]], 100 + (uint64_t)call->behavior);
    seen->open[call->agents[0]][call->behavior]++;
}

static void on_leave(void *user, const fw_call *call) {
    witness *seen = user;
    seen->stories[call->agents[0]] =
        fw_hash_u64(seen->stories[call->agents[0]], 200 + (uint64_t)call->behavior);
    assert_true(--seen->open[call->agents[0]][call->behavior] >= 0);
}

static void on_update(void *user, const fw_call *call) {
    witness *seen = user;
    for (int32_t i = 0; i < call->count; i++) {
        uint64_t *story = &seen->stories[call->agents[i]];
        assert_true(seen->open[call->agents[i]][call->behavior] > 0);
        *story = fw_hash_u64(*story, (uint64_t)call->behavior);
        call->results[i] = *story % 8 < 2 ? (uint8_t)(FW_SUCCESS + *story % 2) : FW_RUNNING;
    }
}

typedef struct table {
    fw_node nodes[MOST_NODES];
    int32_t count;
} table;

static void grow(table *tree, fw_random *random, int32_t depth, int32_t levels) {
    static const struct {
        const char *type, *attributes;
        int children;
    } kinds[] = {
        {"a"},
        {"b"},
        {"c"},
        {"d", "_while=!r"},
        {"p"},
        {"q"},
        {"r"},
        {"Sleep", "ticks=3"},
        {"ScriptCondition", "code='p && !q'"},
        {"ScriptCondition", "code='x > 1'"},
        {"Script", "code='x = (x + 1) % 4'"},
        {"Sequence", "", 3},
        {"Fallback", "", 3},
        {"ReactiveSequence", "", 2},
        {"ReactiveFallback", "", 3},
        {"ReactiveFallback", "_skipIf='x == 2'", 2},
        {"ReactiveSequence", "_post='x = 0'", 3},
        {"SequenceWithMemory", "", 2},
        {"WhileDoElse", "", 3},
        {"IfThenElse", "", 2},
        {"Parallel", "", 2},
        {"Switch2", "variable={x} case_1=0 case_2=1", 3},
        {"TryCatch", "catch_on_halt=true", 2},
        {"RandomSelector", "", 2},
        {"Inverter", "", 1},
        {"ForceSuccess", "", 1},
        {"Repeat", "num_cycles=2", 1},
        {"Timeout", "ticks=4", 1},
        {"Delay", "ticks=2", 1},
        {"Cooldown", "ticks=3", 1},
        {"Precondition", "if=q", 1},
        {"Precondition", "if='x != 1' _while='x < 2 || p'", 1},
        {"KeepRunningUntilFailure", "", 1},
    };
    enum { LEAF_KINDS = 11 };
    int32_t pick = fw_random_between(random, levels == 4 ? LEAF_KINDS : 0,
                                     levels > 0 ? LENGTH(kinds) - 1 : LEAF_KINDS - 1);
    tree->nodes[tree->count++] = (fw_node){depth, kinds[pick].type, kinds[pick].attributes};
    for (int i = 0; i < kinds[pick].children; i++) {
        grow(tree, random, depth + 1, levels - 1);
    }
}

static fw_brain *random_tree(uint64_t seed, const char *root) {
    static const fw_behavior behaviors[ACTIONS] = {
        {"a", on_update, on_enter, on_leave},
        {"b", on_update, on_enter, on_leave},
        {"c", on_update, on_enter, on_leave},
        {"d", on_update, on_enter, on_leave},
    };
    table tree = {{{0, root}}, 1};
    fw_random random = fw_random_seed(seed);
    grow(&tree, &random, 1, 4);
    fw_brain *brain;
    fw_tree_desc desc = {
        tree.nodes, tree.count, {"p q r", behaviors, ACTIONS, &(fw_variable){"x"}, 1}};
    assert_ok(fw_tree_create(&desc, &brain, NULL));
    return brain;
}

static void drift(uint32_t *percepts, fw_random *random) {
    for (int i = 0; i < AGENTS; i++) {
        percepts[i] = fw_random_chance(random, 0.3f) ? fw_random_below(random, 8) : percepts[i];
    }
}

static void stop_all(fw_agents *agents, const witness *seen) {
    for (int i = 0; i < AGENTS; i++) {
        assert_ok(fw_agents_stop(agents, i));
        assert_memory_equal(seen->open[i], (int[ACTIONS]){0}, sizeof seen->open[i]);
    }
    fw_agents_destroy(agents);
}

TEST(tables_batches_and_saves_change_nothing) {
    fw_stream *saved;
    assert_ok(fw_stream_create(NULL, &saved));
    for (uint64_t seed = 0; seed < TREES; seed++) {
        fw_brain *brains[] = {random_tree(seed, "Sequence"), random_tree(seed, "ParallelAll")};
        witness seen[WAYS] = {0};
        fw_agents *ways[WAYS];
        for (int way = 0; way < WAYS; way++) {
            assert_ok(fw_agents_create(&(fw_agents_desc){brains[way == 1], AGENTS, &seen[way]},
                                       &ways[way]));
        }
        fw_random random = fw_random_seed(seed);
        uint32_t percepts[AGENTS] = {0};
        for (int step = 0; step < STEPS; step++) {
            drift(percepts, &random);
            int32_t touched = fw_random_between(&random, 0, 4 * AGENTS);
            for (int way = 0; way < WAYS && touched < AGENTS; way++) {
                assert_ok(fw_agents_set(ways[way], touched, 0, step % 3));
            }
            assert_ok(fw_agents_step_all(ways[0], percepts, 1));
            for (int i = 0; i < AGENTS; i++) {
                assert_ok(fw_agents_step(ways[1], i, percepts[i], 1));
                assert_ok(fw_agents_step(ways[2], i, percepts[i], 1));
                assert_int_equal(seen[0].stories[i], seen[1].stories[i]);
                assert_int_equal(fw_agents_result(ways[0], i), fw_agents_result(ways[1], i));
            }
            fw_stream_clear(saved);
            assert_ok(fw_agents_save(ways[2], saved));
            assert_ok(fw_agents_load(ways[2], saved, NULL));
            assert_int_equal(fw_agents_hash(ways[0]), fw_agents_hash(ways[2]));
        }
        for (int way = 0; way < WAYS; way++) {
            stop_all(ways[way], &seen[way]);
        }
        fw_brain_destroy(brains[0]);
        fw_brain_destroy(brains[1]);
    }
    fw_stream_destroy(saved);
}

TEST(any_tree_can_replace_any_other_while_it_runs) {
    witness seen = {0};
    fw_brain *brain = random_tree(0, "Sequence");
    fw_agents *agents;
    assert_ok(fw_agents_create(&(fw_agents_desc){brain, AGENTS, &seen}, &agents));
    fw_random random = fw_random_seed(0);
    uint32_t percepts[AGENTS] = {0};
    for (uint64_t seed = 1; seed < TREES * 3; seed++) {
        for (int step = 0; step < 3; step++) {
            drift(percepts, &random);
            assert_ok(fw_agents_step_all(agents, percepts, 1));
        }
        fw_brain *next = random_tree(seed, "Sequence");
        assert_ok(fw_agents_reload(agents, next));
        fw_brain_destroy(brain);
        brain = next;
    }
    stop_all(agents, &seen);
    fw_brain_destroy(brain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_batches_and_saves_change_nothing),
        cmocka_unit_test(any_tree_can_replace_any_other_while_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
