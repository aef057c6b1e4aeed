/* Finding a game by name, and playing its matches with nobody at the controls. */
#ifndef GAMES_COMMON_MATCH_H
#define GAMES_COMMON_MATCH_H

#include "common/content.h"
#include "common/game.h"

enum { MAX_GAMES = 8 };

/* These lists end with NULL. */
extern const game *const all_games[];
extern const char *const difficulty_names[];

/* NULL when there is no such game. */
const game *game_find(const char *name);

/* Its place in all_games, or -1. */
int32_t game_index(const game *game);

/* Resolves NULL (the first level) and "all" (one by seed). A path is returned as it is. */
const char *game_level(const game *game, const char *level, uint64_t seed);

/* These take a list that ends with NULL, or NULL for an empty one. Letter case is ignored. */
int32_t name_count(const char *const *names);
int32_t name_index(const char *const *names, const char *name); /* -1 when it is not there */
bool name_equals(const char *a, const char *b);

/* Whether the setup names one of the game's own levels, and not a user's file. */
bool level_is_built_in(const game *game, const match_setup *setup);

/* The setup's level: content/GAME/LEVEL.EXTENSION if it is built in, or else the user's file. */
const fw_source *level_open(content_file *file, const game *game, const match_setup *setup,
                            const char *extension);

/* Reads a level's file once, as it may be a pipe. `held` then serves it from `contents`. */
fw_status level_hold(const fw_source *source, fw_source *held, fw_stream **contents,
                     fw_error *error);

/* Resolves the level and starts a match on it, which the game's `destroy` ends. */
fw_status match_create(const game *game, const match_setup *setup, void **match, fw_error *error);

/* Plays AI against AI to the end, or to a draw at `tick_limit` (0 takes the game's own). */
match_report match_play(const game *game, void *match, int32_t tick_limit);

const char *outcome_name(outcome outcome);

#endif
