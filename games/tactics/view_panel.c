#include "common/numbers.h"
#include "common/ui.h"
#include "tactics/layout.h"
#include "tactics/sprites.h"
#include "tactics/view.h"

enum { PANEL_LEFT = BOARD_WIDTH + 16, PANEL_WIDTH = 224, LINE = 23 };

/* The forecast has the least room for a name. */
enum { NAME_WIDTH = 124 };

/* Where each part of the side panel starts. */
enum { GROUND_TOP = 128, CARD_TOP = 162, ADVICE_TOP = 376, HINT_TOP = 540 };

phrase tactics_unit_name(const tactics_match *match, const language *language, int32_t unit) {
    const char *name = match->scenario.names[unit];
    const char *kind = tactics_class_names[match->units[unit].kind];
    return *name ? ui_fit(name, TEXT_BODY, NAME_WIDTH)
                 : phrase_format("%s", say_name(language, "tactics.class", kind));
}

static void draw_rule(const game_view *view, float y) {
    fw_draw_rect(view->list, (fw_rect){PANEL_LEFT, y, PANEL_WIDTH, 2}, COLOR_SLATE);
}

static phrase joined(phrase first, const char *second) {
    return phrase_format("%s%s%s", first.text, *first.text && *second ? " " : "", second);
}

static phrase goal_of(const scenario *scenario, const language *language) {
    const fw_objective *ours = &scenario->objectives[TEAM_PLAYER];
    const fw_objective *theirs = &scenario->objectives[TEAM_ENEMY];
    const char *win = ours->seize                                 ? "tactics.goal.seize"
                      : ours->hold_rounds > 0                     ? "tactics.goal.hold"
                      : scenario_has_leader(scenario, TEAM_ENEMY) ? "tactics.goal.leader"
                                                                  : "tactics.goal.rout";
    const char *hurry = theirs->hold_rounds > 0 ? "tactics.goal.hurry" : "";
    phrase goal = say_with(language, win, number(ours->hold_rounds).text, NULL);
    goal = joined(goal, say_with(language, hurry, number(theirs->hold_rounds).text, NULL).text);
    goal = joined(goal, theirs->seize ? say(language, "tactics.goal.defend") : "");
    return joined(goal, scenario_has_leader(scenario, TEAM_PLAYER)
                            ? say(language, "tactics.goal.protect")
                            : "");
}

static void draw_summary(const tactics_match *match, const game_view *view) {
    int32_t living[2] = {0};
    for (int32_t i = 0; i < match->scenario.unit_count; i++) {
        living[match->units[i].team] += tactics_shown_hp(match, i) > 0;
    }
    const char *title = say_name(view->language, "tactics.level", match->scenario.title);
    float size = ui_text_width(title, TEXT_LARGE) <= PANEL_WIDTH ? TEXT_LARGE : TEXT_BODY;
    write_line(view, PANEL_LEFT, 22, size, COLOR_YELLOW, ui_fit(title, size, PANEL_WIDTH).text);
    ui_paragraph(view->list, (fw_rect){PANEL_LEFT, 40, PANEL_WIDTH, 52}, TEXT_SMALL, COLOR_SILVER,
                 goal_of(&match->scenario, view->language).text);
    write_line(
        view, PANEL_LEFT, 108, TEXT_BODY, COLOR_WHITE,
        say_with(view->language, "tactics.turn", number(match->screen.round).text, NULL).text);
    for (int32_t team = 0; team < 2; team++) {
        float x = PANEL_LEFT + 116 + (float)team * 58;
        fw_draw_sprite(view->list, tactics_badge_sprites[BADGE_FLAG], (fw_rect){x, 100, 16, 16}, 0,
                       false, team_color(team));
        write_line(view, x + 22, 108, TEXT_BODY, COLOR_WHITE, number(living[team]).text);
    }
}

