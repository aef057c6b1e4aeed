#include "tactics/layout.h"

#include "common/numbers.h"
#include "common/ui.h"

#include <math.h>

enum { SMALLEST_CELL = 40, LARGEST_CELL = 64, SCROLL_MARGIN = 3 };
enum { MENU_WIDTH = 156, MENU_ROW = 34, MENU_PADDING = 6 };

fw_view layout_camera(const tactics_match *match) {
    fw_vec2 size = fw_grid_extent(match->grid);
    float across = BOARD_WIDTH / size.x, down = SCREEN_HEIGHT / size.y;
    float scale = clamp_float(floorf(across < down ? across : down), SMALLEST_CELL, LARGEST_CELL);
    return ui_camera(BOARD_WINDOW, size, match->screen.focus, scale);
}

static float follow(float focus, float target, float window) {
    float slack = window / (2 * SMALLEST_CELL) - SCROLL_MARGIN;
    return focus + (clamp_float(focus, target - slack, target + slack) - focus) * 0.25f;
}

void layout_follow_cursor(tactics_match *match) {
    fw_vec2 *focus = &match->screen.focus;
    fw_vec2 target = fw_grid_center(match->grid, match->screen.cursor);
    focus->x = follow(focus->x, target.x, BOARD_WIDTH);
    focus->y = follow(focus->y, target.y, SCREEN_HEIGHT);
}

bool layout_cell_at(const tactics_match *match, fw_vec2 point, fw_cell *cell) {
    if (!rect_contains(BOARD_WINDOW, point)) {
        return false;
    }
    fw_view camera = layout_camera(match);
    *cell = fw_grid_cell_at(match->grid, ui_camera_to_world(&camera, point));
    return fw_grid_contains(match->grid, *cell);
}

int32_t layout_targets(const tactics_match *match, fw_action_kind kind,
                       int32_t targets[MAX_TROOPS]) {
    fw_action actions[MAX_TROOPS + FW_UNIT_ITEMS];
    const fw_action *chosen = &match->screen.action;
    int32_t count = 0, found = 0;
    fw_battle_actions(match->battle, chosen->unit, chosen->to, actions, COUNT_OF(actions), &count);
    for (int32_t i = 0; i < count; i++) {
        if (actions[i].kind == kind) {
            targets[found++] = actions[i].target;
        }
    }
    return found;
}

static menu menu_entries(const tactics_match *match) {
    static const fw_action_kind kinds[] = {[ENTRY_ATTACK] = FW_ACTION_ATTACK,
                                           [ENTRY_HEAL] = FW_ACTION_HEAL,
                                           [ENTRY_ITEM] = FW_ACTION_ITEM,
                                           [ENTRY_WAIT] = FW_ACTION_WAIT};
    int32_t targets[MAX_TROOPS];
    menu made = {0};
    if (match->screen.phase == PHASE_TURN_MENU) {
        made = (menu){{ENTRY_END_TURN, ENTRY_DANGER, ENTRY_SAVE, ENTRY_LOAD}, MAX_ENTRIES};
    } else if (match->screen.phase == PHASE_CHOOSE_ITEM) {
        made.count = layout_targets(match, FW_ACTION_ITEM, targets);
        for (int32_t i = 0; i < made.count; i++) {
            made.entries[i] = ENTRY_FIRST_SLOT + targets[i];
        }
    } else if (match->screen.phase == PHASE_CHOOSE_ACTION) {
        for (int32_t entry = 0; entry < COUNT_OF(kinds); entry++) {
            if (layout_targets(match, kinds[entry], targets) > 0) {
                made.entries[made.count++] = entry;
            }
        }
    }
    return made;
}

menu layout_menu(const tactics_match *match) {
    menu made = menu_entries(match);
    fw_view camera = layout_camera(match);
    fw_vec2 at = fw_grid_center(match->grid, match->screen.cursor);
    at = (fw_vec2){camera.offset.x + at.x * camera.scale, camera.offset.y + at.y * camera.scale};
    float height = (float)(made.count * MENU_ROW + 2 * MENU_PADDING);
    float gap = camera.scale * 1.6f; /* leaves the unit's neighbours in sight */
    float x = at.x + gap + MENU_WIDTH < BOARD_WIDTH ? at.x + gap : at.x - gap - MENU_WIDTH;
    made.box = (fw_rect){
        clamp_float(x, 0, BOARD_WIDTH - MENU_WIDTH),
        clamp_float(at.y - height / 2, MENU_PADDING, SCREEN_HEIGHT - MENU_PADDING - height),
        MENU_WIDTH, height};
    return made;
}

fw_rect layout_menu_row(const menu *menu, int32_t row) {
    fw_rect inside = rect_inset(menu->box, MENU_PADDING);
    return (fw_rect){inside.x, inside.y + (float)(row * MENU_ROW + 1), inside.width, MENU_ROW - 2};
}
