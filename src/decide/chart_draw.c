/* A chart as nested boxes that list their transitions, with arrows down the right side. */
#include "decide/brain_draw.h"

#include "core/numbers.h"
#include "decide/chart.h"

#include <stdio.h>

enum { DIAGRAM_MAX_LANES = 12 };

/* The row after the last that belongs to the part in `row`. */
static int32_t diagram_row_end(const fwi_diagram *picture, int32_t row) {
    int32_t end = row + 1;
    while (end < picture->count &&
           fwi_part_contains(picture->brain, picture->rows[row].part, picture->rows[end].part)) {
        end++;
    }
    return end;
}

static float diagram_box_right(const fwi_diagram *picture, int32_t row) {
    return picture->area.x + picture->area.width - picture->gutter -
           picture->indent * 0.3f * picture->rows[row].depth;
}

static void diagram_state(const fwi_diagram *picture, int32_t row) {
    static const char *const kinds[] = {"", "parallel", "final", "history", "deep history"};
    int32_t index = picture->rows[row].part, end = diagram_row_end(picture, row);
    const fwi_part *part = &picture->brain->parts[index];
    bool active = fwi_diagram_is_active(picture, index),
         lit = active && part->shown.child_count == 0;
    float left = fwi_diagram_left(picture, row), right = diagram_box_right(picture, row),
          gap = picture->row * 0.1f;
    float top = fwi_diagram_middle(picture, row) - picture->row / 2 + gap;
    float closing = gap * (0.5f + 0.6f * fwi_min(picture->rows[row].depth, 3));
    fw_rect box = {left, top, right - left, picture->row * (end - row) - gap - closing};
    fw_rect title = {left, top, box.width, fwi_minf(picture->row - 2 * gap, box.height)};
    fw_draw_rect(picture->list, box, fw_color_fade(fwi_diagram_box, 0.3f));
    fw_draw_rect(picture->list, title,
                 lit ? fwi_diagram_lit
                     : fw_color_mix(fwi_diagram_box, fwi_diagram_lit, active ? 0.2f : 0));
    fw_draw_frame(picture->list, box, 1, active ? fwi_diagram_lit : fwi_diagram_faint);
    fw_vec2 at = {left + 6, top + title.height / 2};
    float used = fwi_diagram_label(picture, at, box.width - 12, picture->font, FW_ALIGN_LEFT,
                                   lit ? fwi_diagram_dark : fwi_diagram_ink, part->shown.name);
    char note[FWI_DIAGRAM_TEXT_SIZE];
    snprintf(note, sizeof note, "%s", kinds[picture->brain->chart->states[index].kind]);
    if (lit) {
        snprintf(note, sizeof note, "%lu", (unsigned long)fwi_agent_time(picture->state, part));
    }
    fwi_diagram_label(picture, (fw_vec2){right - 6, at.y}, box.width - used - 18,
                      picture->font * 0.8f, FW_ALIGN_RIGHT,
                      lit ? fwi_diagram_dark : fwi_diagram_dim, note);
}

static fw_color diagram_rule_color(const fwi_diagram *picture, int32_t row, fw_color otherwise) {
    if (picture->rows[row].transition + 1 == picture->state->change) {
        return fwi_diagram_taken;
    }
    return fwi_diagram_is_active(picture, picture->rows[row].part) ? fwi_diagram_ink : otherwise;
}

static const float rule_font = 0.88f, rule_inset = 10, rule_gap = 8;

static const fwi_transition *diagram_transition(const fwi_diagram *picture, int32_t row) {
    int32_t index = picture->rows[row].transition;
    return index >= 0 ? &picture->brain->chart->transitions[index] : NULL;
}

static const char *diagram_target_name(const fwi_diagram *picture,
                                       const fwi_transition *transition) {
    return transition->targets.count > 0
               ? picture->brain->parts[transition->targets.items[0]].shown.name
               : "";
}

static float diagram_rule_room(const fwi_diagram *picture, int32_t row) {
    return diagram_box_right(picture, row) - fwi_diagram_left(picture, row) - rule_inset - 6;
}

static bool diagram_rule_is_crowded(const fwi_diagram *picture, int32_t row) {
    const fwi_transition *transition = diagram_transition(picture, row);
    float size = picture->font * rule_font;
    return transition && transition->targets.count > 0 &&
           fwi_diagram_width(transition->why, size) + rule_gap +
                   fwi_diagram_width(diagram_target_name(picture, transition), size) >
               diagram_rule_room(picture, row);
}

static void diagram_rule(const fwi_diagram *picture, int32_t row) {
    const fwi_transition *transition = diagram_transition(picture, row);
    const fwi_diagram_row *shown = &picture->rows[row];
    float left = fwi_diagram_left(picture, row) + rule_inset,
          room = diagram_rule_room(picture, row);
    float y = fwi_diagram_middle(picture, row) - picture->row * 0.1f,
          size = picture->font * rule_font;
    fw_color color = diagram_rule_color(picture, row, fwi_diagram_dim);
    if (!shown->omits_note) {
        room -= rule_gap + fwi_diagram_label(picture, (fw_vec2){left + room, y},
                                             shown->omits_label ? room : room * 0.6f, size,
                                             FW_ALIGN_RIGHT, color,
                                             diagram_target_name(picture, transition));
    }
    if (!shown->omits_label) {
        fwi_diagram_label(picture, (fw_vec2){left, y}, room, size, FW_ALIGN_LEFT, color,
                          transition->why);
    }
}

