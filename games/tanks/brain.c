/* Binds the chart or the tree in content/tanks to the game. */
#include "common/content.h"
#include "foewit/formats/scxml.h"
#include "foewit/formats/tree_xml.h"
#include "tanks/minds.h"

const char *const tanks_brain_files[] = {"tanks/enemy.scxml", "tanks/enemy-tree.xml", NULL};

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

static fw_status start_running(minds *minds, const fw_brain *brain) {
    if (minds->agents) {
        return fw_agents_reload(minds->agents, brain);
    }
    const world *world = minds->world;
    return fw_agents_create(&(fw_agents_desc){.brain = brain,
                                              .count = world->tank_count - world->first_enemy,
                                              .user = minds,
                                              .seed = minds->shared.random.state},
                            &minds->agents);
}

fw_status tanks_load_brain(minds *minds, fw_error *error) {
    if (minds->ai == AI_CLASSIC) {
        return FW_OK;
    }
    content_file file;
    fw_brain *brain;
    bool is_tree = minds->ai == AI_TREE;
    const fw_source *source = content_open(&file, "%s", tanks_brain_files[is_tree]);
    fw_status status = is_tree ? fw_tree_xml_load(source, &bindings, &brain, error)
                               : fw_scxml_load(source, &bindings, &brain, error);
    if (status != FW_OK) {
        return status;
    }
    status = start_running(minds, brain);
    if (status != FW_OK) {
        fw_brain_destroy(brain);
        return fw_error_set(error, status, file.name, 0, "%s", fw_status_name(status));
    }
    fw_brain_destroy(minds->brain);
    minds->brain = brain;
    return FW_OK;
}
