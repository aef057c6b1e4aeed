/* Binds the chart or the tree in content/tanks to the game. */
#include "common/brain_file.h"
#include "tanks/minds.h"

const char *const *tanks_brain_files(const minds *minds) {
    static const char *const chart[] = {"tanks/enemy.scxml", NULL};
    static const char *const tree[] = {"tanks/enemy-tree.xml", NULL};
    return minds->ai == AI_CLASSIC ? NULL : minds->ai == AI_TREE ? tree : chart;
}

static mind *mind_of(void *user, int32_t agent) {
    minds *minds = user;
    return &minds->each[minds->world->first_enemy + agent];
}

/* The five states are the first behaviours, so one function serves them all. */
static void update_state(void *user, const fw_call *call) {
    minds *minds = user;
    for (int32_t i = 0; i < call->count; i++) {
        int32_t slot = minds->world->first_enemy + call->agents[i];
        mind *mind = &minds->each[slot];
        if (mind->state != (enemy_state)call->behavior) {
            mind->state = (enemy_state)call->behavior;
            mind->state_since = minds->world->now.tick;
            mind->senses.committed_until = mind->state_since + COMMIT_TICKS;
            mind->flank = (fw_flank){0};
            mind->flank_until = 0;
        }
        minds->commands[slot] = tanks_act(minds, slot);
    }
}

static double query_distance(void *user, const fw_call *call) {
    return mind_of(user, call->agents[0])->senses.distance;
}

static double query_allies(void *user, const fw_call *call) {
    return mind_of(user, call->agents[0])->senses.allies;
}

static const fw_behavior behaviors[] = {
    [STATE_PATROL] = {"patrol", update_state},
    [STATE_CHASE] = {"chase", update_state},
    [STATE_ATTACK_BASE] = {"attack_base", update_state},
    [STATE_EVADE] = {"evade", update_state},
    [STATE_SURROUND] = {"surround", update_state},
    {"distance", .query = query_distance},
    {"allies", .query = query_allies},
};

static const fw_bindings bindings = {
    .percepts = "visible shot wounded isolated",
    .behaviors = behaviors,
    .behavior_count = COUNT_OF(behaviors),
    .ticks_per_second = TICKS_PER_SECOND,
};

fw_status tanks_load_brain(minds *minds, fw_error *error) {
    if (minds->ai == AI_CLASSIC) {
        return FW_OK;
    }
    fw_agents_desc desc = {.count = minds->world->tank_count - minds->world->first_enemy,
                           .user = minds,
                           .seed = minds->shared.random.state};
    return brain_file_run(tanks_brain_files(minds)[0], &bindings, desc, &minds->brain,
                          &minds->agents, error);
}
