#include "tanks/world.h"

#include "foewit/hash.h"

fw_status tanks_create_world(const match_setup *setup, world *world, fw_error *error) {
    fw_status status = tanks_load_stage(setup, &world->stage, error);
    if (status != FW_OK) {
        return status;
    }
    bool battle = world->stage.is_battle;
    world->handicap = handicaps[setup->difficulty];
    world->player_count = setup->two_players ? MAX_PLAYERS : 1;
    world->first_enemy = battle ? BATTLE_SIDE : world->player_count;
    world->tank_count = world->first_enemy + (battle ? BATTLE_SIDE : ENEMIES_AT_ONCE);
    world->enemy_total = battle ? BATTLE_ENEMIES : ENEMIES_IN_ALL;
    int32_t first_lives = battle ? BATTLE_LIVES : FIRST_LIVES;
    world->now = (tally){
        .random = fw_random_seed(setup->seed),
        .score = setup->score,
        .lives = setup->lives > 0 ? setup->lives : first_lives * world->player_count,
        .base_health = battle ? BATTLE_BASE_HEALTH : BASE_HEALTH,
        .allies_in_reserve = battle ? BATTLE_ALLY_RESERVE + BATTLE_SIDE : 0,
    };
    size_t count = (size_t)world->tank_count;
    world->tanks = calloc(count, sizeof(tank));
    world->shots = calloc(count * SHOTS_PER_TANK, sizeof(shot));
    world->holders =
        calloc((size_t)world->stage.width * (size_t)world->stage.height, sizeof(uint16_t));
    if (!world->tanks || !world->shots || !world->holders) {
        return explained(FW_OUT_OF_MEMORY, NULL, error);
    }
    tanks_deploy(world);
    return FW_OK;
}

void tanks_destroy_world(world *world) {
    fw_grid_destroy(world->stage.grid);
    free(world->tanks);
    free(world->shots);
    free(world->holders);
}

uint64_t tanks_hash_world(const world *world) {
    uint64_t hash = fw_hash_bytes(fw_grid_hash(world->stage.grid), &world->now, sizeof(tally));
    hash = fw_hash_bytes(hash, world->tanks, (size_t)world->tank_count * sizeof(tank));
    return fw_hash_bytes(hash, world->shots, (size_t)world->now.shot_count * sizeof(shot));
}

fw_status tanks_snapshot_world(const world *world, fw_stream *stream) {
    fw_stream_write(stream, &world->now, sizeof(tally));
    fw_stream_write(stream, world->tanks, (size_t)world->tank_count * sizeof(tank));
    fw_stream_write(stream, world->shots, (size_t)world->now.shot_count * sizeof(shot));
    fw_stream_write(stream, &world->effects, sizeof(effects));
    return fw_grid_snapshot(world->stage.grid, stream);
}

static void hold_all_ground(world *world, bool holds) {
    for (int32_t slot = 0; slot < world->tank_count; slot++) {
        if (world->tanks[slot].health > 0) {
            tanks_hold_ground(world, slot, holds);
        }
    }
}

fw_status tanks_restore_world(world *world, fw_stream *stream) {
    hold_all_ground(world, false);
    fw_stream_read(stream, &world->now, sizeof(tally));
    fw_stream_read(stream, world->tanks, (size_t)world->tank_count * sizeof(tank));
    fw_stream_read(stream, world->shots, (size_t)world->now.shot_count * sizeof(shot));
    fw_stream_read(stream, &world->effects, sizeof(effects));
    hold_all_ground(world, true);
    return fw_grid_restore(world->stage.grid, stream);
}

static const char *check_tank(const world *world, int32_t slot) {
    const tank *tank = &world->tanks[slot];
    fw_cell next = stepped(tank->stand, tank->facing, tank->speed > 0);
    if (tank->health > tank_models[tank->kind].health) {
        return "a tank has more than its full health";
    }
    if (!tanks_ground_is_clear(world->stage.grid, tank->stand) ||
        !tanks_ground_is_clear(world->stage.grid, next)) {
        return "a tank is inside a wall or a river";
    }
    for (int32_t corner = 0; corner < TILE * TILE; corner++) {
        if (tanks_holder(world, corner_of(tank->stand, corner)) != slot ||
            tanks_holder(world, corner_of(next, corner)) != slot) {
            return "two tanks overlap";
        }
    }
    return NULL;
}

const char *tanks_check_world(const world *world) {
    int32_t enemies = 0;
    for (int32_t slot = 0; slot < world->tank_count; slot++) {
        const char *fault = world->tanks[slot].health > 0 ? check_tank(world, slot) : NULL;
        if (fault) {
            return fault;
        }
        enemies += world->tanks[slot].health > 0 && is_enemy(world, slot);
    }
    if (enemies != world->now.enemies_sent - world->now.enemies_destroyed) {
        return "an enemy is unaccounted for";
    }
    return world->now.lives < 0 || world->now.base_health < 0 ? "a count fell below zero" : NULL;
}
