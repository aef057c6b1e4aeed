/* Seeded set-ups and key presses that suit any game. */
#ifndef TESTS_GAMES_TRIAL_H
#define TESTS_GAMES_TRIAL_H

#include "common/match.h"
#include "foewit/random.h"

/* A level of the campaign, AIs and a difficulty, all chosen by the seed. */
match_setup trial_setup(const game *game, uint64_t seed);

/* What a restless person does in a tick. It depends only on the seed and the tick. */
game_input trial_input(uint64_t seed, int32_t tick);

#endif