static void draw_ground_card(const tactics_match *match, const game_view *view, int32_t movement) {
    int32_t ground = fw_grid_terrain(match->grid, match->screen.cursor);
    int32_t cost = tactics_ground_cost(movement, ground);
    phrase facts =
        say_with(view->language, cost == FW_BLOCKED ? "tactics.closed" : "tactics.ground_facts",
                 number(cost).text, number(tactics_cover[ground]).text, NULL);
    draw_rule(view, GROUND_TOP - 4);
    write_line(view, PANEL_LEFT, GROUND_TOP + 14, TEXT_BODY, COLOR_WHITE,
               say_name(view->language, "tactics.ground", tactics_legend.terrains[ground].name));
    fw_draw_text(view->list, (fw_vec2){PANEL_LEFT + PANEL_WIDTH, GROUND_TOP + 14}, TEXT_SMALL,
                 FW_ALIGN_RIGHT, COLOR_SILVER, facts.text);
    draw_rule(view, CARD_TOP - 4);
}

static void draw_stats(const fw_unit *unit, const game_view *view, float top) {
    const char *const keys[] = {"tactics.attack", "tactics.defence", "tactics.hit",
                                "tactics.move",   "tactics.range",   "tactics.priority"};
    const phrase values[] = {
        number(unit->attack),
        number(unit->defence),
        phrase_format("%d%%", (int)unit->hit),
        number(unit->move),
        unit->min_range == unit->max_range
            ? number(unit->max_range)
            : phrase_format("%d-%d", (int)unit->min_range, (int)unit->max_range),
        number(unit->priority)};
    for (int32_t i = 0; i < COUNT_OF(keys); i++) {
        int32_t row = i / 2, column = i % 2;
        ui_stat(view->list,
                (fw_rect){(float)(PANEL_LEFT + column * 120), top + (float)(row * LINE), 104, LINE},
                say(view->language, keys[i]), values[i].text);
    }
}

phrase tactics_traits(const fw_unit *unit, const language *language) {
    static const char *const stances[] = {"", "tactics.stance.reactive", "tactics.stance.patrol",
                                          "tactics.stance.wander"};
    phrase talent = say_with(language,
                             unit->aura > 0               ? "tactics.trait.aura"
                             : unit->healing > 0          ? "tactics.trait.healing"
                             : unit->kind == CLASS_ARCHER ? "tactics.trait.archer"
                             : unit->kind == CLASS_FLYER  ? "tactics.trait.flyer"
                                                          : "",
                             number(unit->aura > 0 ? unit->aura : unit->healing).text,
                             number(unit->aura_range).text, NULL);
    return joined(talent, say(language, stances[unit->stance]));
}

