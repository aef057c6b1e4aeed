/* The panels, labels and bars that give the four games one look. */
#ifndef GAMES_COMMON_UI_H
#define GAMES_COMMON_UI_H

#include "common/game.h"
#include "foewit/brain.h"

/* Font sizes, in screen pixels. */
enum { TEXT_SMALL = 12, TEXT_BODY = 15, TEXT_LARGE = 20, TEXT_TITLE = 36 };

/* An estimate that holds for every host's font, for sizing boxes. */
float ui_text_width(const char *text, float size);

/* The text, or if it is wider than `width`, its start and an ellipsis. For names from
 * users' files. */
phrase ui_fit(const char *text, float size, float width);

void ui_shadowed_text(fw_draw_list *list, fw_vec2 at, float size, fw_align align, fw_color color,
                      const char *text);

/* Wraps `text` to the width of `box`, stops at its bottom, and returns the height used. */
float ui_paragraph(fw_draw_list *list, fw_rect box, float size, fw_color color, const char *text);

/* The height that ui_paragraph needs for the whole text. */
float ui_paragraph_height(float width, float size, const char *text);

void ui_panel(fw_draw_list *list, fw_rect rect);

/* A small label on a dark plate, such as an enemy's state above its head. */
void ui_tag(fw_draw_list *list, fw_vec2 center, float size, fw_color color, const char *text);

/* A name on the left of `row` and its value on the right. */
void ui_stat(fw_draw_list *list, fw_rect row, const char *name, const char *value);

/* A colour swatch and what it means, for the key of an AI view. */
void ui_key(fw_draw_list *list, fw_vec2 at, fw_color color, const char *meaning);

typedef struct key_entry {
    fw_color color;
    const char *meaning; /* a key of the language files */
} key_entry;

/* A column of those, `pitch` apart. Returns the height used. */
float ui_keys(const game_view *view, fw_vec2 at, float pitch, const key_entry *entries,
              int32_t count);

/* The body of an inspector: an agent's chart or tree, and under it the reason for its
 * last change. */
void ui_brain(const game_view *view, fw_rect box, const fw_brain *brain, const fw_agents *agents,
              int32_t agent);

/* A sprite's own shape, with each of its pixels `pixel` wide. */
fw_rect ui_sprite_box(const fw_sprite *sprite, fw_vec2 center, float pixel);

void ui_bar(fw_draw_list *list, fw_rect rect, float fraction, fw_color color);
void ui_button(fw_draw_list *list, fw_rect rect, const char *text, bool chosen);

/* A band across the middle of the screen that slides in and out as `progress` runs from 0 to 1. */
void ui_banner(fw_draw_list *list, float progress, fw_color color, const char *title,
               const char *subtitle);

/* The view that shows a world of `size` in `window`, as nearly centred on `focus` as its edges
 * allow. */
fw_view ui_camera(fw_rect window, fw_vec2 size, fw_vec2 focus, float scale);
fw_vec2 ui_camera_to_world(const fw_view *camera, fw_vec2 point);

#endif
