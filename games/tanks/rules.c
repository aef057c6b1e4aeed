/* The order of a tick, who enters the field when, and who has won. */
#include "common/palette.h"
#include "tanks/world.h"

enum { ENTRY_REACH = 6, BATTLE_LINE_SHARE = 3, BATTLE_REAR_SHARE = 12, DEPLOY_ROUNDS = 20 };

/* The odds of each kind of enemy. */
enum { FIRST_BASIC_SHARE = 12, OTHER_SHARE = 3 };

void tanks_add_tank(world *world, int32_t slot, tank_kind kind, fw_cell stand) {
    world->tanks[slot] = (tank){
        .health = tank_models[kind].health,
        .kind = kind,
        .stand = stand,
        .facing = is_enemy(world, slot) ? HEADING_DOWN : HEADING_UP,
        .arriving = ARRIVAL_TICKS,
        .shielded = kind == KIND_PLAYER ? RESPAWN_SHIELD_TICKS : 0,
        .born = world->now.tick,
    };
    world->now.enemies_sent += is_enemy(world, slot);
    tanks_hold_ground(world, slot, true);
}

void tanks_destroy_tank(world *world, int32_t slot) {
    tank *tank = &world->tanks[slot];
    tanks_hold_ground(world, slot, false);
    tank->health = 0;
    effects_add(&world->effects,
                (effect){EFFECT_EXPLOSION, in_cells(tank_center(tank)), 1.5f, COLOR_ORANGE});
    if (tank->kind == KIND_PLAYER) {
        world->now.lives--;
        world->now.next_respawn_tick = world->now.tick + RESPAWN_TICKS;
        effects_sound(&world->effects, SOUND_BIG_EXPLOSION);
    }
    if (is_enemy(world, slot)) {
        world->now.enemies_destroyed++;
        world->now.next_spawn_tick =
            max_int(world->now.next_spawn_tick, world->now.tick + world->handicap.spawn_ticks / 2);
    }
    if (tank->carries_bonus) {
        tanks_drop_bonus(world, nearest_stand(tank));
    }
}

/* Enters at `place`, or beside it if that is taken, so that parking there keeps nobody out. */
static bool enter_near(world *world, int32_t slot, tank_kind kind, fw_cell place) {
    for (int32_t reach = 0; reach <= ENTRY_REACH; reach++) {
        for (int32_t i = 0; i < 2 * (2 * reach + 1); i++) {
            int32_t across = i / 2 - reach;
            fw_cell stand = {place.x + across, place.y + (i % 2 ? 1 : -1) * (reach - abs(across))};
            if (tanks_can_stand(world, stand, slot) &&
                fw_grid_connected(world->stage.grid, TANK_CLASS, stand,
                                  world->stage.places.starts[0])) {
                tanks_add_tank(world, slot, kind, stand);
                return true;
            }
        }
    }
    return false;
}

/* Later stages send fewer basic tanks. */
static tank_kind draw_enemy_kind(world *world) {
    uint32_t basic_share = (uint32_t)(FIRST_BASIC_SHARE - world->stage.number);
    uint32_t roll =
        fw_random_below(&world->now.random, basic_share + OTHER_SHARE * (ENEMY_KINDS - 1));
    return roll < basic_share ? KIND_BASIC : (tank_kind)(1 + (roll - basic_share) / OTHER_SHARE);
}

static bool send_enemy(world *world, int32_t slot, fw_cell place) {
    if (world->now.enemies_sent == world->enemy_total ||
        !enter_near(world, slot, draw_enemy_kind(world), place)) {
        return false;
    }
    int32_t period = CARRIER_PERIOD * (world->tank_count - world->first_enemy) / ENEMIES_AT_ONCE;
    world->tanks[slot].carries_bonus = world->now.enemies_sent % period == 0;
    return true;
}

static void send_next_enemy(world *world) {
    const places *places = &world->stage.places;
    for (int32_t slot = world->first_enemy; slot < world->tank_count; slot++) {
        if (world->tanks[slot].health == 0 && world->now.tick >= world->now.next_spawn_tick &&
            send_enemy(world, slot,
                       places->spawns[world->now.enemies_sent % places->spawn_count])) {
            world->now.next_spawn_tick = world->now.tick + world->handicap.spawn_ticks;
        }
    }
}

/* Fills the empty slots of a battle, each side within `depth` cells of its own edge. */
static void reinforce(world *world, int32_t depth) {
    for (int32_t slot = world->player_count; slot < world->tank_count; slot++) {
        if (world->tanks[slot].health > 0) {
            continue;
        }
        fw_cell place;
        place.x = fw_random_between(&world->now.random, 0, world->stage.width - TILE);
        place.y = fw_random_between(&world->now.random, 0, depth);
        if (is_enemy(world, slot)) {
            send_enemy(world, slot, place);
        } else if (world->now.allies_in_reserve > 0) {
            place.y = world->stage.height - TILE - place.y;
            world->now.allies_in_reserve -= enter_near(world, slot, KIND_ALLY, place);
        }
    }
}

static void send_players(world *world) {
    int32_t on_field = 0;
    for (int32_t slot = 0; slot < world->player_count; slot++) {
        on_field += world->tanks[slot].health > 0;
    }
    const places *places = &world->stage.places;
    for (int32_t slot = 0; slot < world->player_count; slot++) {
        if (world->tanks[slot].health == 0 && on_field < world->now.lives &&
            world->now.tick >= world->now.next_respawn_tick) {
            on_field +=
                enter_near(world, slot, KIND_PLAYER, places->starts[slot % places->start_count]);
        }
    }
}

void tanks_deploy(world *world) {
    send_players(world);
    for (int32_t round = 0; world->stage.is_battle && round < DEPLOY_ROUNDS; round++) {
        reinforce(world, world->stage.height / BATTLE_LINE_SHARE);
    }
}

static void count_down(int32_t *ticks) {
    *ticks -= *ticks > 0;
}

static void step_tank(world *world, int32_t slot, tank_command command) {
    tank *tank = &world->tanks[slot];
    if (tank->arriving > 0) {
        tank->arriving--;
        return;
    }
    if (is_enemy(world, slot) && world->now.frozen > 0) {
        return;
    }
    count_down(&tank->turning);
    count_down(&tank->reloading);
    count_down(&tank->shielded);
    tanks_drive(world, slot, command.drive);
    if (command.fire) {
        tanks_fire(world, slot);
    }
}

static outcome judge(const world *world) {
    if (world->now.base_health == 0 || world->now.lives == 0) {
        return OUTCOME_LOSS;
    }
    return world->now.enemies_destroyed == world->enemy_total ? OUTCOME_WIN : OUTCOME_PLAYING;
}

void tanks_step_world(world *world, const tank_command *commands) {
    effects_tick(&world->effects);
    if (world->now.outcome != OUTCOME_PLAYING) {
        return;
    }
    world->now.tick++;
    for (int32_t slot = 0; slot < world->tank_count; slot++) {
        if (world->tanks[slot].health > 0) {
            step_tank(world, slot, commands[slot]);
        }
    }
    tanks_move_shots(world);
    tanks_step_bonuses(world);
    send_players(world);
    if (world->stage.is_battle) {
        reinforce(world, world->stage.height / BATTLE_REAR_SHARE);
    } else {
        send_next_enemy(world);
    }
    world->now.outcome = judge(world);
}
