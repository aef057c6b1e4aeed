/* Drawing Tanks. Nothing here changes a match. */
#ifndef GAMES_TANKS_VIEW_H
#define GAMES_TANKS_VIEW_H

#include "tanks/minds.h"

static const fw_rect field_window = {8, 8, 624, 624};
static const fw_rect score_panel = {644, 8, 370, 236};
static const fw_rect guide_panel = {644, 254, 370, 378};

#define SIGHT_COLOR COLOR_YELLOW

enum { PANEL_MARGIN = 16 };

/* A range of cells, from `low` up to but not including `high`. */
typedef struct cell_box {
    fw_cell low, high;
} cell_box;

/* ---- field_view.c ---- */

fw_view tanks_camera(const world *world);
cell_box tanks_visible_cells(const world *world, const fw_draw_list *list);
fw_rect tanks_tank_box(const tank *tank);

/* In the camera's view: what lies under the AI view's shading, and then what stands on it. */
void tanks_draw_floor(const world *world, fw_draw_list *list);
void tanks_draw_actors(const world *world, fw_draw_list *list);

/* ---- panel_view.c ---- */

void tanks_draw_score_panel(const world *world, const game_view *view);
void tanks_draw_guide_panel(const world *world, const game_view *view);

/* ---- sight_view.c ---- */

/* For an enemy, the ground on which it would see a player. For a player, the ground from which an
 * enemy would see it. */
void tanks_draw_sight(const world *world, int32_t slot, fw_draw_list *list);

/* ---- ai_view.c ---- */

void tanks_draw_thoughts_below(const minds *minds, const game_view *view);
void tanks_draw_thoughts_above(const minds *minds, const game_view *view);
void tanks_draw_ai_key(const minds *minds, const game_view *view);

/* ---- inspector.c ---- */

void tanks_draw_inspector(const minds *minds, const game_view *view, fw_rect panel);

extern const char *const tanks_kind_names[];
extern const char *const tanks_role_names[];
extern const fw_color tanks_state_colors[];

#endif
