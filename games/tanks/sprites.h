/* The pixel art of Tanks, drawn in cells. */
#ifndef GAMES_TANKS_SPRITES_H
#define GAMES_TANKS_SPRITES_H

#include "tanks/world.h"

fw_color tanks_kind_color(tank_kind kind);

/* `phase` picks a frame of whatever moves: a river's waves, or a tank's tracks. */
void tanks_draw_ground(fw_draw_list *list, ground kind, fw_cell cell, int32_t phase);
void tanks_draw_tank(fw_draw_list *list, tank_kind kind, fw_rect box, heading facing, int32_t phase,
                     fw_color color);
void tanks_draw_base(fw_draw_list *list, fw_rect box, bool standing, fw_color color);
void tanks_draw_bonus(fw_draw_list *list, bonus_kind kind, fw_rect box);
void tanks_draw_heart(fw_draw_list *list, fw_rect box, fw_color color);

#endif