/* The row of the state that the transition in `row` leads to, or -1. */
static int32_t diagram_target_row(const fwi_diagram *picture, int32_t row) {
    const fwi_transition *transition =
        picture->rows[row].omits_note ? NULL : diagram_transition(picture, row);
    for (int32_t at = 0; transition && transition->targets.count > 0 && at < picture->count; at++) {
        if (picture->rows[at].transition < 0 &&
            picture->rows[at].part == transition->targets.items[0]) {
            return at;
        }
    }
    return -1;
}

/* Arrows to one state share a lane, and lanes are shared where they do not overlap. */
static int32_t diagram_assign_lanes(const fwi_diagram *picture, const int32_t *targets,
                                    int32_t *lanes) {
    uint16_t taken[FWI_DIAGRAM_MAX_ROWS] = {0};
    int32_t lane_count = 0;
    for (int32_t target = 0; target < picture->count; target++) {
        int32_t low = target, high = target;
        for (int32_t row = 0; row < picture->count; row++) {
            low = targets[row] == target ? fwi_min(low, row) : low;
            high = targets[row] == target ? fwi_max(high, row) : high;
        }
        uint64_t busy = 0;
        for (int32_t row = low; row <= high; row++) {
            busy |= taken[row];
        }
        lanes[target] = fwi_min(fwi_lowest_bit(~busy), DIAGRAM_MAX_LANES - 1);
        for (int32_t row = low; row <= high && low < high; row++) {
            taken[row] |= (uint16_t)(1u << lanes[target]);
            lane_count = fwi_max(lane_count, lanes[target] + 1);
        }
    }
    return lane_count;
}

static void diagram_arrow(const fwi_diagram *picture, int32_t row, int32_t target, float x,
                          fw_color color) {
    float width = color == fwi_diagram_faint ? 1 : 1.6f, tip = diagram_box_right(picture, target);
    float from = fwi_diagram_middle(picture, row) - picture->row * 0.1f,
          to = fwi_diagram_middle(picture, target);
    fw_draw_circle(picture->list, (fw_vec2){diagram_box_right(picture, row), from}, 2.2f, color);
    fw_draw_line(picture->list, (fw_vec2){diagram_box_right(picture, row), from},
                 (fw_vec2){x, from}, width, color);
    fw_draw_line(picture->list, (fw_vec2){x, from}, (fw_vec2){x, to}, width, color);
    fw_draw_line(picture->list, (fw_vec2){x, to}, (fw_vec2){tip + 6, to}, width, color);
    fw_draw_triangle(picture->list, (fw_vec2){tip, to}, (fw_vec2){tip + 8, to - 4},
                     (fw_vec2){tip + 8, to + 4}, color);
}

static const float lane_clearance = 14;

/* Gives each arrow its target's row and a lane in the gutter. Returns the space between lanes. */
static float diagram_route(fwi_diagram *picture, int32_t *targets, int32_t *lanes) {
    for (int32_t row = 0; row < picture->count; row++) {
        targets[row] = diagram_target_row(picture, row);
    }
    int32_t lane_count = fwi_max(diagram_assign_lanes(picture, targets, lanes), 1);
    float spacing = fwi_minf(9, picture->area.width * 0.16f / lane_count);
    picture->gutter = lane_clearance + spacing * (lane_count - 1) + 2;
    return spacing;
}

void fwi_diagram_chart(fwi_diagram *picture) {
    int32_t targets[FWI_DIAGRAM_MAX_ROWS] = {0}, lanes[FWI_DIAGRAM_MAX_ROWS] = {0};
    diagram_route(picture, targets, lanes); /* the gutter says how wide a rule can be */
    fwi_diagram_wrap(picture, diagram_rule_is_crowded);
    float spacing = diagram_route(picture, targets, lanes);
    int32_t count = picture->count;
    for (int32_t row = 0; row < count; row++) {
        if (picture->rows[row].transition < 0) {
            diagram_state(picture, row);
        } else {
            diagram_rule(picture, row);
        }
    }
    const fw_color layers[] = {fwi_diagram_faint, fwi_diagram_ink, fwi_diagram_taken};
    float first_lane = picture->area.x + picture->area.width - picture->gutter + lane_clearance;
    for (size_t layer = 0; layer < FWI_COUNT(layers); layer++) {
        for (int32_t row = 0; row < count; row++) {
            if (targets[row] >= 0 &&
                diagram_rule_color(picture, row, fwi_diagram_faint) == layers[layer]) {
                diagram_arrow(picture, row, targets[row],
                              first_lane + spacing * lanes[targets[row]], layers[layer]);
            }
        }
    }
}
