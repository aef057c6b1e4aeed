/* One match of the Platformer, as its view and its tests see it. */
#ifndef GAMES_PLATFORMER_PLATFORMER_H
#define GAMES_PLATFORMER_PLATFORMER_H

#include "platformer/bot.h"

/* What only the view and the report use. It is in snapshots, but not in the hash. */
typedef struct scenery {
    effects effects;
    int64_t state_ticks[STATE_COUNT];
    float focus_y; /* the camera follows the hero up and down softly */
    bool manual;
} scenery;

typedef struct platformer {
    level level;
    const char *level_name; /* NULL for a user's file */
    int32_t level_index;    /* in the campaign, or NOBODY */
    stage stage;
    world world;
    brains brains;
    bot bot;

    scenery scenery;
} platformer;

extern const game platformer_game;

/* view.c */
void platformer_draw(const void *opaque, const game_view *view);
int32_t platformer_pick(const void *opaque, fw_vec2 point);

/* view_ai.c */
bool platformer_inspect(const void *opaque, const game_view *view, fw_rect panel);

#endif
