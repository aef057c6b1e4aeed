/* A firing range, shared with the benchmark: four gunners at posts drawn by seed shoot at a player
 * who drives a habit, under the game's own rules. */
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

static inline void range_shoot(tanks_match *match, habit habit, bool learns, int32_t ticks,
                               marksmanship *total) {
    world *world = &match->world;
    trail *trail = &match->minds.shared.trails[0];
    const tank *target = &world->tanks[0];
    tally before = world->now;
    for (int32_t corner = 0; ticks > 0; ticks--) {
        tank_command commands[1 + ENEMIES_AT_ONCE] = {no_command};
        if (target->speed == 0) {
            corner = (corner + same_cell(target->stand, habit.corners[corner])) % habit.count;
            commands[0].drive = heading_to(target->stand, habit.corners[corner]);
        }
        tanks_watch(match->minds.leads, trail, tank_center(target), learns, world->now.tick);
        for (int32_t slot = 1; slot <= ENEMIES_AT_ONCE; slot++) {
            heading line = tanks_aim(world, slot, 0, match->minds.leads, trail);
            commands[slot] = face(&world->tanks[slot], line, line != NO_HEADING);
        }
        tanks_step_world(world, commands);
    }
    total->shots += world->now.enemy_shots - before.enemy_shots;
    total->hits += world->now.enemy_hits - before.enemy_hits;
}

static inline double hit_rate(marksmanship total) {
    return (double)total.hits / max_int(total.shots, 1);
}

#endif
