/* A tree as an indented outline, with a sign for each kind of node. */
#include "decide/brain_draw.h"

#include "core/numbers.h"
#include "decide/tree.h"

static void diagram_sign(const fwi_diagram *picture, const fwi_tree_node *node, fw_vec2 at,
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
    } else if (node->is_test) {
        fw_expr_scope scope = {.variables =
                                   fwi_agent_field(picture->state, picture->brain->variables_at),
                               .flags = picture->state->percepts};
        bool holds = fwi_node_test(node, &scope) == FW_SUCCESS;
        fw_draw_ring(picture->list, at, r * 0.8f, 1.5f, holds ? fwi_diagram_good : fwi_diagram_bad);
        fw_draw_circle(picture->list, at, r * 0.8f, fw_color_fade(fwi_diagram_good, holds));
    } else {
        fw_draw_ring(picture->list, at, r * 0.8f, 1.5f, color);
    }
}

static void diagram_branch(const fwi_diagram *picture, int32_t row, fw_color color, float width) {
    int32_t above = picture->rows[row].omits_label ? -1 : row - 1;
    while (above >= 0 && (picture->rows[above].depth >= picture->rows[row].depth ||
                          picture->rows[above].omits_label)) {
        above--;
    }
    if (above >= 0) {
        fw_vec2 corner = {fwi_diagram_left(picture, above) + picture->font * 0.6f,
                          fwi_diagram_middle(picture, row)};
        fw_vec2 top = {corner.x, fwi_diagram_middle(picture, above) + picture->font * 0.45f};
        fw_draw_line(picture->list, top, corner, width, color);
        fw_draw_line(picture->list, corner,
                     (fw_vec2){fwi_maxf(corner.x, fwi_diagram_left(picture, row)), corner.y}, width,
                     color);
    }
}

/* In font sizes. */
static const float node_sign_room = 1.45f, node_gap = 0.5f, node_note_font = 0.85f;

/* A leaf that is only code goes by that code. */
static const char *diagram_node_label(const fwi_diagram *picture, int32_t index) {
    const fw_part *part = &picture->brain->parts[index].shown;
    const fwi_tree_node *node = &picture->brain->tree->nodes[index];
    return part->name == part->type && node->code && !part->child_count ? node->detail : part->name;
}

static bool diagram_node_is_crowded(const fwi_diagram *picture, int32_t row) {
    const char *label = diagram_node_label(picture, picture->rows[row].part);
    const char *detail = picture->brain->tree->nodes[picture->rows[row].part].detail;
    float width = node_sign_room + fwi_diagram_width(label, 1) + node_gap +
                  fwi_diagram_width(detail, node_note_font);
    return *detail && detail != label &&
           fwi_diagram_left(picture, row) + width * picture->font >
               picture->area.x + picture->area.width;
}

static void diagram_node(const fwi_diagram *picture, int32_t row) {
    int32_t index = picture->rows[row].part;
    const fw_part *part = &picture->brain->parts[index].shown;
    const fwi_tree_node *node = &picture->brain->tree->nodes[index];
    bool active = fwi_diagram_is_active(picture, index), lit = active && part->child_count == 0;
    float left = fwi_diagram_left(picture, row), right = picture->area.x + picture->area.width,
          y = fwi_diagram_middle(picture, row);
    if (active) {
        diagram_branch(picture, row, fwi_diagram_lit, 2);
    }
    if (lit) {
        fw_draw_rect(picture->list,
                     (fw_rect){left, y - picture->row * 0.46f, right - left, picture->row * 0.92f},
                     fwi_diagram_lit);
    }
    fw_color color = lit                 ? fwi_diagram_dark
                     : active            ? fwi_diagram_lit
                     : part->child_count ? fwi_diagram_dim
                                         : fwi_diagram_ink;
    fw_vec2 sign = {left + picture->font * 0.6f, y};
    const char *label = diagram_node_label(picture, index);
    left += picture->font *
            (part->child_count == 0 && picture->rows[row].omits_label ? node_gap : node_sign_room);
    if (!picture->rows[row].omits_label) {
        diagram_sign(picture, node, sign, color);
        left += fwi_diagram_label(picture, (fw_vec2){left, y}, right - left, picture->font,
                                  FW_ALIGN_LEFT, color, label) +
                picture->font * node_gap;
    }
    const char *note = *node->detail ? node->detail : part->type;
    if (!picture->rows[row].omits_note && note != label) {
        fw_color tint = lit             ? fwi_diagram_dark
                        : *node->detail ? fwi_diagram_taken
                                        : fw_color_mix(fwi_diagram_faint, fwi_diagram_dim, 0.4f);
        fwi_diagram_label(picture, (fw_vec2){left, y}, right - left, picture->font * node_note_font,
                          FW_ALIGN_LEFT, tint, note);
    }
}

void fwi_diagram_tree(fwi_diagram *picture) {
    fwi_diagram_wrap(picture, diagram_node_is_crowded);
    for (int32_t row = 0; row < picture->count; row++) {
        diagram_branch(picture, row, fwi_diagram_faint, 1);
    }
    for (int32_t row = 0; row < picture->count; row++) {
        diagram_node(picture, row);
    }
}
