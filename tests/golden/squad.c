#include "golden.h"

#include "foewit/hash.h"
#include "foewit/learn.h"
#include "foewit/random.h"
#include "foewit/squad.h"

enum { SIDE = 24, MEMBERS = 5, ROLES = 3 };

static uint64_t learn(fw_random *random) {
    fw_learner *learner;
    fw_learner_create(&(fw_learner_desc){SIDE, ROLES, 0.3f, 0.9f, 0.2f, .seed = 1}, &learner);
    fw_experience step = {0};
    for (int i = 0; i < 20000; i++) {
        step.state = step.next_state;
        fw_learner_choose(learner, &step.state, 1, &step.action);
        step.next_state = (step.state + step.action) % SIDE;
        step.reward = fw_random_float(random) * (float)step.next_state;
        fw_learner_update(learner, &step, 1);
    }
    uint64_t hash = fw_learner_hash(learner);
    fw_learner_destroy(learner);
    return hash;
}

uint64_t golden_squad(void) {
    fw_random random = fw_random_seed(1);
    uint64_t hash = learn(&random);
    fw_grid *grid;
    fw_squad *squad;
    fw_grid_create(&(fw_grid_desc){.width = SIDE, .height = SIDE}, &grid);
    fw_squad_create(NULL, &squad);
    fw_cell cells[MEMBERS + 1];
    float costs[MEMBERS * ROLES];
    int32_t roles[MEMBERS] = {0};
    fw_flank flanks[MEMBERS] = {0};
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < MEMBERS * ROLES; i++) {
            costs[i] = fw_random_float(&random);
            cells[i % (MEMBERS + 1)].x = fw_random_between(&random, 0, SIDE - 1);
            cells[i % (MEMBERS + 1)].y = fw_random_between(&random, 0, SIDE - 1);
        }
        fw_grid_set(grid, cells[MEMBERS], FW_BLOCKED);
        fw_squad_assign(squad, &(fw_role_query){MEMBERS, ROLES, costs, (int32_t[]){1, 1, 2}, 0.2f},
                        roles);
        fw_squad_flank(squad,
                       &(fw_flank_query){grid, 0, cells[MEMBERS], cells, MEMBERS, 4, .inertia = 2},
                       flanks);
        hash = fw_hash_bytes(fw_hash_bytes(hash, roles, sizeof roles), flanks, sizeof flanks);
    }
    fw_squad_destroy(squad);
    fw_grid_destroy(grid);
    return hash;
}
