#include "common/ui.h"

#include "common/numbers.h"
#include "common/palette.h"

#include <math.h>
#include <string.h>

enum { REASON_HEIGHT = 60 };

#define LINE_SPACING 1.4f
#define ELLIPSIS "…"
#define TSHEG "་" /* ends a Tibetan syllable */
#define OPENING_MARKS "(（「《“"
#define CLOSING_MARKS " ,.:;!?)，。、：；！？）」》”།"

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* By its first byte: a character from U+3000 on. */
static bool is_chinese(char byte) {
    return (unsigned char)byte >= 0xe3;
}

/* The width of the character that starts with this byte, in font sizes. */
static float byte_width(unsigned char byte) {
    if (byte < 0x80) {
        return strchr(" .,:;'!|iljtfr()", byte) ? 0.36f
               : strchr("mwMW%", byte)          ? 0.95f
               : byte >= 'A' && byte <= 'Z'     ? 0.7f
                                                : 0.63f;
    }
    return byte < 0xc0 ? 0 : byte < 0xe0 ? 0.65f : byte == 0xe0 ? 0.45f : 1;
}

float ui_text_width(const char *text, float size) {
    float width = 0;
    for (; *text; text++) {
        width += byte_width((unsigned char)*text);
    }
    return width * size;
}

phrase ui_fit(const char *text, float size, float width) {
    if (ui_text_width(text, size) <= width) {
        return phrase_format("%s", text);
    }
    float room = width / size - ui_text_width(ELLIPSIS, 1);
    int length = 0;
    for (; text[length] && byte_width((unsigned char)text[length]) <= room; length++) {
        room -= byte_width((unsigned char)text[length]);
    }
    return phrase_format("%.*s" ELLIPSIS, length, text);
}

void ui_shadowed_text(fw_draw_list *list, fw_vec2 at, float size, fw_align align, fw_color color,
                      const char *text) {
    fw_color shadow = (COLOR_BLACK & ~0xffu) | (color & 0xff);
    fw_draw_text(list, (fw_vec2){at.x + size / 12, at.y + size / 12}, size, align, shadow, text);
    fw_draw_text(list, at, size, align, color, text);
}

/* Whether the character at `text` is one of `marks`. */
static bool is_among(const char *text, const char *marks) {
    size_t size = 1;
    while (is_continuation(text[size])) {
        size++;
    }
    return strstr(marks, phrase_format("%.*s", (int)size, text).text) != NULL;
}

/* A line may end after a space or a Tibetan syllable, or beside a Chinese character, unless that
 * would part punctuation from its words. */
static bool may_break(const char *before, const char *after) {
    bool is_gap = *before == ' ' || is_chinese(*before) || is_chinese(*after) ||
                  strncmp(before, TSHEG, strlen(TSHEG)) == 0;
    return is_gap && !is_among(before, OPENING_MARKS) && !is_among(after, CLOSING_MARKS);
}

/* The bytes that fit in `room`, up to the last place to break, or with none, to the edge. */
static size_t line_length(const char *text, float room) {
    size_t last_break = 0, previous = 0, length = 0;
    for (; text[length]; length++) {
        room -= byte_width((unsigned char)text[length]);
        if (length == 0 || is_continuation(text[length])) {
            continue;
        }
        last_break = may_break(text + previous, text + length) ? length : last_break;
        previous = length;
        if (room < 0 || length + 8 > sizeof(phrase)) {
            return last_break > 0 ? last_break : length;
        }
    }
    return length;
}

float ui_paragraph_height(float width, float size, const char *text) {
    float height = 0;
    for (; *text; text += line_length(text, width / size)) {
        height += size * LINE_SPACING;
    }
    return height;
}

float ui_paragraph(fw_draw_list *list, fw_rect box, float size, fw_color color, const char *text) {
    float spacing = size * LINE_SPACING;
    float used = 0;
    while (*text && used + spacing <= box.height) {
        size_t length = line_length(text, box.width / size);
        fw_draw_text(list, (fw_vec2){box.x, box.y + used + spacing / 2}, size, FW_ALIGN_LEFT, color,
                     phrase_format("%.*s", (int)length, text).text);
        text += length;
        used += spacing;
    }
    return used;
}

void ui_panel(fw_draw_list *list, fw_rect rect) {
    fw_draw_rect(list, (fw_rect){rect.x + 4, rect.y + 4, rect.width, rect.height},
                 fw_color_fade(COLOR_BLACK, 0.45f));
    fw_draw_rect(list, rect, fw_color_fade(COLOR_NIGHT, 0.96f));
    fw_draw_frame(list, rect, 2, COLOR_SLATE);
}

void ui_tag(fw_draw_list *list, fw_vec2 center, float size, fw_color color, const char *text) {
    fw_rect plate = rect_around(center, ui_text_width(text, size) + size * 0.6f, size * 1.4f);
    fw_draw_rect(list, plate, fw_color_fade(COLOR_BLACK, 0.8f));
    fw_draw_text(list, center, size, FW_ALIGN_CENTER, color, text);
}

