/* Text in Latin, Chinese and Tibetan script, from the fonts that the system has. */
#ifndef APPS_ARCADE_FONTS_H
#define APPS_ARCADE_FONTS_H

#include "texture_cache.h"

#include "foewit/draw.h"

typedef struct fonts fonts;

/* NULL on failure, which SDL_GetError explains. */
fonts *fonts_open(SDL_Renderer *renderer, texture_cache *cache);
void fonts_close(fonts *fonts);

/* Draws a text command whose place and size are in the window's own pixels. */
void fonts_draw(fonts *fonts, const fw_draw_command *command);

#endif
