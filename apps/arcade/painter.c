#include "painter.h"

#include "fonts.h"
#include "shell.h"

#include "common/numbers.h"
#include "foewit/hash.h"
#include "foewit/maths.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_CIRCLE_SIDES = 64 };

struct painter {
    SDL_Window *window;
    SDL_Renderer *renderer;
    fonts *fonts;
    texture_cache cache;
    fw_view fit;   /* from the picture to the window's pixels */
    float density; /* pixels for each of the window's points */
};

painter *painter_create(SDL_Window *window) {
    painter *made = calloc(1, sizeof *made);
    if (!made) {
        SDL_OutOfMemory();
        return NULL;
    }
    made->window = window;
    made->fit.scale = made->density = 1;
    made->renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    made->fonts = made->renderer ? fonts_open(made->renderer, &made->cache) : NULL;
    if (!made->fonts) {
        free(made);
        return NULL;
    }
    return made;
}

void painter_destroy(painter *painter) {
    fonts_close(painter->fonts);
    SDL_DestroyRenderer(painter->renderer);
    free(painter);
}

fw_vec2 painter_from_window(const painter *painter, int x, int y) {
    const fw_view *fit = &painter->fit;
    return (fw_vec2){((float)x * painter->density - fit->offset.x) / fit->scale,
                     ((float)y * painter->density - fit->offset.y) / fit->scale};
}

static fw_vec2 to_window(const painter *painter, fw_vec2 point) {
    const fw_view *fit = &painter->fit;
    return (fw_vec2){fit->offset.x + point.x * fit->scale, fit->offset.y + point.y * fit->scale};
}

static int snap(float coordinate) {
    return (int)floorf(clamp_float(coordinate, -1e6f, 1e6f) + 0.5f);
}

/* Both corners snap to pixels, so that neighbouring tiles meet with no seam. */
static SDL_Rect snapped_box(fw_vec2 a, fw_vec2 b) {
    return (SDL_Rect){snap(a.x), snap(a.y), max_int(snap(b.x) - snap(a.x), 1),
                      max_int(snap(b.y) - snap(a.y), 1)};
}

static SDL_Color sdl_color(fw_color color) {
    return (SDL_Color){(Uint8)(color >> 24), (Uint8)(color >> 16), (Uint8)(color >> 8),
                       (Uint8)color};
}

/* Fills the triangles that each three neighbouring points make. */
static void fill_strip(painter *painter, const fw_vec2 *points, int count, fw_color color) {
    int indices[6 * MAX_CIRCLE_SIDES];
    for (int i = 0; i < (count - 2) * 3; i++) {
        indices[i] = i / 3 + i % 3;
    }
    SDL_Color paint = sdl_color(color);
    SDL_RenderGeometryRaw(painter->renderer, NULL, &points->x, sizeof *points, &paint, 0, NULL, 0,
                          count, indices, (count - 2) * 3, sizeof *indices);
}

/* A stroke thinner than a pixel is drawn one pixel wide and fainter. */
static float stroke_reach(const fw_draw_command *command, fw_color *color) {
    *color = fw_color_fade(command->color, command->size);
    return (command->size > 1 ? command->size : 1) / 2;
}

static void paint_line(painter *painter, const fw_draw_command *command) {
    fw_vec2 a = command->a;
    fw_vec2 b = command->b;
    fw_color color;
    float reach = stroke_reach(command, &color) / hypotf(b.x - a.x, b.y - a.y);
    fw_vec2 side = {(a.y - b.y) * reach, (b.x - a.x) * reach};
    const fw_vec2 corners[] = {{a.x + side.x, a.y + side.y},
                               {a.x - side.x, a.y - side.y},
                               {b.x + side.x, b.y + side.y},
                               {b.x - side.x, b.y - side.y}};
    if (isfinite(reach)) {
        fill_strip(painter, corners, COUNT_OF(corners), color);
    }
}

static fw_vec2 on_circle(fw_vec2 center, float radius, int step, int sides) {
    fw_vec2 direction = fw_direction(2 * FW_PI * (float)step / (float)sides);
    return (fw_vec2){center.x + direction.x * radius, center.y + direction.y * radius};
}

