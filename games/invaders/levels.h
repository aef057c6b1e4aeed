/* The campaign's waves and bosses, the kinds of alien, and the patterns that they fire. */
#ifndef GAMES_INVADERS_LEVELS_H
#define GAMES_INVADERS_LEVELS_H

#include "foewit/pattern.h"
#include "invaders/constants.h"

typedef enum alien_kind {
    ALIEN_DRONE,
    ALIEN_SNIPER,
    ALIEN_FANTAIL,
    ALIEN_JELLY,
    ALIEN_SEEKER,
    ALIEN_SPINNER,
    ALIEN_KINDS
} alien_kind;

/* The boss's patterns are BulletML files in content/invaders/patterns/, by these names. */
enum { BOSS_PATTERNS = 6 };
extern const char *const invaders_boss_patterns[BOSS_PATTERNS];

/* A bullet's kind is the alien_kind that fired it, one for each of the boss's patterns, or the
 * last. */
enum {
    BULLET_FIRST_BOSS = ALIEN_KINDS,
    BULLET_PRACTICE = BULLET_FIRST_BOSS + BOSS_PATTERNS,
    BULLET_KINDS
};

/* The pool's patterns. */
enum { PATTERN_SPINNER, PATTERN_FIRST_FILE, MAX_PATTERNS = PATTERN_FIRST_FILE + BOSS_PATTERNS };

typedef struct alien_traits {
    const char *name;
    int32_t score, health;
    fw_volley volley; /* a speed of 0 is the plain shot's; the spinner plays a pattern instead */
} alien_traits;

extern const alien_traits invaders_alien_traits[ALIEN_KINDS];
extern const fw_pattern_part invaders_spinner_pattern;

typedef struct wave_plan {
    float difficulty;
    const char *rows[FORMATION_ROWS]; /* a digit is an alien_kind */
} wave_plan;

enum { WAVES_A_LEVEL = 3 };

typedef struct level_plan {
    wave_plan waves[WAVES_A_LEVEL];
    int32_t boss_health;
    double boss_rank;
} level_plan;

extern const char *const invaders_level_names[];
extern const char *const invaders_practice_names[]; /* among the boss's patterns */
extern const level_plan invaders_levels[];

#endif
