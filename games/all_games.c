#include "common/match.h"

#define X(name) extern const game name##_game;
GAME_LIST
#undef X

#define X(name) &name##_game,
const game *const all_games[] = {GAME_LIST NULL};
