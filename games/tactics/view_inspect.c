/* What an AI weighed, and what an enemy could do next. */
#include "common/numbers.h"
#include "common/ui.h"
#include "tactics/sprites.h"
#include "tactics/view.h"

enum { MAX_OPENINGS = 4, OPENING_HEIGHT = 40 };

/* A unit's most damaging attack on one target. */
typedef struct opening {
    int32_t target;
    double damage, kill;
} opening;

static phrase describe_action(const tactics_match *match, const language *language,
                              const fw_action *action) {
    static const char *const keys[] = {"tactics.option.wait", "tactics.option.attack",
                                       "tactics.option.heal", "tactics.option.item"};
    bool has_target = action->kind == FW_ACTION_ATTACK || action->kind == FW_ACTION_HEAL;
    return say_with(
        language, keys[action->kind],
        phrase_format("%d,%d", (int)action->to.x, (int)action->to.y).text,
        tactics_unit_name(match, language, has_target ? action->target : action->unit).text, NULL);
}

void tactics_draw_options(const tactics_match *match, const game_view *view, int32_t unit,
                          fw_rect box) {
    fw_candidate options[FW_MAX_CANDIDATES];
    int32_t count = fw_commander_explain(match->commanders[match->units[unit].team], unit, options);
    write_line(view, box.x, box.y, TEXT_SMALL, COLOR_WHITE,
               say_with(view->language, count > 0 ? "tactics.ai.options" : "tactics.ai.no_options",
                        tactics_unit_name(match, view->language, unit).text, NULL)
                   .text);
    for (int32_t i = 0; i < count; i++) {
        float y = box.y + (float)((i + 1) * SMALL_LINE);
        fw_color color = i == 0 ? COLOR_YELLOW : COLOR_SILVER;
        write_line(view, box.x, y, TEXT_SMALL, color,
                   describe_action(match, view->language, &options[i].action).text);
        fw_draw_text(view->list, (fw_vec2){box.x + box.width, y}, TEXT_SMALL, FW_ALIGN_RIGHT, color,
                     number(options[i].score).text);
    }
}

static opening best_opening(const tactics_match *match, int32_t unit, int32_t target,
                            int32_t places) {
    opening best = {.target = target};
    for (int32_t i = 0; i < places; i++) {
        fw_forecast odds;
        fw_action attack = {FW_ACTION_ATTACK, unit, match->cells[i], target};
        if (fw_battle_forecast(match->battle, &attack, &odds) == FW_OK &&
            match->units[target].hp - odds.defender.mean_hp > best.damage) {
            best = (opening){target, match->units[target].hp - odds.defender.mean_hp,
                             odds.defender.death};
        }
    }
    return best;
}

/* The most damaging first. Those that are left over have no damage. */
static void find_openings(const tactics_match *match, int32_t unit,
                          opening openings[MAX_OPENINGS]) {
    int32_t places = 0;
    fw_battle_moves(match->battle, unit, match->cells, MAX_MOVE_CELLS, &places);
    for (int32_t target = 0; target < match->scenario.unit_count; target++) {
        opening held = best_opening(match, unit, target, places);
        for (int32_t i = 0; i < MAX_OPENINGS; i++) {
            if (held.damage > openings[i].damage) {
                opening lesser = openings[i];
                openings[i] = held;
                held = lesser;
            }
        }
    }
}

/* Each target's health, with the share that it should expect to lose in red. */
static void draw_openings(const tactics_match *match, const game_view *view, fw_rect box) {
    opening openings[MAX_OPENINGS] = {{0}};
    find_openings(match, view->selected, openings);
    write_line(view, box.x, box.y, TEXT_BODY, COLOR_WHITE,
               say(view->language,
                   openings[0].damage > 0 ? "tactics.ai.in_reach" : "tactics.ai.none_in_reach"));
    for (int32_t i = 0; i < MAX_OPENINGS && openings[i].damage > 0; i++) {
        const fw_unit *target = &match->units[openings[i].target];
        float top = box.y + 16 + (float)(i * OPENING_HEIGHT);
        fw_draw_sprite(view->list, tactics_unit_sprites[target->kind],
                       (fw_rect){box.x, top, 32, 32}, 0, false, team_color(target->team));
        write_line(view, box.x + 40, top + 8, TEXT_SMALL, COLOR_SILVER,
                   say_with(view->language, "tactics.ai.opening",
                            tactics_unit_name(match, view->language, openings[i].target).text,
                            number(openings[i].damage).text, number(openings[i].kill * 100).text,
                            NULL)
                       .text);
        fw_rect bar = {box.x + 40, top + 19, box.width - 40, 12};
        ui_bar(view->list, bar, (float)target->hp / (float)target->max_hp, COLOR_RED);
        bar = rect_inset(bar, 2);
        bar.width *= (float)((target->hp - openings[i].damage) / target->max_hp);
        fw_draw_rect(view->list, bar, COLOR_GREEN);
    }
}

bool tactics_inspect(const void *handle, const game_view *view, fw_rect panel) {
    static const char *const methods[] = {[FW_COMMANDER_PLANNER] = "tactics.ai.planner",
                                          [FW_COMMANDER_GREEDY] = "tactics.ai.greedy",
                                          [FW_COMMANDER_FUZZY] = "tactics.ai.greedy",
                                          [FW_COMMANDER_RANDOM] = ""};
    const tactics_match *match = handle;
    int32_t index = view->selected;
    if (index < 0 || index >= match->scenario.unit_count || match->units[index].hp == 0) {
        return false;
    }
    const fw_unit *unit = &match->units[index];
    fw_rect box = rect_inset(panel, 14);
    fw_draw_sprite(view->list, tactics_unit_sprites[unit->kind], (fw_rect){box.x, box.y, 48, 48}, 0,
                   true, team_color(unit->team));
    write_line(view, box.x + 58, box.y + 12, TEXT_LARGE, COLOR_WHITE,
               tactics_unit_name(match, view->language, index).text);
    ui_paragraph(view->list, (fw_rect){box.x + 58, box.y + 28, box.width - 58, 36}, TEXT_SMALL,
                 COLOR_SAND, tactics_traits(unit, view->language).text);
    box.y += 80;
    draw_openings(match, view, box);
    box.y += 32 + MAX_OPENINGS * OPENING_HEIGHT;
    tactics_draw_options(match, view, index, box);
    box.y += (FW_MAX_CANDIDATES + 1) * SMALL_LINE;
    box.height = panel.y + panel.height - box.y;
    ui_paragraph(view->list, box, TEXT_SMALL, COLOR_SILVER,
                 say(view->language, methods[match->kinds[unit->team]]));
    return true;
}
