#include "tanks/habits.h"

#include <string.h>

enum {
    SIGHTING_TICKS = 6,
    BAND_TICKS = 2 * SIGHTING_TICKS, /* the width of a band of flight, or of keeping a heading */
    KEPT_BANDS = 8,
    PLACES = 32, /* for each heading; the tiles of a map share them */
    PLACE_STRIDE = 3,
    MOTIONS = HEADINGS + 1,
    HABITS = MOTIONS * (1 + KEPT_BANDS + PLACES),
    AXES = 2,
    STILL_TICKS = TURN_TICKS + 2, /* a pause to turn is not a stop */
};

static const float lead_learning_rate = 0.25f;

/* The heading alone is learned in a moment, and decides where the sharper clues are silent. */
static const float clue_weights[CLUES] = {
    [CLUE_HEADING] = 0.1f, [CLUE_TIMING] = 0.3f, [CLUE_PLACE] = 0.6f};

/* A lead is taken if it is worth this much, and this share of the best. */
static const float least_worth = 0.2f, share_of_best = 0.9f;

/* Holding fire at a target in line pays only if it really has a habit. So the table is tested on
 * each sighting before it learns from it, and is obeyed in full only while it is mostly right. */
static const float foresight_rate = 0.02f, trusted_foresight = 0.55f;

fw_status tanks_create_leads(fw_learner **leads) {
    return fw_learner_create(&(fw_learner_desc){.state_count = HABITS * AXES * FLIGHTS,
                                                .action_count = LEADS,
                                                .learning_rate = lead_learning_rate},
                             leads);
}

static sighting sight(const trail *trail, bool seen) {
    bool vertical = is_vertical(trail->moving);
    int32_t along = (vertical ? trail->center.y : trail->center.x) / (TILE * CELL);
    int32_t lane = (vertical ? trail->center.x : trail->center.y) / CELL;
    int32_t details[CLUES] = {[CLUE_TIMING] = 1 + min_int(trail->kept / BAND_TICKS, KEPT_BANDS - 1),
                              [CLUE_PLACE] =
                                  1 + KEPT_BANDS + (along + lane * PLACE_STRIDE) % PLACES};
    sighting now = {trail->center, seen};
    for (int32_t clue = 0; clue < CLUES; clue++) {
        now.habits[clue] = details[clue] * MOTIONS + (int32_t)trail->moving;
    }
    return now;
}

static int32_t state_of(int32_t habit, bool vertical, int32_t flight) {
    return (habit * AXES + vertical) * FLIGHTS + flight;
}

int32_t tanks_lead_state(const trail *trail, heading toward) {
    return state_of(sight(trail, true).habits[CLUE_TIMING], is_vertical(toward), 0);
}

/* What each lead is worth by all the clues together. */
typedef struct forecast {
    float worth[LEADS];
    int32_t best;
} forecast;

static forecast foresee(const fw_learner *leads, const sighting *from, bool vertical,
                        int32_t flight) {
    const float *values = fw_learner_values(leads, NULL, NULL);
    forecast sum = {{0}};
    for (int32_t action = 0; action < LEADS; action++) {
        for (int32_t clue = 0; clue < CLUES; clue++) {
            int32_t state = state_of(from->habits[clue], vertical, flight);
            sum.worth[action] += clue_weights[clue] * values[state * LEADS + action];
        }
        sum.best = sum.worth[action] > sum.worth[sum.best] ? action : sum.best;
    }
    return sum;
}

/* Across the path of a shot. */
static int32_t drift(fw_cell from, fw_cell to, bool vertical) {
    return vertical ? to.x - from.x : to.y - from.y;
}

static bool would_hit(int32_t action, int32_t drifted) {
    return abs(drifted - (action - MAX_LEAD) * CELL) < CELL;
}

static void learn_from(fw_learner *leads, trail *trail, bool vertical, int32_t flight) {
    const sighting *then = &trail->past[2 * flight + 1]; /* the middle of that band */
    if (!then->seen) {
        return;
    }
    int32_t drifted = drift(then->center, trail->center, vertical);
    if (!would_hit(MAX_LEAD, drifted)) {
        forecast expected = foresee(leads, then, vertical, flight);
        bool right = expected.worth[expected.best] > 0 && would_hit(expected.best, drifted);
        trail->foresight += foresight_rate * ((float)right - trail->foresight);
    }
    for (int32_t clue = 0; clue < CLUES; clue++) {
        int32_t state = state_of(then->habits[clue], vertical, flight);
        fw_experience outcomes[LEADS];
        for (int32_t action = 0; action < LEADS; action++) {
            outcomes[action] =
                (fw_experience){state, action, would_hit(action, drifted), FW_EPISODE_END};
        }
        fw_learner_update(leads, outcomes, LEADS);
    }
}

static void follow(trail *trail, fw_cell center) {
    trail->idle = same_cell(center, trail->center) ? trail->idle + 1 : 0;
    heading moving = trail->idle == 0            ? heading_to(trail->center, center)
                     : trail->idle < STILL_TICKS ? trail->moving
                                                 : NO_HEADING;
    trail->kept = moving == trail->moving ? trail->kept + 1 : 0;
    trail->moving = moving;
    trail->center = center;
}

void tanks_watch(fw_learner *leads, trail *trail, fw_cell center, bool seen, int32_t tick) {
    follow(trail, center);
    if (tick % SIGHTING_TICKS != 0) {
        return;
    }
    memmove(trail->past + 1, trail->past, sizeof trail->past - sizeof(sighting));
    trail->past[0] = sight(trail, seen);
    for (int32_t flight = 0; seen && flight < FLIGHTS; flight++) {
        for (int32_t vertical = 0; vertical < AXES; vertical++) {
            learn_from(leads, trail, vertical, flight);
        }
    }
}

/* Whether the target is likely to drift `offset` units, into the path of the shot. */
static bool is_good_lead(const fw_learner *leads, const trail *trail, heading toward,
                         int32_t flight, int32_t offset) {
    bool in_line = abs(offset) <= CELL;
    if (!trail) {
        return in_line;
    }
    /* One that stands or drives at the gunner may be about to fire, so waiting loses the duel. */
    bool duel = trail->moving == NO_HEADING || trail->moving == turned(toward, 2);
    if (in_line && (duel || trail->foresight < trusted_foresight)) {
        return true;
    }
    sighting now = sight(trail, true);
    forecast expected = foresee(leads, &now, is_vertical(toward), flight);
    float worth = expected.worth[(offset + MAX_LEAD * CELL + CELL / 2) / CELL];
    return worth >= least_worth && worth >= share_of_best * expected.worth[expected.best];
}

heading tanks_aim(const world *world, int32_t slot, int32_t target, const fw_learner *leads,
                  const trail *trail) {
    const tank *gunner = &world->tanks[slot];
    fw_cell from = tank_center(gunner), to = tank_center(&world->tanks[target]);
    heading toward = heading_to(from, to);
    int32_t offset = drift(to, from, is_vertical(toward));
    int32_t gap = ahead_of(from, toward, to) - TILE * CELL;
    if (abs(offset) > MAX_LEAD * CELL || (gunner->speed > 0 && toward != gunner->facing)) {
        return NO_HEADING;
    }
    int32_t flight = clamp_int(gap / tanks_shot_speed(world, slot) / BAND_TICKS, 0, FLIGHTS - 1);
    bool good = is_good_lead(leads, trail, toward, flight, offset);
    return good && tanks_bricks_ahead(world->stage.grid, gunner->stand, toward,
                                      (gap + gunner->progress) / CELL) == 0
               ? toward
               : NO_HEADING;
}
