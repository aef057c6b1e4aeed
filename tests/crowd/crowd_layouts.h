/* Seeded tight spots, each with room for its agents to pass. */
#ifndef TESTS_CROWD_LAYOUTS_H
#define TESTS_CROWD_LAYOUTS_H

#include "crowd_referee.h"

typedef enum layout_kind {
    LAYOUT_DOORWAY,  /* two rooms trade their agents through a door */
    LAYOUT_CORRIDOR, /* the same through a long passage with bends */
    LAYOUT_BAY,      /* two agents meet in a closed passage with one bay to pass in */
    LAYOUT_DEAD_END, /* agents start and finish anywhere in a room and its blind alley */
    LAYOUT_WARREN,   /* nine rooms with doors of different widths */
    LAYOUT_KINDS
} layout_kind;

/* Every agent gets a goal of its own, with room for all of them to be there at once. */
void layout_open(referee *match, layout_kind kind, uint64_t seed);

#endif
