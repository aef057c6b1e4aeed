/* Choosing and measuring the rows of a diagram. When they would be too small, those far from the
 * active parts are left out. */
#include "decide/brain_draw.h"

#include "core/numbers.h"
#include "decide/chart.h"

#include <stdio.h>

/* In pixels. */
static const float diagram_least_row = 13, diagram_easy_row = 16, diagram_most_row = 26,
                   diagram_most_font = 15;

static void diagram_add(fwi_diagram *picture, fwi_diagram_row row) {
    if (picture->seen++ >= picture->first && picture->count < picture->room) {
        picture->rows[picture->count++] = row;
        picture->deepest = fwi_max(picture->deepest, row.depth);
    }
}

static void diagram_collect(fwi_diagram *picture, int32_t part, int32_t depth) {
    const fwi_chart *chart = picture->brain->chart;
    bool active = part == 0 || fwi_diagram_is_active(picture, part);
    picture->leaf_row = part == picture->state->slots[0] ? picture->seen : picture->leaf_row;
    if (part > 0) {
        diagram_add(picture, (fwi_diagram_row){part, depth, -1});
    }
    if (chart && (active || picture->detail == FWI_DIAGRAM_ALL)) {
        for (int32_t i = chart->states[part].first_transition;
             i < chart->states[part].transition_end; i++) {
            diagram_add(picture, (fwi_diagram_row){part, fwi_max(depth, 0), i});
        }
    }
    if (active || picture->detail != FWI_DIAGRAM_ACTIVE_PARTS) {
        FWI_EACH_CHILD(child, picture->brain, part) {
            diagram_collect(picture, child, depth + 1);
        }
    }
}

static bool diagram_try(fwi_diagram *picture, fwi_diagram_detail detail) {
    picture->detail = detail;
    picture->seen = picture->count = picture->deepest = 0;
    diagram_collect(picture, 0, -1);
    return picture->seen <= picture->room;
}

static void diagram_scale(fwi_diagram *picture) {
    picture->row = fwi_minf(picture->area.height / fwi_max(picture->count, 1), diagram_most_row);
    picture->font = fwi_minf(picture->row * 0.5f + 4.5f, diagram_most_font);
}

static void diagram_choose_rows(fwi_diagram *picture) {
    picture->room =
        (int32_t)fwi_clampf(picture->area.height / diagram_least_row, 1, FWI_DIAGRAM_MAX_ROWS);
    if (!diagram_try(picture, FWI_DIAGRAM_ALL) && !diagram_try(picture, FWI_DIAGRAM_ACTIVE_RULES) &&
        !diagram_try(picture, FWI_DIAGRAM_ACTIVE_PARTS)) {
        picture->first =
            fwi_clamp(picture->leaf_row - picture->room / 2, 0, picture->seen - picture->room);
        diagram_try(picture, FWI_DIAGRAM_ACTIVE_PARTS);
    }
    diagram_scale(picture);
    picture->indent = fwi_minf(picture->brain->chart ? 10 : 14,
                               picture->area.width * 0.4f / (picture->deepest + 1));
}

/* The font is the renderer's, so widths are estimates on the wide side, in font sizes. */
static float diagram_byte_width(char byte) {
    if (byte & 0x80) {
        return 0.35f;
    }
    return strchr(" iljtfr.,:;!|'()[]", byte)                        ? 0.36f
           : strchr("mw&<>=+", byte) || (byte >= 'A' && byte <= 'Z') ? 0.78f
                                                                     : 0.6f;
}

float fwi_diagram_width(const char *text, float size) {
    float width = 0;
    for (size_t i = 0; text[i] && i < FWI_DIAGRAM_TEXT_SIZE; i++) {
        width += diagram_byte_width(text[i]) * size;
    }
    return width;
}

void fwi_diagram_wrap(fwi_diagram *picture,
                      bool (*is_crowded)(const fwi_diagram *picture, int32_t row)) {
    for (int32_t row = 0; row < picture->count && picture->count < picture->room &&
                          (picture->count + 1) * diagram_easy_row <= picture->area.height;
         row++) {
        if (is_crowded(picture, row)) {
            fwi_diagram_row *split = &picture->rows[row];
            memmove(split + 1, split, (size_t)(picture->count++ - row++) * sizeof *split);
            split[0].omits_note = split[1].omits_label = true;
            diagram_scale(picture);
        }
    }
}

float fwi_diagram_label(const fwi_diagram *picture, fw_vec2 at, float room, float size,
                        fw_align align, fw_color color, const char *text) {
    char shown[FWI_DIAGRAM_TEXT_SIZE + 4];
    size_t length = 0, cut = 0;
    float width = 0;
    for (; text[length] && length < FWI_DIAGRAM_TEXT_SIZE && width <= room; length++) {
        cut = (text[length] & 0xc0) != 0x80 && width + size <= room ? length : cut;
        width += diagram_byte_width(text[length]) * size;
    }
    bool whole = !text[length] && width <= room;
    snprintf(shown, sizeof shown, "%.*s%s", (int)(whole ? length : cut), text, whole ? "" : "...");
    if (whole || cut > 0) {
        fw_draw_text(picture->list, at, size, align, color, shown);
    }
    return fwi_minf(width, room);
}

void fw_agents_draw(const fw_agents *agents, int32_t agent, fw_rect area, fw_draw_list *list) {
    if (!fwi_agents_has(agents, agent) || !list || !(area.width > 0 && area.height > 0)) {
        return;
    }
    fwi_diagram picture = {agents->brain, fwi_agents_state(agents, agent), list, area};
    diagram_choose_rows(&picture);
    if (picture.brain->chart) {
        fwi_diagram_chart(&picture);
    } else {
        fwi_diagram_tree(&picture);
    }
}
