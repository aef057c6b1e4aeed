/* A firing range, shared with the benchmark: four enemies shoot at a shielded player who drives a
 * habit, under the game's own rules. */
#ifndef TESTS_TANKS_FIRING_RANGE_H
#define TESTS_TANKS_FIRING_RANGE_H

#include "tanks/match.h"

typedef struct habit {
    const fw_cell *corners;
    int32_t count;
} habit;

static const habit loop_habit = {(const fw_cell[]){{6, 14}, {18, 14}, {18, 20}, {6, 20}}, 4};
static const habit zigzag_habit = {
    (const fw_cell[]){{6, 14}, {18, 14}, {18, 17}, {6, 17}, {6, 20}, {18, 20}, {18, 17}, {6, 17}},
    8};

/* The first row of the gunners' posts: about 7 and about 3 tiles from the middle of the habits. */
enum { FAR_ROW = 2, NEAR_ROW = 9 };

enum { PHASES = 3, PHASE_TICKS = 30 * TICKS_PER_SECOND };

/* Clears a new match's stage and posts the gunners. */
static inline void range_open(world *world, int32_t row) {
    for (int32_t i = 0; i < STAGE_SIDE * STAGE_SIDE; i++) {
        fw_grid_set(world->stage.grid, (fw_cell){i % STAGE_SIDE, i / STAGE_SIDE}, GROUND_EMPTY);
    }
    world->now.next_spawn_tick = INT32_MAX;
    tanks_hold_ground(world, 0, false);
    tanks_add_tank(world, 0, KIND_PLAYER, loop_habit.corners[0]);
    world->tanks[0].shielded = INT32_MAX;
    for (int32_t i = 0; i < ENEMIES_AT_ONCE; i++) {
        int32_t x = 5 + 4 * i + fw_random_between(&world->now.random, 0, 2);
        int32_t y = row + fw_random_between(&world->now.random, 0, 3);
        tanks_add_tank(world, 1 + i, KIND_BASIC, (fw_cell){x, y});
    }
}

typedef struct marksmanship {
    int32_t shots, hits;
} marksmanship;

/* The enemies keep to their posts, see everything and only aim. */
static inline void range_hold_posts(tanks_match *match) {
    const world *world = &match->world;
    minds *minds = &match->minds;
    trail *trail = &minds->shared.trails[0];
    tanks_watch(minds->leads, trail, tank_center(&world->tanks[0]), true, world->now.tick);
    for (int32_t slot = 1; slot <= ENEMIES_AT_ONCE; slot++) {
        heading line = tanks_aim(world, slot, 0, minds->leads, trail);
        minds->commands[slot] = face(&world->tanks[slot], line, line != NO_HEADING);
    }
    minds->commands[0].fire = false;
}

/* The enemies play as in any match, and are replaced when the player's constant fire destroys them.
 * Only their shots at the base are withheld, as those would count as misses. */
static inline void range_fight(tanks_match *match) {
    world *world = &match->world;
    minds *minds = &match->minds;
    world->enemy_total = INT32_MAX;
    world->now.next_spawn_tick =
        min_int(world->now.next_spawn_tick, world->now.tick + world->handicap.spawn_ticks);
    world->now.bonus.ticks_left = 0;
    tanks_think(minds);
    for (int32_t slot = 1; slot <= ENEMIES_AT_ONCE; slot++) {
        minds->commands[slot].fire &=
            minds->each[slot].senses.sees_foe &&
            tanks_aim(world, slot, 0, minds->leads, &minds->shared.trails[0]) != NO_HEADING;
    }
    minds->commands[0].fire = true;
}

typedef struct range_trial {
    void (*think)(tanks_match *match); /* one of the two above */
    int32_t row;
    habit first, second;
} range_trial;

static inline void range_shoot(tanks_match *match, const range_trial *trial, habit habit,
                               marksmanship *total) {
    world *world = &match->world;
    const tank *target = &world->tanks[0];
    tally before = world->now;
    for (int32_t tick = 0, corner = 0; tick < PHASE_TICKS; tick++) {
        trial->think(match);
        match->minds.commands[0].drive = NO_HEADING;
        if (target->speed == 0) {
            corner = (corner + same_cell(target->stand, habit.corners[corner])) % habit.count;
            match->minds.commands[0].drive = heading_to(target->stand, habit.corners[corner]);
        }
        tanks_step_world(world, match->minds.commands);
    }
    total->shots += world->now.enemy_shots - before.enemy_shots;
    total->hits += world->now.enemy_hits - before.enemy_hits;
}

/* Plays a new match through one phase of the first habit and two of the second. */
static inline void range_play(tanks_match *match, const range_trial *trial, bool learns,
                              marksmanship totals[PHASES]) {
    range_open(&match->world, trial->row);
    if (!learns) {
        fw_learner_set_rates(match->minds.leads, 0, 0);
    }
    for (int32_t phase = 0; phase < PHASES; phase++) {
        range_shoot(match, trial, phase == 0 ? trial->first : trial->second, &totals[phase]);
    }
}

static inline double hit_rate(marksmanship total) {
    return (double)total.hits / max_int(total.shots, 1);
}

#endif
