#include "tactics/commander.h"

#include "foewit/maths.h"

#define COMMANDER_MOVE_COLOR 0x5cd8f0ffu
#define COMMANDER_ATTACK_COLOR 0xf68f3cffu
#define COMMANDER_HEAL_COLOR 0xb9e878ffu
#define COMMANDER_OPTION_COLOR 0xffdf5effu
#define COMMANDER_PLATE_COLOR 0x12101ed0u
#define COMMANDER_SCORE_SIZE 0.24f
#define COMMANDER_ORDINAL_SIZE 0.22f

static void commander_draw_label(fw_vec2 at, float size, double value, fw_color color,
                                 fw_draw_list *list) {
    char text[FW_NUMBER_SIZE];
    float width = size * (0.62f * (float)strlen(fw_number_format(value, 1, text)) + 0.4f);
    fw_draw_rect(list, (fw_rect){at.x - width / 2, at.y - size * 0.6f, width, size * 1.2f},
                 COMMANDER_PLATE_COLOR);
    fw_draw_text(list, at, size, FW_ALIGN_CENTER, color, text);
}

/* Stops short of both ends, to leave the units in sight. */
static void commander_draw_link(fw_vec2 from, fw_vec2 to, float width, fw_color color,
                                fw_draw_list *list) {
    fw_vec2 along = fwi_subtract(to, from);
    float length = fwi_length(along);
    if (length > 0) {
        fw_vec2 margin = fwi_scale(along, 0.2f / length);
        fw_draw_arrow(list, fwi_add(from, margin), fwi_subtract(to, margin), width, color);
    }
}

static void commander_draw_order(const fw_battle *battle, const fw_action *action, int32_t place,
                                 fw_draw_list *list) {
    fw_vec2 to = fw_grid_center(battle->grid, action->to);
    float opacity = place == 0 ? 1 : 0.75f, width = place == 0 ? 0.09f : 0.06f;
    commander_draw_link(fw_grid_center(battle->grid, battle->units[action->unit].cell), to, width,
                        fw_color_fade(COMMANDER_MOVE_COLOR, opacity), list);
    if (fwi_action_targets_unit(action)) {
        fw_color color =
            action->kind == FW_ACTION_HEAL ? COMMANDER_HEAL_COLOR : COMMANDER_ATTACK_COLOR;
        commander_draw_link(to, fw_grid_center(battle->grid, battle->units[action->target].cell),
                            width, color, list);
    }
}

/* A score is written only where it hides neither a unit nor a better option's score. */
static bool commander_score_has_room(const fw_battle *battle, const fw_candidate *options,
                                     int32_t index) {
    bool has_room = fw_battle_unit_at(battle, options[index].action.to) == FW_NOBODY;
    for (int32_t i = 0; i < index; i++) {
        has_room &= !fwi_same_cell(options[i].action.to, options[index].action.to);
    }
    return has_room;
}

static void commander_draw_options(const fw_commander *commander, int32_t unit,
                                   fw_draw_list *list) {
    fw_candidate options[FW_MAX_CANDIDATES];
    for (int32_t i = fw_commander_explain(commander, unit, options) - 1; i >= 0; i--) {
        fw_vec2 at = fw_grid_center(commander->battle->grid, options[i].action.to);
        fw_draw_ring(list, at, 0.46f, i == 0 ? 0.08f : 0.04f, COMMANDER_OPTION_COLOR);
        if (commander_score_has_room(commander->battle, options, i)) {
            commander_draw_label(fwi_add(at, (fw_vec2){0, 0.18f}), COMMANDER_SCORE_SIZE,
                                 options[i].score, COMMANDER_OPTION_COLOR, list);
        }
    }
}

void fw_commander_draw(const fw_commander *commander, fw_draw_list *list) {
    fw_action plan[FW_MAX_PLAN];
    int32_t count = fw_commander_plan(commander, plan);
    for (int32_t i = count - 1; i >= 0; i--) {
        commander_draw_order(commander->battle, &plan[i], i, list);
    }
    if (count > 0) {
        commander_draw_options(commander, plan[0].unit, list);
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        fw_vec2 at = fw_grid_center(commander->battle->grid, plan[i].to);
        commander_draw_label(fwi_add(at, (fw_vec2){-0.38f, -0.36f}), COMMANDER_ORDINAL_SIZE, i + 1,
                             COMMANDER_MOVE_COLOR, list);
    }
}
