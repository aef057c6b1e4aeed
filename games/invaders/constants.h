/* The numbers of Invaders. Lengths are pixels of the field, and times are ticks. */
#ifndef GAMES_INVADERS_CONSTANTS_H
#define GAMES_INVADERS_CONSTANTS_H

enum {
    FIELD_WIDTH = 800,
    FIELD_HEIGHT = 600,
    FIELD_MARGIN = 32, /* bullets are removed this far outside */
    BULLET_RADIUS = 4,
    MAX_BULLETS = 1024,

    SHIP_WIDTH = 22, /* of the round hull that can be hit; the wings cannot */
    SHIP_RADIUS = SHIP_WIDTH / 2,
    SHIP_SPEED = 5,
    SHIP_LINE = 562,
    SHIP_EDGE = 20, /* how near the side it can go */
    SHIP_RELOAD = 16,
    SHIP_SAFE_TICKS = 100,
    STARTING_LIVES = 3,
    MAX_LIVES = 6,
    SHOT_SPEED = 11,
    SHOT_RADIUS = 3,
    MAX_SHOTS = 32,

    FORMATION_COLUMNS = 11,
    FORMATION_ROWS = 5,
    MAX_ALIENS = FORMATION_COLUMNS * FORMATION_ROWS,
    SLOT_WIDTH = 52,
    SLOT_HEIGHT = 42,
    FORMATION_TOP = 70,
    FORMATION_EDGE = 30,
    FORMATION_DROP = 14,
    INVASION_LINE = 520, /* the game is lost when the formation reaches it */

    ALIEN_WIDTH = 34,
    ALIEN_HEIGHT = 26,
    ALIEN_RADIUS = 13, /* when it rams the ship */
    ALIEN_SPEED = 3,
    ALIEN_RELOAD = 30,    /* divided by the difficulty */
    PLAIN_SHOT_SPEED = 3, /* times the difficulty */
    PATROL_TICKS = 30,    /* before it may aim */
    AIMING_TICKS = 20,    /* before it may shoot */
    AIMING_GIVE_UP = 60,
    AIMING_RANGE = 50,
    SHOOTING_TICKS = 10,
    RETREAT_TICKS = 40,
    DIVE_RANGE = 30,
    DIVE_TICKS = 100,
    DIVE_COMMIT = 170, /* this far above the ship a diver stops steering, so it can be dodged */

    SHIELDS = 4,
    SHIELD_COLUMNS = 8,
    SHIELD_ROWS = 4,
    SHIELD_BLOCKS = SHIELDS * SHIELD_COLUMNS * SHIELD_ROWS,
    BLOCK_SIZE = 9,
    BLOCK_STRENGTH = 2,
    SHIELD_TOP = 486,

    BOSS_WIDTH = 150,
    BOSS_HEIGHT = 66,
    BOSS_LINE = 110,
    BOSS_SWAY = 230,
    BOSS_GUNS = 3,
    BOSS_GUN_GAP = 60,

    BANNER_TICKS = 100, /* between stages */
    WAVE_SCORE = 500,
    BOSS_HIT_SCORE = 10,
    BOSS_SCORE = 5000,
    LIFE_SCORE = 1000, /* for each one left at the end */

    PRACTICE_TICKS = 1800,
    PRACTICE_BULLETS = 16384,
    PRACTICE_HULL_RADIUS = 4, /* such patterns are made for a small one */
    PRACTICE_BULLET_RADIUS = 3,
    PRACTICE_EMITTER_LINE = 150,
    MATCH_TICK_LIMIT = 36000,
};

#define AIMING_CHANCE 0.02 /* a tick, times the difficulty */
#define DIVE_CHANCE 0.1f
#define AIMING_PACE 0.5f /* times ALIEN_SPEED */
#define DIVE_PACE 1.5f
#define FORMATION_FULL_SPEED 0.5f /* times the difficulty */
#define FORMATION_LAST_SPEED 2.2f /* with one alien left */

#endif
