/* The order of thinking in a tick: perceive, change state, act. */
#include "tanks/minds.h"

#include "foewit/hash.h"

/* With more tanks than this they take turns to look around, so the work grows in step with them. */
enum { TANKS_SENSING_AT_ONCE = 128 };

enum { SEARCH_STRIDE = 131 };

const char *const tanks_state_names[] = {"patrol", "chase",    "attack_base",
                                         "evade",  "surround", NULL};

static fw_status create_tools(minds *minds) {
    const stage *stage = &minds->world->stage;
    fw_field_desc field = {.grid = stage->grid};
    size_t count = (size_t)minds->world->tank_count;
    minds->each = calloc(count, sizeof(mind));
    minds->commands = calloc(count, sizeof(tank_command));
    bool made = minds->each && minds->commands && tanks_create_leads(&minds->leads) == FW_OK &&
                fw_search_create(&(fw_search_desc){.grid = stage->grid}, &minds->search) == FW_OK &&
                fw_squad_create(NULL, &minds->squad) == FW_OK &&
                fw_field_create(&field, &minds->siege_field) == FW_OK &&
                fw_field_create(&field, &minds->near_field) == FW_OK &&
                tanks_build_siege_field(stage, minds->siege_field) == FW_OK;
    return made ? FW_OK : FW_OUT_OF_MEMORY;
}

fw_status tanks_create_minds(const world *world, const match_setup *setup, minds *minds,
                             fw_error *error) {
    minds->world = world;
    minds->ai = (enemy_ai)setup->enemy;
    minds->shared.random = fw_random_seed(~setup->seed);
    if (create_tools(minds) != FW_OK) {
        return explained(FW_OUT_OF_MEMORY, NULL, error);
    }
    return tanks_load_brain(minds, error);
}

void tanks_destroy_minds(minds *minds) {
    fw_agents_destroy(minds->agents);
    fw_brain_destroy(minds->brain);
    fw_field_destroy(minds->near_field);
    fw_field_destroy(minds->siege_field);
    fw_squad_destroy(minds->squad);
    fw_search_destroy(minds->search);
    fw_learner_destroy(minds->leads);
    free(minds->commands);
    free(minds->each);
}

static size_t minds_size(const minds *minds) {
    return (size_t)minds->world->tank_count * sizeof(mind);
}

uint64_t tanks_hash_minds(const minds *minds, uint64_t hash) {
    hash = fw_hash_bytes(hash, minds->each, minds_size(minds));
    hash = fw_hash_bytes(hash, &minds->shared, sizeof minds->shared);
    hash = fw_hash_u64(hash, fw_learner_hash(minds->leads));
    return minds->agents ? fw_hash_u64(hash, fw_agents_hash(minds->agents)) : hash;
}

fw_status tanks_snapshot_minds(const minds *minds, fw_stream *stream) {
    fw_stream_write(stream, minds->each, minds_size(minds));
    fw_stream_write(stream, &minds->shared, sizeof minds->shared);
    fw_status status = fw_learner_snapshot(minds->leads, stream);
    return status == FW_OK && minds->agents ? fw_agents_snapshot(minds->agents, stream) : status;
}

fw_status tanks_restore_minds(minds *minds, fw_stream *stream) {
    fw_stream_read(stream, minds->each, minds_size(minds));
    fw_stream_read(stream, &minds->shared, sizeof minds->shared);
    fw_status status = fw_learner_restore(minds->leads, stream);
    return status == FW_OK && minds->agents ? fw_agents_restore(minds->agents, stream) : status;
}

/* A new tank in a slot gets a new mind. */
static void wake(minds *minds, int32_t slot) {
    const world *world = minds->world;
    minds->each[slot] = (mind){.born = world->tanks[slot].born + 1,
                               .state_since = world->now.tick,
                               .role = ROLE_REST,
                               .senses = {.foe = NOBODY, .last_seen = world->tanks[slot].stand},
                               .quarry = NOBODY};
    if (minds->agents && is_enemy(world, slot)) {
        fw_agents_start(minds->agents, slot - world->first_enemy);
    }
}

static void perceive(minds *minds) {
    const world *world = minds->world;
    int32_t period = 1 + world->tank_count / TANKS_SENSING_AT_ONCE;
    bool seen[MAX_PLAYERS] = {false};
    for (int32_t slot = 0; slot < world->tank_count; slot++) {
        const tank *tank = &world->tanks[slot];
        const senses *senses = &minds->each[slot].senses;
        if (tank->health > 0 && minds->each[slot].born != tank->born + 1) {
            wake(minds, slot);
        }
        if (!is_active(tank) || !is_enemy(world, slot)) {
            continue;
        }
        if (period == 1 || (slot + world->now.tick) % period == 0) {
            tanks_sense(minds, slot);
        }
        if (senses->sees_foe && senses->foe < world->player_count) {
            seen[senses->foe] = true;
        }
    }
    for (int32_t slot = 0; works_as_squad(minds) && slot < world->player_count; slot++) {
        tanks_watch(minds->leads, &minds->shared.trails[slot], tank_center(&world->tanks[slot]),
                    seen[slot], world->now.tick);
    }
}

static void command_enemy(minds *minds, int32_t slot) {
    mind *mind = &minds->each[slot];
    if (minds->agents) {
        fw_agents_step(minds->agents, slot - minds->world->first_enemy, mind->senses.percepts, 1);
    } else {
        minds->commands[slot] = tanks_act_classic(minds, slot);
    }
    minds->shared.state_ticks[mind->state]++;
}

void tanks_think(minds *minds) {
    const world *world = minds->world;
    perceive(minds);
    if (works_as_squad(minds)) {
        tanks_assign_roles(minds);
    }
    minds->searches_left = SEARCHES_PER_TICK;
    /* A different tank goes first each tick, so that none is starved of searches. */
    int32_t slot = world->now.tick % world->tank_count * SEARCH_STRIDE % world->tank_count;
    for (int32_t i = 0; i < world->tank_count; i++) {
        slot = slot + 1 == world->tank_count ? 0 : slot + 1;
        minds->commands[slot] = no_command;
        if (!is_active(&world->tanks[slot])) {
            continue;
        }
        if (!is_enemy(world, slot)) {
            minds->commands[slot] = tanks_autopilot(minds, slot);
        } else if (world->now.frozen == 0) {
            command_enemy(minds, slot);
        }
    }
}
