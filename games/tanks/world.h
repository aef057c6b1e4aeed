/* The rules of Tanks: a world and one command a tank give the next world. */
#ifndef GAMES_TANKS_WORLD_H
#define GAMES_TANKS_WORLD_H

#include "common/effects.h"
#include "foewit/random.h"
#include "tanks/stage.h"

/* All that a person, the autopilot or an enemy can ask of a tank in one tick. */
typedef struct tank_command {
    heading drive; /* turns the tank, or drives it if it faces that way already */
    bool fire;
} tank_command;

static const tank_command no_command = {.drive = NO_HEADING};

/* The structs that a hash covers hold only 32-bit numbers, and so have no padding. */

/* A tank drives from cell to cell, and holds the ground at both ends of a step. */
typedef struct tank {
    int32_t health; /* 0 while the slot is empty */
    tank_kind kind;
    fw_cell stand;
    heading facing;
    int32_t progress, speed; /* of the step from `stand`, in units; the speed is 0 at rest */
    int32_t run;             /* cells driven since it last turned or stopped */
    int32_t turning, reloading, arriving, shielded; /* ticks left */
    int32_t stars, carries_bonus;
    int32_t born, hit_at, fired_at; /* ticks */
} tank;

typedef struct shot {
    fw_cell at; /* in units */
    heading toward;
    int32_t speed; /* 0 once it has ended */
    int32_t shooter, age;
} shot;

typedef enum bonus_kind {
    BONUS_SHIELD,
    BONUS_FREEZE,
    BONUS_FORTIFY,
    BONUS_UPGRADE,
    BONUS_BOMB,
    BONUS_LIFE,
    BONUS_KINDS
} bonus_kind;

typedef struct bonus {
    bonus_kind kind;
    fw_cell stand;
    int32_t ticks_left;
} bonus;

typedef struct tally {
    fw_random random;
    outcome outcome;
    int32_t tick, score, base_health, base_hit_at;
    int32_t lives; /* the players' tanks, with those on the field */
    int32_t enemies_sent, enemies_destroyed, allies_in_reserve;
    int32_t next_spawn_tick, next_respawn_tick;
    int32_t frozen, fortified; /* ticks left */
    int32_t shot_count;
    int32_t enemy_shots, enemy_hits;
    bonus bonus;
} tally;

/* Slots run: the players, their allies, then the enemies. */
typedef struct world {
    stage stage;
    handicap handicap;
    int32_t player_count, first_enemy, tank_count, enemy_total;

    tally now;
    tank *tanks;
    shot *shots;
    uint16_t *holders; /* by cell: the slot that holds it, plus 1 */
    effects effects;
} world;

/* ---- world.c ---- */

/* After a failure, too, call tanks_destroy_world. */
fw_status tanks_create_world(const match_setup *setup, world *world, fw_error *error);
void tanks_destroy_world(world *world);
uint64_t tanks_hash_world(const world *world);
fw_status tanks_snapshot_world(const world *world, fw_stream *stream);
fw_status tanks_restore_world(world *world, fw_stream *stream);
const char *tanks_check_world(const world *world);

/* ---- rules.c ---- */

void tanks_step_world(world *world, const tank_command *commands);
void tanks_deploy(world *world);

/* Puts a new tank into a slot, on ground that the caller knows to be free. */
void tanks_add_tank(world *world, int32_t slot, tank_kind kind, fw_cell stand);
void tanks_destroy_tank(world *world, int32_t slot);

/* ---- driving.c ---- */

/* The slot of the tank that holds a cell, or NOBODY. */
int32_t tanks_holder(const world *world, fw_cell cell);

/* Whether a tank other than `slot` holds any of the ground at `stand`. */
bool tanks_is_taken(const world *world, fw_cell stand, int32_t slot);
bool tanks_can_stand(const world *world, fw_cell stand, int32_t slot);
void tanks_hold_ground(world *world, int32_t slot, bool holds);
void tanks_drive(world *world, int32_t slot, heading toward);

/* Grass hides a tank that is wholly in it, until it fires. */
bool tanks_is_hidden(const world *world, int32_t slot);

/* It does not hide one that the watcher is touching. */
bool tanks_is_hidden_from(const world *world, int32_t slot, int32_t watcher);

/* ---- shots.c ---- */

int32_t tanks_shot_speed(const world *world, int32_t slot);
void tanks_fire(world *world, int32_t slot);
void tanks_move_shots(world *world);

/* The left (0) or right (1) of the two cells between which a shot flies. */
fw_cell tanks_shot_cell(const shot *shot, int32_t side);

/* ---- bonuses.c ---- */

void tanks_drop_bonus(world *world, fw_cell stand);
void tanks_step_bonuses(world *world);

static inline bool are_touching(fw_cell stand, fw_cell other) {
    return manhattan(stand, other) <= TILE + 1;
}

static inline bool is_enemy(const world *world, int32_t slot) {
    return slot >= world->first_enemy;
}

/* On the field, and past the sparkle in which it arrives. */
static inline bool is_active(const tank *tank) {
    return tank->health > 0 && tank->arriving == 0;
}

/* A tick counts the reload down before it fires. */
static inline bool is_loaded(const tank *tank) {
    return tank->reloading <= 1;
}

static inline bool is_wounded(const tank *tank) {
    return tank->health <= max_int(1, tank_models[tank->kind].health / WOUNDED_SHARE);
}

/* In units. */
static inline fw_cell tank_center(const tank *tank) {
    return stepped(center_of(tank->stand), tank->facing, tank->progress);
}

static inline fw_cell nearest_stand(const tank *tank) {
    return stepped(tank->stand, tank->facing, tank->progress > CELL / 2);
}

#endif
