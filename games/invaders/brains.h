/* Who gives the commands: the aliens' table of states, the boss's chart, and the ship's pilots. */
#ifndef GAMES_INVADERS_BRAINS_H
#define GAMES_INVADERS_BRAINS_H

#include "foewit/chart.h"
#include "invaders/world.h"

typedef enum alien_state {
    STATE_PATROL,
    STATE_AIMING,
    STATE_SHOOTING,
    STATE_RETREAT,
    STATE_DIVE,
    ALIEN_STATES
} alien_state;

typedef enum pilot_kind { PILOT_AUTO, PILOT_REFLEX } pilot_kind;

/* What the brains remember, other than in their agents. Plain data. */
typedef struct memories {
    int64_t state_ticks[ALIEN_STATES];
    fw_course course;
    int32_t started_waves; /* whose aliens have been given fresh brains */
} memories;

typedef struct brains {
    const world *world;
    commands commands;
    memories memories;
    pilot_kind pilot;
    fw_brain *alien_brain, *boss_brain;
    fw_agents *aliens, *boss;
    fw_dodger *dodger;
} brains;

extern const char *const invaders_state_names[];
extern const char *const invaders_brain_files[];

fw_status invaders_create_aliens(brains *brains, uint64_t seed, fw_error *error);
void invaders_command_aliens(brains *brains);

/* The first call makes the boss's agent, and later ones reload its chart. */
fw_status invaders_load_boss(brains *brains, uint64_t seed, fw_error *error);
void invaders_command_boss(brains *brains);

fw_status invaders_create_pilot(brains *brains);
void invaders_command_ship(brains *brains);

/* Plans as `auto` would and changes no state, for the AI view when a person is flying. */
void invaders_advise_ship(const brains *brains);

#endif
