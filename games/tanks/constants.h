/* Every number that shapes the play of Tanks. Times are ticks, and lengths are cells unless a
 * comment says otherwise. */
#ifndef GAMES_TANKS_CONSTANTS_H
#define GAMES_TANKS_CONSTANTS_H

#include "common/game.h"

/* Space */
enum {
    CELL = 120, /* the units of length in a cell; every tank's speed divides it */
    TILE = 2,   /* cells along a tile, a tank or the base */
    STAGE_SIDE = 26,
    SHOT_RADIUS = 20, /* in units */
};

/* Rules */
enum {
    ENEMIES_IN_ALL = 20,
    ENEMIES_AT_ONCE = 4,
    SPAWN_POINTS = 3,
    FIRST_LIVES = 3,
    BASE_HEALTH = 5,
    TURN_TICKS = 4, /* after a turn, before the tank drives off; so a tap only aims */
    ARRIVAL_TICKS = 45,
    RESPAWN_TICKS = 60,
    RESPAWN_SHIELD_TICKS = 150,
    EXPOSED_TICKS = 45, /* after a shot from the grass */
    SKID_RUN = 2,       /* a tank that has driven this far slides one more cell on ice */
    SHOTS_PER_TANK = 6,
    MATCH_TICK_LIMIT = 10 * 60 * TICKS_PER_SECOND,
};

/* Power-ups */
enum {
    CARRIER_PERIOD = 4, /* every so many enemies, one carries a power-up */
    BONUS_TICKS = 15 * TICKS_PER_SECOND,
    SHIELD_TICKS = 8 * TICKS_PER_SECOND,
    FREEZE_TICKS = 6 * TICKS_PER_SECOND,
    FORTIFY_TICKS = 15 * TICKS_PER_SECOND,
    MAX_STARS = 3,
    STAR_RELOAD = 2,     /* ticks saved by each upgrade */
    STAR_SHOT_SPEED = 4, /* units a tick gained by each */
    BONUS_SCORE = 500,
};

/* The large battle */
enum {
    BATTLE_SIDE = 250, /* tanks of each side on the field */
    BATTLE_ENEMIES = 800,
    BATTLE_ALLY_RESERVE = 550,
    BATTLE_LIVES = 15,
    BATTLE_BASE_HEALTH = 40,
};

/* What the enemy perceives. These distances are Manhattan, in tiles. */
enum {
    SIGHT_TILES = 15,
    ALLY_TILES = 5,
    ISOLATING_ALLIES = 2,
    ISOLATED_TILES = 8,
    FLANK_TILES = 2,
    WOUNDED_SHARE = 3,  /* wounded in the last third of its health */
    MEMORY_TICKS = 40,  /* a sighting or a judgement lasts this long, so that none flickers */
    DUCKING_TICKS = 30, /* and the alarm of a shot this long */
    COMMIT_TICKS = 12,  /* after a change of state, before it looks again */
    SHOT_WARNING = 14,  /* cells ahead of a shot within which a tank notices it */
};

/* How the brains drive and shoot */
enum {
    BRICK_COST = 3, /* the time to shoot through a cell of brick, in steps */
    MUD_COST = 2,
    WANDER_TICKS = 60,
    REPLAN_TICKS = 30, /* a route that has gone stale is kept at most this long */
    SEARCHES_PER_TICK = 8,
    PATIENCE_TICKS = 16, /* behind another tank, before going round */
    FIRING_RANGE = 16,
    SIEGE_RANGE = 8,
    COVER_TICKS = 15, /* a squad keeps out of the line of fire until this near to reloaded */
    FEAR_TICKS = 5 * TICKS_PER_SECOND, /* but not that of a gun which has been silent this long */
    SQUAD_SIZE = 4,
    ROLE_TICKS = 30,
    ROLE_INERTIA = 3,   /* tiles by which another tank must be better placed to take over a role */
    REACTION_TICKS = 6, /* before the autopilot notices a shot */
};

/* The classic enemy */
enum {
    CLASSIC_ROAM_TICKS = 25 * TICKS_PER_SECOND,
    CLASSIC_HUNT_TICKS = 50 * TICKS_PER_SECOND,
    CLASSIC_TURN_ODDS = 16,
    CLASSIC_BLOCKED_TURN_ODDS = 4,
    CLASSIC_FIRE_ODDS = 32,
};

typedef enum tank_kind {
    KIND_BASIC,
    KIND_FAST,
    KIND_RAPID,
    KIND_ARMOURED,
    KIND_PLAYER,
    KIND_ALLY,
    KIND_COUNT,
    ENEMY_KINDS = KIND_PLAYER,
} tank_kind;

typedef struct tank_model {
    int32_t health, speed, shot_speed, reload, score; /* speeds in units a tick */
} tank_model;

static const tank_model tank_models[KIND_COUNT] = {
    [KIND_BASIC] = {.health = 3, .speed = 8, .shot_speed = 30, .reload = 120, .score = 100},
    [KIND_FAST] = {.health = 2, .speed = 12, .shot_speed = 30, .reload = 120, .score = 200},
    [KIND_RAPID] = {.health = 3, .speed = 8, .shot_speed = 44, .reload = 80, .score = 300},
    [KIND_ARMOURED] = {.health = 5, .speed = 6, .shot_speed = 30, .reload = 120, .score = 400},
    [KIND_PLAYER] = {.health = 3, .speed = 12, .shot_speed = 48, .reload = 18},
    [KIND_ALLY] = {.health = 3, .speed = 8, .shot_speed = 36, .reload = 95},
};

/* What a difficulty changes, alike for every enemy AI. */
typedef struct handicap {
    int32_t reload_percent, shot_speed_percent, spawn_ticks;
} handicap;

static const handicap handicaps[] = {
    [DIFFICULTY_EASY] = {.reload_percent = 200, .shot_speed_percent = 75, .spawn_ticks = 240},
    [DIFFICULTY_NORMAL] = {.reload_percent = 100, .shot_speed_percent = 100, .spawn_ticks = 150},
    [DIFFICULTY_HARD] = {.reload_percent = 70, .shot_speed_percent = 120, .spawn_ticks = 90},
};

#endif
