/* One match of Invaders: what the game's interface hands around. */
#ifndef GAMES_INVADERS_MATCH_H
#define GAMES_INVADERS_MATCH_H

#include "invaders/brains.h"

typedef struct invaders_match {
    world world;
    brains brains;
    bool watched;
    bool has_plan; /* the dodger holds this tick's search */
} invaders_match;

extern const game invaders_game;

#endif
