/* Shows a draw list in a window of any size. */
#ifndef APPS_ARCADE_PAINTER_H
#define APPS_ARCADE_PAINTER_H

#include "foewit/draw.h"

#include <SDL.h>

typedef struct painter painter;

/* NULL on failure, which SDL_GetError explains. */
painter *painter_create(SDL_Window *window);
void painter_destroy(painter *painter);
void painter_show(painter *painter, const fw_draw_list *list);

/* The point of the picture that is under a point of the window. */
fw_vec2 painter_from_window(const painter *painter, int x, int y);

#endif
