/* The state of a game of Invaders, the commands that drive it, and its rules. */
#ifndef GAMES_INVADERS_WORLD_H
#define GAMES_INVADERS_WORLD_H

#include "common/effects.h"
#include "common/game.h"
#include "foewit/dodge.h"
#include "invaders/levels.h"

typedef enum stage {
    STAGE_WAVE,
    STAGE_BOSS,
    STAGE_PRACTICE,
} stage;

typedef struct alien {
    fw_vec2 at, velocity;
    int32_t kind;
    int32_t health; /* 0 for an empty slot */
    int32_t reload, flash, diving;
} alien;

typedef struct boss {
    fw_vec2 at, velocity;
    int32_t health, full_health, flash;
    int32_t guns[BOSS_GUNS]; /* the pattern that each plays, from 1, or 0 for none */
} boss;

/* Every field takes four bytes, so there is no padding and it is hashed as it lies. */
typedef struct scene {
    int32_t tick, outcome, score, lives;
    int32_t stage, wave;
    int32_t stage_tick; /* negative while the banner shows and nothing attacks */
    float difficulty;

    fw_vec2 ship, ship_moved;
    int32_t ship_reload, safe_ticks;

    fw_vec2 formation, formation_moved; /* its first slot */
    float sweep;                        /* 1 to the right, or -1 */
    int32_t aliens_left, aliens_at_first;
    alien aliens[MAX_ALIENS];      /* by slot */
    int32_t blocks[SHIELD_BLOCKS]; /* the strength left in each */
    boss boss;
} scene;

typedef struct world {
    scene now;
    fw_emitter_id gun_emitters[BOSS_GUNS];
    effects effects;
    fw_bullets *bullets; /* the enemy's */
    fw_bullets *shots;   /* the ship's */

    /* These stay as they were made. */
    const level_plan *level; /* NULL in practice */
    difficulty setting;
    fw_pattern *patterns[MAX_PATTERNS];
    phrase pattern_name; /* in practice */
} world;

typedef struct ship_command {
    fw_ship_move move;
    bool fire;
} ship_command;

typedef struct alien_command {
    fw_vec2 velocity;
    bool fire, dive;
} alien_command;

typedef struct boss_command {
    fw_vec2 velocity;
    int32_t guns[BOSS_GUNS];
} boss_command;

typedef struct commands {
    ship_command ship;
    alien_command aliens[MAX_ALIENS];
    boss_command boss;
} commands;

/* Call invaders_destroy_world afterwards, even after a failure. */
fw_status invaders_create_world(world *world, const match_setup *setup, fw_error *error);
void invaders_destroy_world(world *world);
void invaders_begin_wave(world *world, int32_t wave);
void invaders_begin_boss(world *world);

void invaders_step_world(world *world, const commands *commands);

/* The part of a step that settles what hit what. */
void invaders_resolve_hits(world *world);

const char *invaders_check_world(const world *world);

/* $rank, for the boss or the practice pattern. */
double invaders_rank(const world *world);

fw_ship invaders_ship(const world *world);
fw_vec2 invaders_slot(const scene *now, int32_t slot);
fw_rect invaders_block(int32_t block);
fw_vec2 invaders_gun(const boss *boss, int32_t gun);

/* The divers, as if they were bullets. One that has turned for home does no harm. */
typedef struct rammers {
    float x[MAX_ALIENS], y[MAX_ALIENS], vx[MAX_ALIENS], vy[MAX_ALIENS], radius[MAX_ALIENS];
    int32_t slots[MAX_ALIENS];
} rammers;

/* The arrays point into `room`. */
fw_bullet_arrays invaders_rammers(const scene *now, rammers *room);

#endif
