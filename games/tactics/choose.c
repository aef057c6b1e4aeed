/* A person's turn: a unit, its route, a menu, a target. Cancelling steps back through them. */
#include "common/numbers.h"
#include "tactics/layout.h"

/* One tick of a pad and a mouse, as one device. */
typedef struct gesture {
    fw_cell step; /* of the cursor */
    bool points;  /* the mouse has moved or clicked */
    fw_vec2 pointer;
    bool confirms, clicks, cancels, skips;
} gesture;

static gesture read_gesture(screen *screen, const game_input *input) {
    const pad *pad = &input->pads[0];
    const int arrows = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_UP | BUTTON_DOWN;
    screen->held_ticks =
        (pad->held & arrows) && !(pad->pressed & arrows) ? screen->held_ticks + 1 : 0;
    bool repeats = screen->held_ticks >= REPEAT_DELAY && screen->held_ticks % REPEAT_TICKS == 0;
    int active = pad->pressed | (repeats ? pad->held : 0);
    return (gesture){.step = {!!(active & BUTTON_RIGHT) - !!(active & BUTTON_LEFT),
                              !!(active & BUTTON_DOWN) - !!(active & BUTTON_UP)},
                     .points = input->pointer_moved || input->clicked,
                     .pointer = input->pointer,
                     .confirms = pad->pressed & BUTTON_A,
                     .clicks = input->clicked,
                     .cancels = pad->pressed & BUTTON_CANCEL,
                     .skips = pad->pressed & BUTTON_B};
}

static void go(tactics_match *match, phase phase, sound sound) {
    effects_sound(&match->screen.effects, sound);
    tactics_enter(match, phase);
}

/* Moves the cursor over the board, and says whether its cell was chosen. */
static bool steer_cursor(tactics_match *match, const gesture *gesture) {
    screen *screen = &match->screen;
    fw_cell cell = {screen->cursor.x + gesture->step.x, screen->cursor.y + gesture->step.y};
    if (!same_cell(cell, screen->cursor) && fw_grid_contains(match->grid, cell)) {
        screen->cursor = cell;
        effects_sound(&screen->effects, SOUND_CURSOR);
    }
    bool pointed = gesture->points && layout_cell_at(match, gesture->pointer, &cell);
    screen->cursor = pointed ? cell : screen->cursor;
    return gesture->confirms || (gesture->clicks && pointed);
}

static void skip_to_next_unit(tactics_match *match) {
    int32_t count = match->scenario.unit_count;
    int32_t current = fw_battle_unit_at(match->battle, match->screen.cursor);
    for (int32_t i = 1; i <= count; i++) {
        int32_t next = (current + i) % count;
        if (fw_battle_is_ready(match->battle, next)) {
            match->screen.cursor = match->units[next].cell;
            effects_sound(&match->screen.effects, SOUND_CURSOR);
            return;
        }
    }
}

static void end_turn(tactics_match *match) {
    match->screen.action = (fw_action){.kind = FW_ACTION_END_TURN};
    tactics_act(match);
}

static void choose_unit(tactics_match *match, const gesture *gesture) {
    screen *screen = &match->screen;
    if (gesture->skips) {
        skip_to_next_unit(match);
    }
    screen->studied = gesture->cancels ? FW_NOBODY : screen->studied;
    if (gesture->clicks && rect_contains(END_TURN_BUTTON, gesture->pointer)) {
        end_turn(match);
        return;
    }
    if (!steer_cursor(match, gesture)) {
        return;
    }
    int32_t unit = fw_battle_unit_at(match->battle, screen->cursor);
    if (fw_battle_is_ready(match->battle, unit)) {
        screen->action = (fw_action){.unit = unit, .to = screen->cursor};
        screen->route[0] = screen->cursor;
        screen->route_length = 1;
        screen->studied = FW_NOBODY;
        screen->by_ai = false;
        go(match, PHASE_CHOOSE_MOVE, SOUND_CONFIRM);
    } else if (unit != FW_NOBODY && match->units[unit].team == TEAM_ENEMY) {
        screen->studied = screen->studied == unit ? FW_NOBODY : unit;
        effects_sound(&screen->effects, SOUND_CONFIRM);
    } else if (unit != FW_NOBODY && !match->units[unit].acted) { /* its priority has not come */
        screen->cursor = match->units[match->turn->unit].cell;
        effects_sound(&screen->effects, SOUND_BUMP);
    } else {
        go(match, PHASE_TURN_MENU, SOUND_CONFIRM);
    }
}

/* The route follows the cursor's trail while the unit can afford that, and else is the cheapest. */
static void extend_route(tactics_match *match) {
    screen *screen = &match->screen;
    int32_t length = screen->route_length;
    for (int32_t i = 0; i < length; i++) {
        if (same_cell(screen->route[i], screen->cursor)) {
            screen->route_length = i + 1;
            return;
        }
    }
    if (length < MAX_ROUTE) {
        screen->route[length] = screen->cursor;
        if (fw_battle_can_follow(match->battle, screen->action.unit, screen->route, length + 1)) {
            screen->route_length++;
            return;
        }
    }
    if (fw_battle_route(match->battle, screen->action.unit, screen->cursor, screen->route,
                        MAX_ROUTE, &length) == FW_OK) {
        screen->route_length = length;
    }
}

static int32_t find_target(const int32_t *targets, int32_t count, int32_t target) {
    int32_t index = count - 1;
    while (index >= 0 && targets[index] != target) {
        index--;
    }
    return index;
}

