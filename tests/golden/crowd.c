#include "golden.h"

#include "foewit/crowd.h"
#include "foewit/hash.h"
#include "foewit/random.h"

enum { SIDE = 40, AGENTS = 120, GROUPS = 3 };

static fw_cell any_cell(fw_random *random) {
    int32_t x = fw_random_between(random, 0, SIDE - 1);
    return (fw_cell){x, fw_random_between(random, 0, SIDE - 1)};
}

uint64_t golden_crowd(void) {
    fw_random random = fw_random_seed(1);
    const fw_movement classes[] = {{.size = 1}, {.size = 2}};
    fw_grid *grid;
    fw_crowd *crowd;
    fw_grid_create(&(fw_grid_desc){SIDE, SIDE, .classes = classes, .class_count = 2}, &grid);
    fw_crowd_create(&(fw_crowd_desc){grid, AGENTS, GROUPS, .field_budget = 700, .seed = 1}, &crowd);
    fw_crowd_id ids[AGENTS] = {0};
    uint64_t hash = 0;
    for (int32_t tick = 0; tick < 600; tick++) {
        fw_crowd_id *id = &ids[tick % AGENTS];
        fw_crowd_agent agent = {any_cell(&random), tick % 5 == 0, .group = tick % GROUPS};
        agent.speed = 0.2f + fw_random_float(&random);
        fw_crowd_remove(crowd, *id);
        fw_crowd_add(crowd, &agent, id);
        fw_grid_set(grid, any_cell(&random), tick % 4);
        if (tick % 20 == 0) {
            fw_crowd_set_goal(crowd, tick % GROUPS, &(fw_crowd_goal){any_cell(&random), 1});
        }
        fw_crowd_step(crowd);
        fw_crowd_state state;
        fw_crowd_get(crowd, &ids[(tick + AGENTS / 2) % AGENTS], 1, &state);
        hash = fw_hash_float(fw_hash_u64(hash, fw_crowd_hash(crowd)), state.center.x);
    }
    fw_crowd_destroy(crowd);
    fw_grid_destroy(grid);
    return hash;
}
