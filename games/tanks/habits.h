/* Learning how far to lead a shot.
 *
 * A state is a clue to what the target will do, the axis across which the shot flies, and the
 * shot's time in the air. An action is a lead in cells, and its
 * reward is 1 for a hit. Watching the target shows what every lead would have earned, so the table
 * learns from each sighting, and no shot is spent on exploring. */
#ifndef GAMES_TANKS_HABITS_H
#define GAMES_TANKS_HABITS_H

#include "foewit/learn.h"
#include "tanks/world.h"

enum {
    MAX_LEAD = 7,
    LEADS = 2 * MAX_LEAD + 1,
    FLIGHTS = 6, /* bands of time in the air */
    TRAIL_LENGTH = 2 * FLIGHTS,
};

/* The target's heading: alone, with how long it has kept it, and with where it is. */
enum { CLUE_HEADING, CLUE_TIMING, CLUE_PLACE, CLUES };

typedef struct sighting {
    fw_cell center; /* in units */
    int32_t seen;
    int32_t habits[CLUES];
} sighting;

/* Starts as all zeros. */
typedef struct trail {
    heading moving;
    int32_t kept;    /* ticks since that changed */
    int32_t idle;    /* ticks without moving */
    float foresight; /* the share of its recent moves that the table foresaw */
    fw_cell center;
    sighting past[TRAIL_LENGTH]; /* the newest first */
} trail;

fw_status tanks_create_leads(fw_learner **leads);

/* Call each tick. */
void tanks_watch(fw_learner *leads, trail *trail, fw_cell center, bool seen, int32_t tick);

/* The first of the FLIGHTS states for shooting along `toward` at the target, by its timing now. */
int32_t tanks_lead_state(const trail *trail, heading toward);

/* The heading in which `slot` should fire now to hit `target`, or NO_HEADING. With no trail, or
 * nothing learned yet, it does not lead. */
heading tanks_aim(const world *world, int32_t slot, int32_t target, const fw_learner *leads,
                  const trail *trail);

#endif