static void paint_circle(painter *painter, const fw_draw_command *command, float radius) {
    fw_vec2 points[2 * MAX_CIRCLE_SIDES + 2];
    int sides = clamp_int(snap(6 * sqrtf(radius)), 6, MAX_CIRCLE_SIDES);
    int count = 0;
    fw_color color = command->color;
    if (command->size > 0) {
        float reach = stroke_reach(command, &color);
        for (int i = 0; i <= sides; i++) {
            points[count++] = on_circle(command->a, radius + reach, i, sides);
            points[count++] = on_circle(command->a, radius > reach ? radius - reach : 0, i, sides);
        }
    } else {
        /* Zigzagging from side to side fills a disc with one strip. */
        for (; count < sides; count++) {
            points[count] =
                on_circle(command->a, radius, count % 2 ? (count + 1) / 2 : -count / 2, sides);
        }
    }
    fill_strip(painter, points, count, color);
}

static SDL_Surface *sprite_surface(const fw_sprite *sprite, fw_color color) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, sprite->width, sprite->height, 32,
                                                          SDL_PIXELFORMAT_RGBA8888);
    for (int y = 0; surface && y < sprite->height; y++) {
        Uint32 *row = (Uint32 *)((char *)surface->pixels + y * surface->pitch);
        for (int x = 0; x < sprite->width; x++) {
            row[x] = fw_sprite_pixel(sprite, color, x, y);
        }
    }
    return surface;
}

static void paint_sprite(painter *painter, const fw_draw_command *command, float angle) {
    uint64_t key = fw_hash_u64(fw_hash_u64(0, (uintptr_t)command->sprite), command->color >> 8);
    cached_texture *entry = texture_cache_find(&painter->cache, key);
    if (!entry->texture) {
        cached_texture_fill(entry, painter->renderer,
                            sprite_surface(command->sprite, command->color));
    }
    SDL_Rect box = snapped_box(command->a, command->b);
    SDL_SetTextureAlphaMod(entry->texture, (Uint8)command->color);
    SDL_RenderCopyEx(painter->renderer, entry->texture, NULL, &box,
                     roundf(angle * (1800 / FW_PI)) / 10, NULL,
                     command->mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

static void paint(painter *painter, const fw_draw_command *original) {
    fw_draw_command command = *original;
    command.a = to_window(painter, command.a);
    command.b = to_window(painter, command.b);
    command.c = to_window(painter, command.c);
    command.size *= painter->fit.scale;
    SDL_Rect box = snapped_box(command.a, command.b);
    SDL_Color color = sdl_color(command.color);
    switch (command.kind) {
    case FW_DRAW_CLIP:
        SDL_RenderSetClipRect(painter->renderer, &box);
        break;
    case FW_DRAW_LINE:
        paint_line(painter, &command);
        break;
    case FW_DRAW_RECT:
        SDL_SetRenderDrawColor(painter->renderer, color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(painter->renderer, &box);
        break;
    case FW_DRAW_CIRCLE:
        paint_circle(painter, &command, original->b.x * painter->fit.scale);
        break;
    case FW_DRAW_TRIANGLE:
        fill_strip(painter, (fw_vec2[]){command.a, command.b, command.c}, 3, command.color);
        break;
    case FW_DRAW_TEXT:
        fonts_draw(painter->fonts, &command);
        break;
    case FW_DRAW_SPRITE:
        paint_sprite(painter, &command, original->size);
        break;
    }
}

/* Centres the picture in the window, as large as it will go. */
static void fit_to_window(painter *painter) {
    int width, height, points;
    SDL_GetRendererOutputSize(painter->renderer, &width, &height);
    SDL_GetWindowSize(painter->window, &points, NULL);
    float scale = fminf((float)width / WINDOW_WIDTH, (float)height / WINDOW_HEIGHT);
    painter->fit = (fw_view){{floorf(((float)width - WINDOW_WIDTH * scale) / 2),
                              floorf(((float)height - WINDOW_HEIGHT * scale) / 2)},
                             scale};
    painter->density = (float)width / (float)points;
}

void painter_show(painter *painter, const fw_draw_list *list) {
    fit_to_window(painter);
    SDL_RenderSetClipRect(painter->renderer, NULL);
    SDL_SetRenderDrawColor(painter->renderer, 0, 0, 0, 255);
    SDL_RenderClear(painter->renderer);
    SDL_SetRenderDrawBlendMode(painter->renderer, SDL_BLENDMODE_BLEND);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    for (int32_t i = 0; i < count; i++) {
        paint(painter, &commands[i]);
    }
    SDL_RenderPresent(painter->renderer);
}
