/* Drawing Invaders. Nothing here changes the game. */
#ifndef GAMES_INVADERS_VIEW_H
#define GAMES_INVADERS_VIEW_H

#include "invaders/brains.h"

#define FIELD_WINDOW ((fw_rect){12, 12, FIELD_WIDTH, FIELD_HEIGHT})
#define SCORE_PANEL ((fw_rect){824, 10, 190, 206})
#define GUIDE_PANEL ((fw_rect){824, 224, 190, 390})

enum { PICKED_BOSS = MAX_ALIENS, PANEL_PADDING = 12, PANEL_ROW = 24 };

/* These draw in the field's coordinates. */
void invaders_draw_sky(const world *world, fw_draw_list *list);
void invaders_draw_actors(const world *world, fw_draw_list *list);
void invaders_draw_forecast(const brains *brains, bool shows_plan, fw_draw_list *list);
void invaders_draw_states(const brains *brains, const game_view *view);

void invaders_draw_alien(alien_kind kind, fw_vec2 at, float scale, fw_draw_list *list);
void invaders_draw_ship(fw_vec2 at, float scale, fw_draw_list *list);

void invaders_draw_score(const world *world, const game_view *view);
void invaders_draw_guide(const world *world, const game_view *view);
void invaders_draw_banner(const world *world, const game_view *view);
void invaders_draw_ai_key(const brains *brains, const game_view *view);
void invaders_draw_inspector(const brains *brains, const game_view *view, fw_rect panel);

#endif
