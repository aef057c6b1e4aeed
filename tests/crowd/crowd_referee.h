/* Plays a crowd through the public API alone, and checks every tick against the rules. */
#ifndef TESTS_CROWD_REFEREE_H
#define TESTS_CROWD_REFEREE_H

#include "foewit/crowd.h"
#include "foewit/random.h"

enum { REFEREE_AGENTS = 96, REFEREE_SIDE = 96, REFEREE_SIZES = 3 };

/* Class c is c + 1 cells wide, except on hexagons. There are as many groups as agents. */
typedef struct referee {
    fw_grid *grid;
    fw_crowd *crowd;
    int32_t count;
    fw_crowd_id ids[REFEREE_AGENTS];
    fw_crowd_state states[REFEREE_AGENTS];
} referee;

/* The desc's classes are filled in. */
void referee_open(referee *match, fw_grid_desc desc, uint64_t seed);
void referee_close(referee *match);

/* Opens a map whose rows end in newlines: `#` is a wall, a digit a cost, and all else costs 1. */
void referee_open_picture(referee *match, const char *picture, fw_moves moves);

/* False if there is no room there. */
bool referee_add(referee *match, fw_crowd_agent agent);
void referee_remove(referee *match, int32_t index);

/* Fails the test on an overlap, a swap, a crossing or a step that the grid forbids. */
void referee_tick(referee *match);

int32_t referee_count(const referee *match, fw_crowd_activity activity);

/* Plays until `count` agents have arrived at once. False if that takes more than `ticks`. */
bool referee_play(referee *match, int32_t count, int32_t ticks);

#endif
