/* A guard with a state machine: it patrols, chases what it sees, and searches when it loses it. */
#include <foewit/chart.h>
#include <stdio.h>

enum { SEE = 1 }; /* the percept bits, in the order of their names below */

/* A behaviour gets the agents that are in its state. Here each agent is just a position. */
static void walk(void *positions, const fw_call *call) {
    for (int i = 0; i < call->count; i++) {
        ((int *)positions)[call->agents[i]] += 1;
    }
}

static void run(void *positions, const fw_call *call) {
    for (int i = 0; i < call->count; i++) {
        ((int *)positions)[call->agents[i]] += 3;
    }
}

static const fw_behavior behaviors[] = {{"patrol", walk}, {"chase", run}};
static const fw_state states[] = {{"patrol"}, {"chase"}, {"search"}};
static const fw_transition transitions[] = {
    {"patrol", "chase", "see"},
    {"chase", "search", "!see"},
    {"search", "chase", "see"},
    {"search", "patrol", .after = 3},
};

int main(void) {
    fw_brain *brain; /* one definition serves any number of guards */
    fw_error error;
    fw_chart_desc chart = {states, 3, transitions, 4, {"see", behaviors, 2}};
    if (fw_chart_create(&chart, &brain, &error) != FW_OK) {
        puts(error.message);
        return 1;
    }
    int positions[1] = {0};
    fw_agents *guards;
    fw_agents_create(&(fw_agents_desc){.brain = brain, .count = 1, .user = positions}, &guards);

    for (int tick = 0; tick < 10; tick++) {
        fw_agents_step(guards, 0, tick == 2 || tick == 3 ? SEE : 0, 1);
        fw_change change;
        fw_agents_last_change(guards, 0, &change);
        const char *state = fw_brain_part(brain, fw_agents_leaf(guards, 0))->name;
        printf("tick %d: at %2d in %-6s  %s\n", tick, positions[0], state,
               fw_agents_time(guards, 0) == 0 ? change.why : "");
    }
    fw_agents_destroy(guards);
    fw_brain_destroy(brain);
    return 0;
}
