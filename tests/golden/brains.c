#include "golden.h"

#include "foewit/chart.h"
#include "foewit/hash.h"
#include "foewit/random.h"
#include "foewit/tree.h"

enum { AGENTS = 50, TICKS = 400 };

static const fw_node nodes[] = {
    {0, "UtilitySelector", "inertia=0.25"},
    {1, "RandomSelector", "_score='heat % 1'"},
    {2, "Sleep", "msec=70 _weight=2"},
    {2, "Script", "code=\"heat = sqrt(heat) + random(); mood = 'm' .. floor(heat)\""},
    {1, "Timeout", "ticks=9 _score='near * 0.6'"},
    {2, "Repeat", "num_cycles=5"},
    {3, "Script", "code='heat += 1 / 3'"},
};

static const fw_state states[] = {
    {"alive", .kind = FW_STATE_PARALLEL},
    {"legs", "alive"},
    {"before", "legs", FW_STATE_HISTORY},
    {"roam", "legs"},
    {"fight", "legs"},
    {"nerves", "alive", .on_entry = "send('faint', 20 + heat * 7)"},
    {"fainted", .on_exit = "heat = heat * 0.7; mood = ''"},
};

static const fw_transition transitions[] = {
    {"roam", "fight", "see", .chance = 0.3f},
    {"fight", "roam", "!see && time > 5"},
    {"alive", "fainted", .event = "faint"},
    {"fainted", "before", .after = 4},
};

uint64_t golden_brains(void) {
    fw_brain *tree, *chart;
    fw_agents *agents;
    fw_stream *saved;
    fw_tree_create(&(fw_tree_desc){nodes, 7, {"see near"}}, &tree, NULL);
    fw_bindings bindings = {"see near", &(fw_behavior){"fight", .brain = tree}, 1};
    fw_chart_create(&(fw_chart_desc){states, 7, transitions, 4, bindings}, &chart, NULL);
    fw_agents_create(&(fw_agents_desc){chart, AGENTS, .seed = 4}, &agents);
    fw_random random = fw_random_seed(5);
    uint32_t percepts[AGENTS] = {0};
    uint64_t hash = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        percepts[tick % AGENTS] = fw_random_below(&random, 4);
        fw_agents_step_all(agents, percepts, 1);
        hash = fw_hash_u64(hash, fw_agents_hash(agents));
    }
    fw_stream_create(NULL, &saved);
    fw_status status = fw_agents_save(agents, saved);
    hash = fw_hash_bytes(hash, fw_stream_data(saved), fw_stream_size(saved));
    fw_stream_destroy(saved);
    fw_agents_destroy(agents);
    fw_brain_destroy(chart);
    fw_brain_destroy(tree);
    return status == FW_OK ? hash : 0;
}
