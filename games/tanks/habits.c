#include "tanks/habits.h"

#include <string.h>

enum {
    SIGHTING_TICKS = 6,
    BAND_TICKS = 2 * SIGHTING_TICKS, /* the width of a band of flight, or of keeping a heading */
    KEPT_BANDS = 8,
    HABITS = (HEADINGS + 1) * KEPT_BANDS,
    AXES = 2,
    STILL_TICKS = TURN_TICKS + 2, /* a pause to turn is not a stop */
};

static const float lead_learning_rate = 0.35f;

static const float likely_hit = 0.7f;

/* Holding fire at a target in line pays only if it really has a habit. So the table is tested on
 * each sighting before it learns from it, and is obeyed in full only while it is mostly right. */
static const float foresight_rate = 0.02f, trusted_foresight = 0.6f;

fw_status tanks_create_leads(fw_learner **leads) {
    return fw_learner_create(&(fw_learner_desc){.state_count = HABITS * AXES * FLIGHTS,
                                                .action_count = LEADS,
                                                .learning_rate = lead_learning_rate},
                             leads);
}

static int32_t habit_of(const trail *trail) {
    return (int32_t)trail->moving * KEPT_BANDS + min_int(trail->kept / BAND_TICKS, KEPT_BANDS - 1);
}

static int32_t first_state(int32_t habit, bool vertical) {
    return (habit * AXES + vertical) * FLIGHTS;
}

int32_t tanks_lead_state(const trail *trail, heading toward) {
    return first_state(habit_of(trail), is_vertical(toward));
}

/* Across the path of a shot. */
static int32_t drift(fw_cell from, fw_cell to, bool vertical) {
    return vertical ? to.x - from.x : to.y - from.y;
}

static bool would_hit(int32_t action, int32_t drifted) {
    return abs(drifted - (action - MAX_LEAD) * CELL) < CELL;
}

static void learn_from(fw_learner *leads, trail *trail, int32_t state, int32_t drifted) {
    if (!would_hit(MAX_LEAD, drifted)) {
        int32_t best;
        fw_learner_best(leads, &state, 1, &best);
        trail->foresight += foresight_rate * ((float)would_hit(best, drifted) - trail->foresight);
    }
    fw_experience outcomes[LEADS];
    for (int32_t action = 0; action < LEADS; action++) {
        outcomes[action] =
            (fw_experience){state, action, would_hit(action, drifted), FW_EPISODE_END};
    }
    fw_learner_update(leads, outcomes, LEADS);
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
    trail->past[0] = (sighting){center, seen ? habit_of(trail) + 1 : 0};
    for (int32_t flight = 0; seen && flight < FLIGHTS; flight++) {
        const sighting *then = &trail->past[2 * flight + 1]; /* the middle of that band */
        for (int32_t vertical = 0; then->habit > 0 && vertical < AXES; vertical++) {
            learn_from(leads, trail, first_state(then->habit - 1, vertical) + flight,
                       drift(then->center, center, vertical));
        }
    }
}

/* Whether the target is likely to drift `offset` units, into the path of the shot. */
static bool is_good_lead(const fw_learner *leads, const trail *trail, int32_t state,
                         int32_t offset) {
    int32_t best;
    fw_learner_best(leads, &state, 1, &best);
    const float *values = fw_learner_values(leads, NULL, NULL) + state * LEADS;
    float value = values[(offset + MAX_LEAD * CELL + CELL / 2) / CELL];
    if (abs(offset) > CELL) {
        return value >= likely_hit;
    }
    return trail->foresight < trusted_foresight || value >= values[best] * likely_hit;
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
    bool good = trail ? is_good_lead(leads, trail, tanks_lead_state(trail, toward) + flight, offset)
                      : abs(offset) <= CELL;
    return good && tanks_bricks_ahead(world->stage.grid, gunner->stand, toward,
                                      (gap + gunner->progress) / CELL) == 0
               ? toward
               : NO_HEADING;
}
