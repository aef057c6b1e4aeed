/* Diagrams as outlines, which stay legible in a narrow panel: a row for each state, transition or
 * node. When rows would be too small, those far from the active parts are left out. */
#include "decide/chart.h"
#include "decide/tree.h"

#include "core/numbers.h"

#include <stdio.h>

enum { DIAGRAM_MAX_ROWS = 256, DIAGRAM_MAX_LANES = 12, DIAGRAM_TEXT_SIZE = 200 };

/* In pixels. */
static const float diagram_least_row = 13, diagram_most_row = 26, diagram_most_font = 15;

static const fw_color diagram_lit = 0xffdf5eff, diagram_ink = 0xf6f4eeff, diagram_dim = 0xaab6ccff,
                      diagram_faint = 0x66728fff, diagram_box = 0x363d5aff,
                      diagram_dark = 0x12101eff, diagram_taken = 0x5cd8f0ff,
                      diagram_good = 0x6cc553ff, diagram_bad = 0xe8484fff;

typedef enum diagram_detail {
    DIAGRAM_ALL,
    DIAGRAM_ACTIVE_RULES,
    DIAGRAM_ACTIVE_PARTS
} diagram_detail;

typedef struct diagram_row {
    int32_t part, depth;
    int32_t transition; /* or -1 for the part itself */
} diagram_row;

typedef struct diagram {
    const fw_brain *brain;
    const fwi_agent *state;
    fw_draw_list *list;
    fw_rect area;
    diagram_detail detail;
    diagram_row rows[DIAGRAM_MAX_ROWS];
    int32_t count, room; /* rows kept, and the most that fit */
    int32_t seen, first, leaf_row, deepest;
    float row, font, indent, gutter;
} diagram;

static bool diagram_is_active(const diagram *picture, int32_t part) {
    return picture->brain->engine->is_active(picture->brain, picture->state, part);
}

static void diagram_add(diagram *picture, diagram_row row) {
    if (picture->seen++ >= picture->first && picture->count < picture->room) {
        picture->rows[picture->count++] = row;
        picture->deepest = fwi_max(picture->deepest, row.depth);
    }
}

static void diagram_collect(diagram *picture, int32_t part, int32_t depth) {
    const fwi_chart *chart = picture->brain->chart;
    bool active = part == 0 || diagram_is_active(picture, part);
    picture->leaf_row = part == picture->state->slots[0] ? picture->seen : picture->leaf_row;
    if (part > 0) {
        diagram_add(picture, (diagram_row){part, depth, -1});
    }
    if (chart && (active || picture->detail == DIAGRAM_ALL)) {
        for (int32_t i = chart->states[part].first_transition;
             i < chart->states[part].transition_end; i++) {
            diagram_add(picture, (diagram_row){part, fwi_max(depth, 0), i});
        }
    }
    if (active || picture->detail != DIAGRAM_ACTIVE_PARTS) {
        FWI_EACH_CHILD(child, picture->brain, part) {
            diagram_collect(picture, child, depth + 1);
        }
    }
}

static bool diagram_try(diagram *picture, diagram_detail detail) {
    picture->detail = detail;
    picture->seen = picture->count = picture->deepest = 0;
    diagram_collect(picture, 0, -1);
    return picture->seen <= picture->room;
}

static void diagram_choose_rows(diagram *picture) {
    picture->room =
        (int32_t)fwi_clampf(picture->area.height / diagram_least_row, 1, DIAGRAM_MAX_ROWS);
    if (!diagram_try(picture, DIAGRAM_ALL) && !diagram_try(picture, DIAGRAM_ACTIVE_RULES) &&
        !diagram_try(picture, DIAGRAM_ACTIVE_PARTS)) {
        picture->first =
            fwi_clamp(picture->leaf_row - picture->room / 2, 0, picture->seen - picture->room);
        diagram_try(picture, DIAGRAM_ACTIVE_PARTS);
    }
    picture->row = fwi_minf(picture->area.height / fwi_max(picture->count, 1), diagram_most_row);
    picture->font = fwi_minf(picture->row * 0.5f + 4.5f, diagram_most_font);
    picture->indent = fwi_minf(picture->brain->chart ? 10 : 18,
                               picture->area.width * 0.4f / (picture->deepest + 1));
}