static void choose_move(tactics_match *match, const gesture *gesture) {
    screen *screen = &match->screen;
    if (gesture->cancels) {
        screen->cursor = screen->route[0];
        go(match, PHASE_CHOOSE_UNIT, SOUND_CANCEL);
        return;
    }
    bool chosen = steer_cursor(match, gesture);
    extend_route(match);
    screen->action.to = screen->route[screen->route_length - 1];
    if (!chosen) {
        return;
    }
    /* Choosing an enemy that the route's end can strike counts as choosing that end. */
    int32_t targets[MAX_TROOPS];
    int32_t count = layout_targets(match, FW_ACTION_ATTACK, targets);
    bool aims = find_target(targets, count, fw_battle_unit_at(match->battle, screen->cursor)) >= 0;
    int32_t occupant = fw_battle_unit_at(match->battle, screen->action.to);
    if ((aims || same_cell(screen->action.to, screen->cursor)) &&
        (occupant == FW_NOBODY || occupant == screen->action.unit)) {
        go(match, PHASE_WALK, SOUND_CONFIRM);
    } else {
        effects_sound(&screen->effects, SOUND_BUMP);
    }
}

static void aim_at(tactics_match *match, int32_t target) {
    match->screen.action.target = target;
    match->screen.cursor = match->units[target].cell;
}

static void choose_target(tactics_match *match, const gesture *gesture) {
    screen *screen = &match->screen;
    if (gesture->cancels) {
        screen->cursor = screen->action.to;
        go(match, PHASE_CHOOSE_ACTION, SOUND_CANCEL);
        return;
    }
    int32_t targets[MAX_TROOPS];
    int32_t count = layout_targets(match, screen->action.kind, targets);
    int32_t turn = clamp_int(gesture->step.x + gesture->step.y + gesture->skips, -1, 1);
    if (turn != 0 && count > 1) {
        aim_at(
            match,
            targets[(find_target(targets, count, screen->action.target) + turn + count) % count]);
        effects_sound(&screen->effects, SOUND_CURSOR);
    }
    fw_cell cell;
    int32_t pointed = gesture->points && layout_cell_at(match, gesture->pointer, &cell)
                          ? find_target(targets, count, fw_battle_unit_at(match->battle, cell))
                          : -1;
    if (pointed >= 0) {
        aim_at(match, targets[pointed]);
    }
    if (gesture->confirms || (gesture->clicks && pointed >= 0)) {
        tactics_act(match);
    }
}

static void take_entry(tactics_match *match, int32_t entry) {
    screen *screen = &match->screen;
    int32_t targets[MAX_TROOPS] = {0};
    switch (entry) {
    case ENTRY_ATTACK:
    case ENTRY_HEAL:
        screen->action.kind = entry == ENTRY_ATTACK ? FW_ACTION_ATTACK : FW_ACTION_HEAL;
        layout_targets(match, screen->action.kind, targets);
        aim_at(match, targets[0]);
        go(match, PHASE_CHOOSE_TARGET, SOUND_CONFIRM);
        break;
    case ENTRY_ITEM:
        go(match, PHASE_CHOOSE_ITEM, SOUND_CONFIRM);
        break;
    case ENTRY_END_TURN:
        end_turn(match);
        break;
    case ENTRY_DANGER:
    case ENTRY_SAVE:
    case ENTRY_LOAD:
        screen->shows_danger ^= entry == ENTRY_DANGER;
        screen->request = entry == ENTRY_SAVE   ? REQUEST_SAVE
                          : entry == ENTRY_LOAD ? REQUEST_LOAD
                                                : REQUEST_NONE;
        go(match, PHASE_CHOOSE_UNIT, SOUND_CONFIRM);
        break;
    default:
        screen->action.kind = entry == ENTRY_WAIT ? FW_ACTION_WAIT : FW_ACTION_ITEM;
        screen->action.target = entry == ENTRY_WAIT ? 0 : entry - ENTRY_FIRST_SLOT;
        effects_sound(&screen->effects, SOUND_CONFIRM);
        tactics_act(match);
    }
}

static void choose_from_menu(tactics_match *match, const gesture *gesture) {
    static const phase earlier[] = {[PHASE_CHOOSE_ACTION] = PHASE_CHOOSE_MOVE,
                                    [PHASE_CHOOSE_ITEM] = PHASE_CHOOSE_ACTION,
                                    [PHASE_TURN_MENU] = PHASE_CHOOSE_UNIT};
    screen *screen = &match->screen;
    menu menu = layout_menu(match);
    if (gesture->step.y != 0) {
        screen->menu_row = (screen->menu_row + gesture->step.y + menu.count) % menu.count;
        effects_sound(&screen->effects, SOUND_CURSOR);
    }
    bool pointed = false;
    for (int32_t row = 0; gesture->points && row < menu.count; row++) {
        if (rect_contains(layout_menu_row(&menu, row), gesture->pointer)) {
            screen->menu_row = row;
            pointed = true;
        }
    }
    if (gesture->cancels || (gesture->clicks && !rect_contains(menu.box, gesture->pointer))) {
        go(match, earlier[screen->phase], SOUND_CANCEL);
    } else if (gesture->confirms || (gesture->clicks && pointed)) {
        take_entry(match, menu.entries[screen->menu_row]);
    }
}

void tactics_choose(tactics_match *match, const game_input *input) {
    gesture gesture = read_gesture(&match->screen, input);
    switch (match->screen.phase) {
    case PHASE_CHOOSE_UNIT:
        choose_unit(match, &gesture);
        break;
    case PHASE_CHOOSE_MOVE:
        choose_move(match, &gesture);
        break;
    case PHASE_CHOOSE_TARGET:
        choose_target(match, &gesture);
        break;
    default:
        choose_from_menu(match, &gesture);
    }
}
