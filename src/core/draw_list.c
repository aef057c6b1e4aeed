#include "core/draw_list.h"

#include "core/memory.h"
#include "core/numbers.h"
#include "core/utf8.h"

fw_status fw_draw_list_create(const fw_draw_list_desc *desc, fw_draw_list **list) {
    if (!list) {
        return FW_BAD_ARGUMENT;
    }
    *list = NULL;
    if (!desc || !(desc->width > 0 && desc->height > 0 && isfinite(desc->width + desc->height))) {
        return FW_BAD_ARGUMENT;
    }
    *list = fwi_allocate(&desc->allocator, 1, sizeof **list);
    if (!*list) {
        return FW_OUT_OF_MEMORY;
    }
    (*list)->allocator = desc->allocator;
    (*list)->views[0] = (fwi_placed_view){.scale = 1, .high = {desc->width, desc->height}};
    return FW_OK;
}

void fw_draw_list_destroy(fw_draw_list *list) {
    if (list) {
        fwi_release(&list->allocator, list->commands);
        fwi_release(&list->allocator, list->text);
        fwi_release(&list->allocator, list);
    }
}

void fw_draw_list_clear(fw_draw_list *list) {
    if (list) {
        list->count = list->text_size = 0;
        list->depth = 0;
        list->status = FW_OK;
    }
}

fw_status fw_draw_list_status(const fw_draw_list *list) {
    return list ? list->status : FW_BAD_ARGUMENT;
}

const fw_draw_command *fw_draw_list_commands(const fw_draw_list *list, int32_t *count) {
    if (count) {
        *count = list ? (int32_t)list->count : 0;
    }
    return list ? list->commands : NULL;
}

static bool draw_append(fw_draw_list *list, const fw_draw_command *command) {
    if (list->count == INT32_MAX || !fwi_reserve(&list->allocator, &list->commands, &list->capacity,
                                                 list->count + 1, sizeof *command)) {
        list->status = FW_OUT_OF_MEMORY;
        return false;
    }
    list->commands[list->count++] = *command;
    return true;
}

static fw_vec2 view_place(const fwi_placed_view *view, fw_vec2 point) {
    return fwi_add(view->offset, fwi_scale(point, view->scale));
}

static fw_vec2 rect_far_corner(fw_rect rect) {
    return (fw_vec2){rect.x + rect.width, rect.y + rect.height};
}

static void draw_switch_clip(fw_draw_list *list, const fwi_placed_view *from,
                             const fwi_placed_view *to) {
    if (from->low.x != to->low.x || from->low.y != to->low.y || from->high.x != to->high.x ||
        from->high.y != to->high.y) {
        draw_append(list, &(fw_draw_command){.kind = FW_DRAW_CLIP, .a = to->low, .b = to->high});
    }
}

void fw_draw_push_view(fw_draw_list *list, const fw_view *view) {
    if (fw_draw_list_status(list) != FW_OK) {
        return;
    }
    if (!view || !(view->scale >= 0 && isfinite(view->scale)) ||
        !fwi_vec2_is_finite(view->offset)) {
        list->status = FW_BAD_ARGUMENT;
        return;
    }
    if (list->depth + 1 == FWI_MAX_VIEWS) {
        list->status = FW_OVER_LIMIT;
        return;
    }
    const fwi_placed_view *outer = &list->views[list->depth];
    fwi_placed_view *inner = &list->views[++list->depth];
    *inner = *outer;
    inner->offset = view_place(outer, view->offset);
    inner->scale *= view->scale > 0 ? view->scale : 1;
    if (view->clip.width != 0 || view->clip.height != 0) {
        fw_vec2 low = view_place(outer, (fw_vec2){view->clip.x, view->clip.y});
        fw_vec2 high = view_place(outer, rect_far_corner(view->clip));
        inner->low.x = fwi_clampf(low.x, outer->low.x, outer->high.x);
        inner->low.y = fwi_clampf(low.y, outer->low.y, outer->high.y);
        inner->high.x = fwi_clampf(high.x, inner->low.x, outer->high.x);
        inner->high.y = fwi_clampf(high.y, inner->low.y, outer->high.y);
    }
    draw_switch_clip(list, outer, inner);
}

