#include "common/match.h"

extern const game tanks_game, invaders_game, tactics_game, platformer_game;

const game *const all_games[] = {&tanks_game, &invaders_game, &tactics_game, &platformer_game,
                                 NULL};
