/* Every number that shapes the game, in pixels and ticks. The hero moves by fw_gait_default. */
#ifndef GAMES_PLATFORMER_CONSTANTS_H
#define GAMES_PLATFORMER_CONSTANTS_H

#include "common/game.h"
#include "foewit/platform.h"

enum {
    TILE = 32,
    SUBTILE = TILE * FW_SUBPIXELS,

    HERO_WIDTH = 24,
    HERO_HEIGHT = 32,
    GROWN_HEIGHT = 64,
    SAFE_TICKS = 2 * TICKS_PER_SECOND, /* after a hit */
    STAR_TICKS = 10 * TICKS_PER_SECOND,
    DEATH_TICKS = 80,
    WARP_TICKS = 40, /* half going in, and half coming out */
    MAX_FIREBALLS = 2,
    COINS_FOR_A_LIFE = 100,

    NOTICE_ACROSS = 150, /* a patrol starts to chase */
    NOTICE_UPRIGHT = 64,
    FORGET_DISTANCE = 225,
    HUNTER_HEIGHT = 30,
    HUNTER_NOTICE = 11 * TILE,
    HUNTER_FORGET = 15 * TILE,
    HUNTER_RANGE = 20, /* columns that its search covers on each side */
    HUNTER_RETARGET_TICKS = 20,
    LEDGE_PROBE = 3,
    FLYER_BEAT = 3 * TILE, /* how far it strays from home */
    KICK_GRACE_TICKS = 14, /* a shell and the hero ignore each other after they meet */
    DYING_TICKS = TICKS_PER_SECOND / 2,
    PLANT_CYCLE = 220,
    PLANT_HEIGHT = 40,
    PLANT_SHYNESS = 52, /* it stays in while the hero is this near */
    CANNON_RELOAD = 200,
    CANNON_SHYNESS = 2 * TILE,
    BOSS_HEALTH = 18,
    BOSS_NOTICE = 9 * TILE,
    BOSS_SPIT_TICKS = 32,
    BOSS_GUARD_TICKS = 240, /* after a stomp, others glance off for this long */
    STOMP_DAMAGE = 3,

    LIFT_PAUSE = 30,
    LIFT_TRAVEL = 8, /* tiles at most, unless a Tiled object says otherwise */
    RISER_TRAVEL = 5,
    GOAL_HEIGHT = 6, /* tiles */

    SCORE_COIN = 100,
    SCORE_BRICK = 50,
    SCORE_ENEMY = 200,
    SCORE_POWER_UP = 1000,
    SCORE_GOAL = 2000,
    SCORE_BOSS = 5000,

    /* Columns from the middle of the screen. */
    SCREEN_COLUMNS = 14,
    WAKE_COLUMNS = 16,
    SLEEP_COLUMNS = 20,

    MAX_ACTORS = 128, /* awake at once */
    MAX_LIFTS = 256,
    MAX_WARPS = 64,
    MAX_LEVEL_COLUMNS = 8192,
    MAX_LEVEL_ROWS = 256,
    MAX_LEVEL_CELLS = 1 << 17,
    TICK_LIMIT = 300 * TICKS_PER_SECOND,
};

#define PATROL_SPEED 1.0f
#define CHASE_SPEED 2.5f
#define SLIDE_SPEED 5.0f
#define HUNTER_SPEED 4.0f
#define BOSS_SPEED 1.5f
#define BOSS_CHARGE_SPEED 4.0f
#define FLYER_CLIMB 0.8f
#define MUSHROOM_SPEED 1.0f
#define STAR_SPEED 2.0f
#define STAR_START (-5.0f)
#define STAR_BOUNCE (-9.0f)
#define FIREBALL_SPEED 9.0f
#define FIREBALL_BOUNCE (-5.0f)
#define CANNONBALL_SPEED 3.0f
#define EMBER_SPEED 4.0f
#define DYING_POP (-5.0f)
#define STOMP_BOUNCE 0.5f /* of a jump */
#define LIFT_SPEED 1.5f
#define CRUSHER_SPEED 2.0f

#endif