void fw_draw_pop_view(fw_draw_list *list) {
    if (fw_draw_list_status(list) == FW_OK && list->depth > 0) {
        list->depth--;
        draw_switch_clip(list, &list->views[list->depth + 1], &list->views[list->depth]);
    }
}

fw_rect fw_draw_visible(const fw_draw_list *list) {
    if (!list) {
        return (fw_rect){0};
    }
    const fwi_placed_view *view = &list->views[list->depth];
    fw_vec2 low = fwi_scale(fwi_subtract(view->low, view->offset), 1 / view->scale);
    fw_vec2 size = fwi_scale(fwi_subtract(view->high, view->low), 1 / view->scale);
    return (fw_rect){low.x, low.y, size.x, size.y};
}

static bool span_is_seen(float a, float b, float c, float margin, float low, float high) {
    return isfinite(a + b + c + margin) && fwi_maxf(fwi_maxf(a, b), c) + margin >= low &&
           fwi_minf(fwi_minf(a, b), c) - margin <= high;
}

/* Takes a command from the view's units to pixels, and keeps it if anything within `reach` of its
 * three points can be seen. Returns the kept command or NULL. */
static fw_draw_command *draw_emit(fw_draw_list *list, fw_draw_command command, fw_vec2 reach) {
    if (fw_draw_list_status(list) != FW_OK || (command.color & 0xff) == 0 || command.size < 0) {
        return NULL;
    }
    const fwi_placed_view *view = &list->views[list->depth];
    fw_vec2 a = command.a = view_place(view, command.a);
    fw_vec2 b = command.b = view_place(view, command.b);
    fw_vec2 c = command.c = view_place(view, command.c);
    command.size *= view->scale;
    bool seen = span_is_seen(a.x, b.x, c.x, reach.x * view->scale, view->low.x, view->high.x) &&
                span_is_seen(a.y, b.y, c.y, reach.y * view->scale, view->low.y, view->high.y);
    return seen && draw_append(list, &command) ? &list->commands[list->count - 1] : NULL;
}

static fw_draw_command draw_span(fw_draw_kind kind, fw_vec2 a, fw_vec2 b, float size,
                                 fw_color color) {
    return (fw_draw_command){.kind = kind, .color = color, .a = a, .b = b, .c = a, .size = size};
}

void fw_draw_line(fw_draw_list *list, fw_vec2 from, fw_vec2 to, float width, fw_color color) {
    draw_emit(list, draw_span(FW_DRAW_LINE, from, to, width, color), (fw_vec2){width, width});
}

void fw_draw_arrow(fw_draw_list *list, fw_vec2 from, fw_vec2 to, float width, fw_color color) {
    fw_vec2 along = fwi_subtract(to, from);
    float length = fwi_length(along);
    if (!(length > 0)) {
        return;
    }
    fw_vec2 head = fwi_scale(along, fwi_minf(width * 4, length * 0.6f) / length);
    fw_vec2 neck = fwi_subtract(to, head);
    fw_vec2 barb = {-head.y * 0.55f, head.x * 0.55f};
    fw_draw_line(list, from, neck, width, color);
    fw_draw_triangle(list, to, fwi_add(neck, barb), fwi_subtract(neck, barb), color);
}

void fw_draw_rect(fw_draw_list *list, fw_rect rect, fw_color color) {
    if (rect.width > 0 && rect.height > 0) {
        fw_vec2 corner = {rect.x, rect.y};
        draw_emit(list, draw_span(FW_DRAW_RECT, corner, rect_far_corner(rect), 0, color),
                  (fw_vec2){0, 0});
    }
}

