/* What the `void *` of tanks_game points to. Tests and benchmarks set up scenes through it. */
#ifndef GAMES_TANKS_MATCH_H
#define GAMES_TANKS_MATCH_H

#include "tanks/minds.h"

typedef struct tanks_match {
    world world;
    minds minds;
    heading steering[MAX_PLAYERS]; /* the direction key that each person pressed last */
} tanks_match;

#endif
