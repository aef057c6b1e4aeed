/* The draw list: how every module shows what it is thinking, without knowing your renderer.
 *
 * Modules append shapes, and you walk fw_draw_list_commands or write them as SVG. Lengths are in
 * the units of the current view (grid modules draw one unit a cell); commands come out in pixels.
 * Shapes that cannot be seen, or that hold a NaN, are dropped. Running out of memory sticks until
 * the list is cleared. A list that is cleared and reused stops allocating. */
#ifndef FOEWIT_DRAW_H
#define FOEWIT_DRAW_H

#include "foewit/stream.h"

#ifdef __cplusplus
extern "C" {
#endif

/* 0xRRGGBBAA */
typedef uint32_t fw_color;

/* `color` with its alpha scaled by `opacity`, from 0 to 1. */
FW_API fw_color fw_color_fade(fw_color color, float opacity);

/* From `from` at 0 to `to` at 1. */
FW_API fw_color fw_color_mix(fw_color from, fw_color to, float amount);

/* Pixel art as text, one character a pixel, row after row. `1`, `2` and `3` are a dark, a plain
 * and a light shade of the colour that the sprite is drawn in; other characters index `palette`. */
typedef struct fw_sprite {
    int32_t width, height;
    const char *pixels;
    const fw_color *palette; /* 128 colours, by ASCII code */
} fw_sprite;

/* One pixel of `sprite` in `color`, whose alpha is left for the renderer to apply. */
FW_API fw_color fw_sprite_pixel(const fw_sprite *sprite, fw_color color, int32_t x, int32_t y);

/* Which part of a line of text sits on its point. */
typedef enum fw_align { FW_ALIGN_LEFT, FW_ALIGN_CENTER, FW_ALIGN_RIGHT } fw_align;

typedef enum fw_draw_kind {
    FW_DRAW_CLIP,     /* later commands stay inside the box from a to b */
    FW_DRAW_LINE,     /* from a to b, `size` wide */
    FW_DRAW_RECT,     /* from a to b, filled */
    FW_DRAW_CIRCLE,   /* about a, of radius b.x: a ring `size` wide, or filled when that is 0 */
    FW_DRAW_TRIANGLE, /* a, b and c, filled */
    FW_DRAW_TEXT,     /* a font `size` high, with the middle of the line level with a */
    FW_DRAW_SPRITE,   /* stretched from a to b, mirrored if asked, then turned by `size` radians */
} fw_draw_kind;

typedef struct fw_draw_command {
    fw_draw_kind kind;
    fw_color color;
    fw_vec2 a, b, c;
    float size;
    fw_align align;
    bool mirrored;
    const char *text; /* valid UTF-8 without control characters, owned by the list */
    const fw_sprite *sprite;
} fw_draw_command;

typedef struct fw_draw_list fw_draw_list;

typedef struct fw_draw_list_desc {
    float width, height; /* of the picture, in pixels */
    fw_allocator allocator;
} fw_draw_list_desc;

FW_API fw_status fw_draw_list_create(const fw_draw_list_desc *desc, fw_draw_list **list);
FW_API void fw_draw_list_destroy(fw_draw_list *list);
FW_API void fw_draw_list_clear(fw_draw_list *list);
/* FW_OK, or the first failure since the list was cleared, after which nothing more is drawn. */
FW_API fw_status fw_draw_list_status(const fw_draw_list *list);

/* The commands in painting order, valid until the list changes. */
FW_API const fw_draw_command *fw_draw_list_commands(const fw_draw_list *list, int32_t *count);

/* Appends the picture to `stream` as an SVG document. */
FW_API fw_status fw_draw_list_write_svg(const fw_draw_list *list, fw_stream *stream);

/* A camera. The point p lands on `offset` + p * `scale` in the view around this one. */
typedef struct fw_view {
    fw_vec2 offset;
    float scale;  /* 0 means 1 */
    fw_rect clip; /* in the view around this one; all zeros keeps its clip */
} fw_view;

/* Views nest up to 15 deep. One more makes the list's status FW_OVER_LIMIT. */
FW_API void fw_draw_push_view(fw_draw_list *list, const fw_view *view);
FW_API void fw_draw_pop_view(fw_draw_list *list);

/* What can be seen, in the current view's units: loops over a large map need go no further. */
FW_API fw_rect fw_draw_visible(const fw_draw_list *list);

FW_API void fw_draw_line(fw_draw_list *list, fw_vec2 from, fw_vec2 to, float width, fw_color color);
FW_API void fw_draw_arrow(fw_draw_list *list, fw_vec2 from, fw_vec2 to, float width,
                          fw_color color);
FW_API void fw_draw_rect(fw_draw_list *list, fw_rect rect, fw_color color);

/* A border inside the edge of `rect`. */
FW_API void fw_draw_frame(fw_draw_list *list, fw_rect rect, float width, fw_color color);
FW_API void fw_draw_circle(fw_draw_list *list, fw_vec2 center, float radius, fw_color color);
FW_API void fw_draw_ring(fw_draw_list *list, fw_vec2 center, float radius, float width,
                         fw_color color);
FW_API void fw_draw_triangle(fw_draw_list *list, fw_vec2 a, fw_vec2 b, fw_vec2 c, fw_color color);

/* One line of text, copied. */
FW_API void fw_draw_text(fw_draw_list *list, fw_vec2 at, float size, fw_align align, fw_color color,
                         const char *text);

/* The sprite is not copied: it must outlive the list. `angle` turns it about its centre. */
FW_API void fw_draw_sprite(fw_draw_list *list, const fw_sprite *sprite, fw_rect rect, float angle,
                           bool mirrored, fw_color color);

#ifdef __cplusplus
}
#endif

#endif