static void draw_unit_card(const tactics_match *match, const game_view *view, int32_t index) {
    static const fw_color item_colors[ITEM_COUNT] = {COLOR_GREEN, COLOR_ORANGE, COLOR_CYAN};
    const fw_unit *unit = &match->units[index];
    int32_t hp = tactics_shown_hp(match, index);
    fw_draw_rect(view->list, (fw_rect){PANEL_LEFT, CARD_TOP + 6, 68, 68}, COLOR_SLATE);
    fw_draw_sprite(view->list, tactics_unit_sprites[unit->kind],
                   (fw_rect){PANEL_LEFT + 2, CARD_TOP + 8, 64, 64}, 0, false,
                   team_color(unit->team));
    write_line(view, PANEL_LEFT + 78, CARD_TOP + 16, TEXT_BODY, COLOR_WHITE,
               tactics_unit_name(match, view->language, index).text);
    const char *class_name =
        say_name(view->language, "tactics.class", tactics_class_names[unit->kind]);
    write_line(view, PANEL_LEFT + 78, CARD_TOP + 37, TEXT_SMALL, COLOR_SILVER,
               unit->leader ? say_with(view->language, "tactics.leader", class_name, NULL).text
               : *match->scenario.names[index] ? class_name
                                               : "");
    fw_rect bar = {PANEL_LEFT + 78, CARD_TOP + 52, PANEL_WIDTH - 78, 22};
    ui_bar(view->list, bar, (float)hp / (float)unit->max_hp, COLOR_DARK_GREEN);
    fw_draw_text(view->list, rect_center(bar), TEXT_SMALL, FW_ALIGN_CENTER, COLOR_WHITE,
                 phrase_format("%d / %d", (int)hp, (int)unit->max_hp).text);
    draw_stats(unit, view, CARD_TOP + 78);
    float x = PANEL_LEFT, y = CARD_TOP + 157;
    for (int32_t slot = 0; slot < FW_UNIT_ITEMS; slot++) {
        int32_t item = unit->items[slot] - 1;
        if (item >= 0) {
            const char *name = say_name(view->language, "tactics.item", tactics_item_names[item]);
            fw_draw_sprite(view->list, tactics_badge_sprites[BADGE_ITEM],
                           (fw_rect){x - 3, y - 8, 16, 16}, 0, false, item_colors[item]);
            write_line(view, x + 14, y, TEXT_SMALL, COLOR_WHITE, name);
            x += ui_text_width(name, TEXT_SMALL) + 18;
        }
    }
    ui_paragraph(view->list, (fw_rect){PANEL_LEFT, y + (x > PANEL_LEFT ? 8 : -8), PANEL_WIDTH, 52},
                 TEXT_SMALL, COLOR_SAND, tactics_traits(unit, view->language).text);
}

static void draw_key(const game_view *view, int32_t row, fw_color color, const char *key) {
    ui_key(view->list, (fw_vec2){PANEL_LEFT, (float)(ADVICE_TOP + 9 + row * SMALL_LINE)}, color,
           say(view->language, key));
}

static void draw_advice(const tactics_match *match, const game_view *view) {
    fw_action plan[FW_MAX_PLAN];
    draw_rule(view, ADVICE_TOP - 4);
    draw_key(view, 0, COLOR_DANGER, view->shows_ai ? "tactics.ai.threat" : "tactics.key.danger");
    draw_key(view, 1, view->shows_ai ? COLOR_CYAN : COLOR_MOVE,
             view->shows_ai ? "tactics.ai.move" : "tactics.key.move");
    draw_key(view, 2, view->shows_ai ? COLOR_ORANGE : COLOR_STRIKE,
             view->shows_ai ? "tactics.ai.target" : "tactics.key.strike");
    draw_key(view, 3, view->shows_ai ? COLOR_YELLOW : COLOR_ENEMY_MOVE,
             view->shows_ai ? "tactics.ai.weighed" : "tactics.key.enemy_move");
    if (view->shows_ai && fw_commander_plan(match->commanders[match->screen.team], plan) > 0) {
        tactics_draw_options(match, view, plan[0].unit,
                             (fw_rect){PANEL_LEFT, ADVICE_TOP + 82, PANEL_WIDTH, 0});
    }
}

static void draw_hint(const tactics_match *match, const game_view *view) {
    static const char *const hints[PHASE_THINK] = {"unit",   "move",   "action",
                                                   "action", "target", "action"};
    phase phase = match->screen.phase;
    draw_rule(view, HINT_TOP);
    fw_rect box = {PANEL_LEFT, HINT_TOP + 4, PANEL_WIDTH, 52};
    if (phase == PHASE_CHOOSE_UNIT && match->turn->unit != FW_NOBODY) {
        phrase name = tactics_unit_name(match, view->language, match->turn->unit);
        ui_paragraph(view->list, box, TEXT_SMALL, COLOR_ICE,
                     say_with(view->language, "tactics.hint.priority", name.text, NULL).text);
    } else if (phase < PHASE_THINK) {
        ui_paragraph(view->list, box, TEXT_SMALL, COLOR_ICE,
                     say_name(view->language, "tactics.hint", hints[phase]));
    } else if (phase != PHASE_OVER) {
        write_line(view, PANEL_LEFT, HINT_TOP + 22, TEXT_BODY, team_color(match->screen.team),
                   say_name(view->language, "tactics.banner",
                            match->screen.team == TEAM_PLAYER ? "player" : "enemy"));
    }
    if (phase == PHASE_CHOOSE_UNIT) {
        ui_button(view->list, END_TURN_BUTTON, say(view->language, "tactics.menu.end_turn"), false);
    }
}

