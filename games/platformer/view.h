/* The parts of the picture. All but the sky and the panels draw in the level's own pixels. */
#ifndef GAMES_PLATFORMER_VIEW_H
#define GAMES_PLATFORMER_VIEW_H

#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"
#include "platformer/platformer.h"

enum { PANEL_HEIGHT = 64 };

/* Sixteen rows fill the field, and a sprite's pixel is three of the screen's. */
#define VIEW_SCALE 1.125f
#define ART_PIXEL (TILE / 12.0f)

/* A sprite at its natural size, standing on the middle of the bottom of `box`. */
static inline fw_rect art_standing(const fw_sprite *art, fw_rect box) {
    fw_rect place = ui_sprite_box(art, rect_center(box), ART_PIXEL);
    place.y = box.y + box.height - place.height;
    return place;
}

static inline fw_rect cell_rect(fw_cell cell) {
    return (fw_rect){(float)(cell.x * TILE), (float)(cell.y * TILE), TILE, TILE};
}

/* view_scenery.c */
void platformer_draw_sky(const platformer *match, const fw_view *camera, fw_draw_list *list);
void platformer_draw_backdrop(const platformer *match, fw_draw_list *list);
void platformer_draw_tiles(const platformer *match, fw_draw_list *list);
void platformer_draw_tally(const platformer *match, const game_view *view);

/* view_actors.c. What is in a pipe goes behind the tiles. */
void platformer_draw_actors(const platformer *match, bool in_pipes, fw_draw_list *list);

/* view_ai.c */
void platformer_draw_thoughts(const platformer *match, const game_view *view);
void platformer_draw_key(const platformer *match, const game_view *view);

#endif