void ui_stat(fw_draw_list *list, fw_rect row, const char *name, const char *value) {
    float middle = rect_center(row).y;
    fw_draw_text(list, (fw_vec2){row.x, middle}, TEXT_BODY, FW_ALIGN_LEFT, COLOR_SILVER, name);
    fw_draw_text(list, (fw_vec2){row.x + row.width, middle}, TEXT_BODY, FW_ALIGN_RIGHT, COLOR_WHITE,
                 value);
}

void ui_key(fw_draw_list *list, fw_vec2 at, fw_color color, const char *meaning) {
    fw_draw_rect(list, (fw_rect){at.x, at.y - 5, 10, 10}, color);
    fw_draw_text(list, (fw_vec2){at.x + 16, at.y}, TEXT_SMALL, FW_ALIGN_LEFT, COLOR_SILVER,
                 meaning);
}

float ui_keys(const game_view *view, fw_vec2 at, float pitch, const key_entry *entries,
              int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        ui_key(view->list, (fw_vec2){at.x, at.y + (float)i * pitch}, entries[i].color,
               say(view->language, entries[i].meaning));
    }
    return (float)count * pitch;
}

static const char *part_name(const fw_brain *brain, int32_t index) {
    const fw_part *part = fw_brain_part(brain, index);
    return part ? part->name : "-";
}

void ui_brain(const game_view *view, fw_rect box, const fw_brain *brain, const fw_agents *agents,
              int32_t agent) {
    box.height -= REASON_HEIGHT;
    fw_agents_draw(agents, agent, box, view->list);
    fw_change change;
    if (fw_agents_last_change(agents, agent, &change) != FW_OK || change.kind != FW_CHANGE_MOVE) {
        return;
    }
    fw_rect rest = {box.x, box.y + box.height + 4, box.width, REASON_HEIGHT};
    phrase what = say_with(view->language, "arcade.inspect.change", part_name(brain, change.from),
                           part_name(brain, change.to), NULL);
    float used = ui_paragraph(view->list, rest, TEXT_BODY, COLOR_WHITE, what.text);
    rest.y += used;
    rest.height -= used;
    ui_paragraph(view->list, rest, TEXT_SMALL, COLOR_YELLOW,
                 say_with(view->language, "arcade.inspect.because", change.why, NULL).text);
}

fw_rect ui_sprite_box(const fw_sprite *sprite, fw_vec2 center, float pixel) {
    return rect_around(center, (float)sprite->width * pixel, (float)sprite->height * pixel);
}

void ui_bar(fw_draw_list *list, fw_rect rect, float fraction, fw_color color) {
    fw_rect inside = rect_inset(rect, rect.height / 6);
    fw_draw_rect(list, rect, COLOR_BLACK);
    fw_draw_rect(list, inside, COLOR_SLATE);
    inside.width *= clamp_float(fraction, 0, 1);
    fw_draw_rect(list, inside, color);
}

void ui_button(fw_draw_list *list, fw_rect rect, const char *text, bool chosen) {
    fw_draw_rect(list, rect, chosen ? COLOR_DARK_BLUE : fw_color_fade(COLOR_SLATE, 0.5f));
    if (chosen) {
        fw_draw_frame(list, rect, 2, COLOR_YELLOW);
    }
    fw_draw_text(list, rect_center(rect), TEXT_BODY, FW_ALIGN_CENTER,
                 chosen ? COLOR_WHITE : COLOR_SILVER, text);
}

void ui_banner(fw_draw_list *list, float progress, fw_color color, const char *title,
               const char *subtitle) {
    float shown = clamp_float(6 * (0.5f - fabsf(progress - 0.5f)), 0, 1);
    fw_vec2 middle = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f};
    fw_rect band = rect_around(middle, SCREEN_WIDTH + 8, subtitle ? 104 : 76);
    fw_draw_rect(list, band, fw_color_fade(COLOR_BLACK, 0.82f * shown));
    fw_draw_frame(list, band, 3, fw_color_fade(color, shown));
    middle.x += (progress < 0.5f ? 160.0f : -160.0f) * (1 - shown);
    ui_shadowed_text(list, (fw_vec2){middle.x, band.y + 38}, TEXT_TITLE, FW_ALIGN_CENTER,
                     fw_color_fade(color, shown), title);
    fw_draw_text(list, (fw_vec2){middle.x, band.y + 78}, TEXT_BODY, FW_ALIGN_CENTER,
                 fw_color_fade(COLOR_WHITE, shown), subtitle);
}

/* Whole pixels, so that tiles do not shimmer as the camera moves. */
static float camera_offset(float start, float room, float size, float focus) {
    return floorf(
        start + (size <= room ? (room - size) / 2 : clamp_float(room / 2 - focus, room - size, 0)));
}

fw_view ui_camera(fw_rect window, fw_vec2 size, fw_vec2 focus, float scale) {
    fw_vec2 offset = {camera_offset(window.x, window.width, size.x * scale, focus.x * scale),
                      camera_offset(window.y, window.height, size.y * scale, focus.y * scale)};
    return (fw_view){.offset = offset, .scale = scale, .clip = window};
}

fw_vec2 ui_camera_to_world(const fw_view *camera, fw_vec2 point) {
    return (fw_vec2){(point.x - camera->offset.x) / camera->scale,
                     (point.y - camera->offset.y) / camera->scale};
}