static float diagram_middle(const diagram *picture, int32_t row) {
    return picture->area.y + picture->row * (row + 0.5f);
}

static float diagram_left(const diagram *picture, int32_t row) {
    return picture->area.x + picture->indent * picture->rows[row].depth;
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

/* Draws as much of `text` as fits in `room`, and returns its width. */
static float diagram_label(const diagram *picture, fw_vec2 at, float room, float size,
                           fw_align align, fw_color color, const char *text) {
    char shown[DIAGRAM_TEXT_SIZE + 4];
    size_t length = 0, cut = 0;
    float width = 0;
    for (; text[length] && length < DIAGRAM_TEXT_SIZE && width <= room; length++) {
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

/* The row after the last that belongs to the part in `row`. */
static int32_t diagram_row_end(const diagram *picture, int32_t row) {
    int32_t end = row + 1;
    while (end < picture->count &&
           fwi_part_contains(picture->brain, picture->rows[row].part, picture->rows[end].part)) {
        end++;
    }
    return end;
}

/* ---- Charts: nested boxes that list their transitions, with arrows down the right side ---- */

static float diagram_box_right(const diagram *picture, int32_t row) {
    return picture->area.x + picture->area.width - picture->gutter -
           picture->indent * 0.3f * picture->rows[row].depth;
}

static void diagram_state(const diagram *picture, int32_t row) {
    static const char *const kinds[] = {"", "parallel", "final", "history", "deep history"};
    int32_t index = picture->rows[row].part, end = diagram_row_end(picture, row);
    const fwi_part *part = &picture->brain->parts[index];
    bool active = diagram_is_active(picture, index), lit = active && part->shown.child_count == 0;
    float left = diagram_left(picture, row), right = diagram_box_right(picture, row),
          gap = picture->row * 0.1f;
    float top = diagram_middle(picture, row) - picture->row / 2 + gap;
    float closing = gap * (0.5f + 0.6f * fwi_min(picture->rows[row].depth, 3));
    fw_rect box = {left, top, right - left, picture->row * (end - row) - gap - closing};
    fw_rect title = {left, top, box.width, fwi_minf(picture->row - 2 * gap, box.height)};
    fw_draw_rect(picture->list, box, fw_color_fade(diagram_box, 0.3f));
    fw_draw_rect(picture->list, title,
                 lit ? diagram_lit : fw_color_mix(diagram_box, diagram_lit, active ? 0.2f : 0));
    fw_draw_frame(picture->list, box, 1, active ? diagram_lit : diagram_faint);
    fw_vec2 at = {left + 6, top + title.height / 2};
    float used = diagram_label(picture, at, box.width - 12, picture->font, FW_ALIGN_LEFT,
                               lit ? diagram_dark : diagram_ink, part->shown.name);
    char note[DIAGRAM_TEXT_SIZE];
    snprintf(note, sizeof note, "%s", kinds[picture->brain->chart->states[index].kind]);
    if (lit) {
        snprintf(note, sizeof note, "%lu", (unsigned long)fwi_agent_time(picture->state, part));
    }
    diagram_label(picture, (fw_vec2){right - 6, at.y}, box.width - used - 18, picture->font * 0.8f,
                  FW_ALIGN_RIGHT, lit ? diagram_dark : diagram_dim, note);
}

static fw_color diagram_rule_color(const diagram *picture, int32_t row, fw_color otherwise) {
    if (picture->rows[row].transition + 1 == picture->state->change) {
        return diagram_taken;
    }
    return diagram_is_active(picture, picture->rows[row].part) ? diagram_ink : otherwise;
}

static void diagram_rule(const diagram *picture, int32_t row) {
    const fwi_transition *transition =
        &picture->brain->chart->transitions[picture->rows[row].transition];
    float left = diagram_left(picture, row) + 10, right = diagram_box_right(picture, row) - 6;
    float y = diagram_middle(picture, row) - picture->row * 0.1f, size = picture->font * 0.88f,
          used = 0;
    fw_color color = diagram_rule_color(picture, row, diagram_dim);
    if (transition->targets.count > 0) {
        used =
            diagram_label(picture, (fw_vec2){right, y}, (right - left) * 0.4f, size, FW_ALIGN_RIGHT,
                          color, picture->brain->parts[transition->targets.items[0]].shown.name);
    }
    diagram_label(picture, (fw_vec2){left, y}, right - left - used - 8, size, FW_ALIGN_LEFT, color,
                  transition->why);
}

/* The row of the state that the transition in `row` leads to, or -1. */
static int32_t diagram_target_row(const diagram *picture, int32_t row) {
    int32_t index = picture->rows[row].transition;
    const fwi_transition *transition =
        index >= 0 ? &picture->brain->chart->transitions[index] : NULL;
    for (int32_t at = 0; transition && transition->targets.count > 0 && at < picture->count; at++) {
        if (picture->rows[at].transition < 0 &&
            picture->rows[at].part == transition->targets.items[0]) {
            return at;
        }
    }
    return -1;
}

/* Arrows to one state share a lane, and lanes are shared where they do not overlap. */
static int32_t diagram_assign_lanes(const diagram *picture, const int32_t *targets,
                                    int32_t *lanes) {
    uint16_t taken[DIAGRAM_MAX_ROWS] = {0};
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

static void diagram_arrow(const diagram *picture, int32_t row, int32_t target, float x,
                          fw_color color) {
    float width = color == diagram_faint ? 1 : 1.6f, tip = diagram_box_right(picture, target);
    float from = diagram_middle(picture, row) - picture->row * 0.1f,
          to = diagram_middle(picture, target);
    fw_draw_circle(picture->list, (fw_vec2){diagram_box_right(picture, row), from}, 2.2f, color);
    fw_draw_line(picture->list, (fw_vec2){diagram_box_right(picture, row), from},
                 (fw_vec2){x, from}, width, color);
    fw_draw_line(picture->list, (fw_vec2){x, from}, (fw_vec2){x, to}, width, color);
    fw_draw_line(picture->list, (fw_vec2){x, to}, (fw_vec2){tip + 6, to}, width, color);
    fw_draw_triangle(picture->list, (fw_vec2){tip, to}, (fw_vec2){tip + 8, to - 4},
                     (fw_vec2){tip + 8, to + 4}, color);
}

static void diagram_chart(diagram *picture) {
    const float clearance = 14;
    int32_t targets[DIAGRAM_MAX_ROWS], lanes[DIAGRAM_MAX_ROWS], count = picture->count;
    for (int32_t row = 0; row < count; row++) {
        targets[row] = diagram_target_row(picture, row);
    }
    int32_t lane_count = fwi_max(diagram_assign_lanes(picture, targets, lanes), 1);
    float spacing = fwi_minf(9, picture->area.width * 0.16f / lane_count);
    picture->gutter = clearance + spacing * (lane_count - 1) + 2;
    for (int32_t row = 0; row < count; row++) {
        if (picture->rows[row].transition < 0) {
            diagram_state(picture, row);
        } else {
            diagram_rule(picture, row);
        }
    }
    const fw_color layers[] = {diagram_faint, diagram_ink, diagram_taken};
    float first_lane = picture->area.x + picture->area.width - picture->gutter + clearance;
    for (size_t layer = 0; layer < FWI_COUNT(layers); layer++) {
        for (int32_t row = 0; row < count; row++) {
            if (targets[row] >= 0 &&
                diagram_rule_color(picture, row, diagram_faint) == layers[layer]) {
                diagram_arrow(picture, row, targets[row],
                              first_lane + spacing * lanes[targets[row]], layers[layer]);
            }
        }
    }
}

/* ---- Trees: an indented outline, with a sign for each kind of node ---- */

static void diagram_sign(const diagram *picture, const fwi_tree_node *node, fw_vec2 at,
                         fw_color color) {
    float r = picture->font * 0.45f;
    fw_rect square = {at.x - r, at.y - r, 2 * r, 2 * r};
    if (node->kind >= FWI_NODE_SEQUENCE) {
        bool in_turn = node->result == FW_SUCCESS;
        const char *sign = fwi_node_runs_several(node) ? "=" : in_turn ? ">" : "?";
        fw_draw_frame(picture->list, square, 1, color);
        fw_draw_text(picture->list, at, picture->font * 0.75f, FW_ALIGN_CENTER, color, sign);
    } else if (node->kind >= FWI_NODE_PASS) {
        fw_vec2 left = {at.x - r, at.y}, right = {at.x + r, at.y};
        fw_draw_triangle(picture->list, left, right, (fw_vec2){at.x, at.y - r}, color);
        fw_draw_triangle(picture->list, left, right, (fw_vec2){at.x, at.y + r}, color);
    } else if (node->kind == FWI_NODE_ACTION || node->kind == FWI_NODE_SLEEP) {
        fw_draw_triangle(picture->list, (fw_vec2){at.x - r * 0.8f, at.y - r},
                         (fw_vec2){at.x - r * 0.8f, at.y + r}, (fw_vec2){at.x + r, at.y}, color);
    } else if (node->kind == FWI_NODE_PERCEPT) {
        bool holds = picture->state->percepts >> node->percept & 1;
        fw_draw_ring(picture->list, at, r * 0.8f, 1.5f, holds ? diagram_good : diagram_bad);
        fw_draw_circle(picture->list, at, r * 0.8f, fw_color_fade(diagram_good, holds));
    } else {
        fw_draw_ring(picture->list, at, r * 0.8f, 1.5f, color);
    }
}

static void diagram_branch(const diagram *picture, int32_t row, fw_color color, float width) {
    int32_t above = row - 1;
    while (above >= 0 && picture->rows[above].depth >= picture->rows[row].depth) {
        above--;
    }
    if (above >= 0) {
        fw_vec2 corner = {diagram_left(picture, above) + picture->font * 0.6f,
                          diagram_middle(picture, row)};
        fw_vec2 top = {corner.x, diagram_middle(picture, above) + picture->font * 0.45f};
        fw_draw_line(picture->list, top, corner, width, color);
        fw_draw_line(picture->list, corner,
                     (fw_vec2){fwi_maxf(corner.x, diagram_left(picture, row)), corner.y}, width,
                     color);
    }
}

static void diagram_node(const diagram *picture, int32_t row) {
    int32_t index = picture->rows[row].part;
    const fw_part *part = &picture->brain->parts[index].shown;
    const fwi_tree_node *node = &picture->brain->tree->nodes[index];
    bool active = diagram_is_active(picture, index), lit = active && part->child_count == 0;
    float left = diagram_left(picture, row), right = picture->area.x + picture->area.width,
          y = diagram_middle(picture, row);
    if (active) {
        diagram_branch(picture, row, diagram_lit, 2);
    }
    if (lit) {
        fw_draw_rect(picture->list,
                     (fw_rect){left, y - picture->row * 0.46f, right - left, picture->row * 0.92f},
                     diagram_lit);
    }
    fw_color color = lit                 ? diagram_dark
                     : active            ? diagram_lit
                     : part->child_count ? diagram_dim
                                         : diagram_ink;
    diagram_sign(picture, node, (fw_vec2){left + picture->font * 0.6f, y}, color);
    bool named = part->name != part->type, only_code = !named && node->code && !part->child_count;
    left += picture->font * 1.45f;
    left += diagram_label(picture, (fw_vec2){left, y}, right - left, picture->font, FW_ALIGN_LEFT,
                          color, only_code ? node->detail : part->name) +
            picture->font * 0.5f;
    const char *note = only_code ? "" : *node->detail ? node->detail : named ? part->type : "";
    diagram_label(picture, (fw_vec2){left, y}, right - left, picture->font * 0.85f, FW_ALIGN_LEFT,
                  lit ? diagram_dark : diagram_taken, note);
}

void fw_agents_draw(const fw_agents *agents, int32_t agent, fw_rect area, fw_draw_list *list) {
    if (!fwi_agents_has(agents, agent) || !list || !(area.width > 0 && area.height > 0)) {
        return;
    }
    diagram picture = {agents->brain, fwi_agents_state(agents, agent), list, area};
    diagram_choose_rows(&picture);
    if (picture.brain->chart) {
        diagram_chart(&picture);
        return;
    }
    for (int32_t row = 0; row < picture.count; row++) {
        diagram_branch(&picture, row, diagram_faint, 1);
    }
    for (int32_t row = 0; row < picture.count; row++) {
        diagram_node(&picture, row);
    }
}