void fw_draw_frame(fw_draw_list *list, fw_rect rect, float width, fw_color color) {
    float filling = fwi_minf(rect.width, rect.height) / 2;
    width = width > filling ? filling : width;
    fw_vec2 inner = fwi_subtract(rect_far_corner(rect), (fw_vec2){width, width});
    float side = rect.height - 2 * width;
    fw_draw_rect(list, (fw_rect){rect.x, rect.y, rect.width, width}, color);
    fw_draw_rect(list, (fw_rect){rect.x, inner.y, rect.width, width}, color);
    fw_draw_rect(list, (fw_rect){rect.x, rect.y + width, width, side}, color);
    fw_draw_rect(list, (fw_rect){inner.x, rect.y + width, width, side}, color);
}

void fw_draw_circle(fw_draw_list *list, fw_vec2 center, float radius, fw_color color) {
    fw_draw_ring(list, center, radius, 0, color);
}

void fw_draw_ring(fw_draw_list *list, fw_vec2 center, float radius, float width, fw_color color) {
    fw_vec2 reach = {radius + width, radius + width};
    fw_draw_command *kept =
        radius > 0 ? draw_emit(list, draw_span(FW_DRAW_CIRCLE, center, center, width, color), reach)
                   : NULL;
    if (kept) {
        kept->b = (fw_vec2){radius * list->views[list->depth].scale, 0};
    }
}

void fw_draw_triangle(fw_draw_list *list, fw_vec2 a, fw_vec2 b, fw_vec2 c, fw_color color) {
    fw_draw_command command = {.kind = FW_DRAW_TRIANGLE, .color = color, .a = a, .b = b, .c = c};
    draw_emit(list, command, (fw_vec2){0, 0});
}

/* Returns the list's own copy of `text`, or NULL. */
static const char *draw_keep_text(fw_draw_list *list, const char *text) {
    size_t size = strlen(text) + 1;
    size_t old_capacity = list->text_capacity;
    if (!fwi_reserve(&list->allocator, &list->text, &list->text_capacity, list->text_size + size,
                     1)) {
        return NULL;
    }
    /* Growing moved the earlier texts, which lie in the order of their commands. */
    const char *next = list->text;
    for (size_t i = 0; list->text_capacity != old_capacity && i < list->count; i++) {
        if (list->commands[i].text) {
            list->commands[i].text = next;
            next += strlen(next) + 1;
        }
    }
    char *copy = memcpy(list->text + list->text_size, text, size);
    fwi_utf8_clean(copy);
    list->text_size += size;
    return copy;
}

void fw_draw_text(fw_draw_list *list, fw_vec2 at, float size, fw_align align, fw_color color,
                  const char *text) {
    if (!text || !*text || (uint32_t)align > FW_ALIGN_RIGHT) {
        return;
    }
    fw_vec2 reach = {size * (float)strlen(text), size};
    fw_draw_command *kept = draw_emit(list, draw_span(FW_DRAW_TEXT, at, at, size, color), reach);
    if (!kept) {
        return;
    }
    kept->align = align;
    kept->text = draw_keep_text(list, text);
    if (!kept->text) {
        list->count--;
        list->status = FW_OUT_OF_MEMORY;
    }
}

void fw_draw_sprite(fw_draw_list *list, const fw_sprite *sprite, fw_rect rect, float angle,
                    bool mirrored, fw_color color) {
    if (!sprite || sprite->width <= 0 || sprite->height <= 0 || !isfinite(angle) ||
        !(rect.width > 0 && rect.height > 0)) {
        return;
    }
    float swing = angle != 0 ? fwi_maxf(rect.width, rect.height) / 2 : 0;
    fw_draw_command command =
        draw_span(FW_DRAW_SPRITE, (fw_vec2){rect.x, rect.y}, rect_far_corner(rect), 0, color);
    fw_draw_command *kept = draw_emit(list, command, (fw_vec2){swing, swing});
    if (kept) {
        kept->size = angle;
        kept->mirrored = mirrored;
        kept->sprite = sprite;
    }
}