static void draw_menu(const tactics_match *match, const game_view *view) {
    static const char *const entries[] = {"attack",   "heal",   "item", "wait",
                                          "end_turn", "danger", "save", "load"};
    menu menu = layout_menu(match);
    const int32_t *items = match->units[match->screen.action.unit].items;
    if (menu.count > 0) {
        ui_panel(view->list, menu.box);
    }
    for (int32_t row = 0; row < menu.count; row++) {
        int32_t slot = menu.entries[row] - ENTRY_FIRST_SLOT;
        const char *text =
            slot < 0 ? say_name(view->language, "tactics.menu", entries[menu.entries[row]])
                     : say_name(view->language, "tactics.use", tactics_item_names[items[slot] - 1]);
        ui_button(view->list, layout_menu_row(&menu, row), text, row == match->screen.menu_row);
    }
}

static void draw_banner(const tactics_match *match, const game_view *view) {
    const screen *screen = &match->screen;
    phrase turn = say_with(view->language, "tactics.turn", number(screen->round).text, NULL);
    phrase goal = goal_of(&match->scenario, view->language);
    bool by_sides = !match->scenario.by_priority;
    ui_banner(view->list, (float)screen->timer / BANNER_TICKS,
              by_sides ? team_color(screen->team) : COLOR_YELLOW,
              by_sides ? say_name(view->language, "tactics.banner",
                                  screen->team == TEAM_PLAYER ? "player" : "enemy")
                       : turn.text,
              by_sides && screen->round > 1 ? turn.text : goal.text);
}

/* The unit under the cursor, or else the one that is taking its turn. */
static int32_t unit_in_focus(const tactics_match *match) {
    const screen *screen = &match->screen;
    int32_t unit = fw_battle_unit_at(match->battle, screen->cursor);
    bool idle = screen->phase == PHASE_CHOOSE_UNIT || screen->phase == PHASE_TURN_MENU ||
                screen->phase == PHASE_THINK || screen->phase == PHASE_BANNER;
    return idle || (unit != FW_NOBODY && screen->phase != PHASE_WALK) ? unit : screen->action.unit;
}

void tactics_draw(const void *handle, const game_view *view) {
    const tactics_match *match = handle;
    int32_t unit = unit_in_focus(match);
    fw_draw_rect(view->list, BOARD_WINDOW, fw_color_mix(COLOR_PINE, COLOR_BLACK, 0.55f));
    tactics_draw_board(match, view);
    fw_draw_rect(view->list, (fw_rect){BOARD_WIDTH, 0, SCREEN_WIDTH - BOARD_WIDTH, SCREEN_HEIGHT},
                 COLOR_NIGHT);
    fw_draw_rect(view->list, (fw_rect){BOARD_WIDTH, 0, 2, SCREEN_HEIGHT}, COLOR_SLATE);
    draw_summary(match, view);
    draw_ground_card(match, view, unit == FW_NOBODY ? ON_FOOT : match->units[unit].movement);
    if (unit != FW_NOBODY) {
        draw_unit_card(match, view, unit);
    }
    draw_advice(match, view);
    draw_hint(match, view);
    draw_menu(match, view);
    if (match->screen.phase == PHASE_CHOOSE_TARGET) {
        tactics_draw_forecast(match, view);
    } else if (match->screen.phase == PHASE_BANNER) {
        draw_banner(match, view);
    }
}
