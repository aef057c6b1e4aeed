#include "common/numbers.h"
#include "common/ui.h"
#include "tactics/layout.h"
#include "tactics/sprites.h"
#include "tactics/view.h"

enum {
    FORECAST_WIDTH = 480,
    FORECAST_HEIGHT = 196,
    HEALING_HEIGHT = 72,
    FORECAST_MARGIN = 14,
    ROW = 21
};

static phrase percent(double chance) {
    return phrase_format("%s%%", number(chance * 100).text);
}

static void draw_heading(const tactics_match *match, const game_view *view, int32_t index,
                         fw_rect box) {
    const fw_unit *unit = &match->units[index];
    fw_draw_sprite(view->list, tactics_unit_sprites[unit->kind], (fw_rect){box.x, box.y, 32, 32}, 0,
                   unit->team == TEAM_ENEMY, team_color(unit->team));
    ui_stat(view->list, (fw_rect){box.x + 40, box.y, box.width - 40, 32},
            tactics_unit_name(match, view->language, index).text,
            phrase_format("%d/%d", (int)unit->hp, (int)unit->max_hp).text);
}

/* Each number of hit points that the unit may be left with, over a bar of its chance. */
static void draw_fates(const fw_odds *odds, const game_view *view, fw_rect box) {
    fw_draw_text(view->list, (fw_vec2){box.x, box.y + 8}, TEXT_SMALL, FW_ALIGN_LEFT, COLOR_SILVER,
                 say(view->language, "tactics.hp_after"));
    float width = box.width / (float)odds->count;
    for (int32_t i = 0; i < odds->count; i++) {
        fw_rect slot = {box.x + width * (float)i, box.y + 20, width - 3, 24};
        ui_bar(view->list, slot, (float)odds->chance[i],
               odds->hp[i] > 0 ? COLOR_DARK_BLUE : COLOR_RED);
        fw_draw_text(view->list, rect_center(slot), TEXT_SMALL, FW_ALIGN_CENTER, COLOR_WHITE,
                     phrase_format("%d: %s", (int)odds->hp[i], percent(odds->chance[i]).text).text);
    }
}

static void draw_side(const tactics_match *match, const game_view *view, int32_t unit,
                      const fw_odds *odds, fw_rect box) {
    const fw_strike *strike = &odds->strike;
    const char *const keys[] = {"tactics.damage", "tactics.hit", "tactics.critical",
                                "tactics.falls"};
    const phrase values[] = {number(strike->damage), percent(strike->hit / 100.0),
                             percent(strike->critical / 100.0), percent(odds->death)};
    draw_heading(match, view, unit, box);
    for (int32_t row = 0; row < COUNT_OF(keys); row++) {
        bool applies = strike->blows > 0 || row + 1 == COUNT_OF(keys);
        ui_stat(view->list, (fw_rect){box.x, box.y + 36 + (float)(row * ROW), box.width, ROW},
                say(view->language, keys[row]), applies ? values[row].text : "-");
    }
    draw_fates(odds, view, (fw_rect){box.x, box.y + 40 + 4 * ROW, box.width, 44});
}

void tactics_draw_forecast(const tactics_match *match, const game_view *view) {
    const fw_action *action = &match->screen.action;
    fw_view camera = layout_camera(match);
    float fight = camera.offset.y + fw_grid_center(match->grid, action->to).y * camera.scale;
    float height = action->kind == FW_ACTION_HEAL ? HEALING_HEIGHT : FORECAST_HEIGHT;
    fw_rect box = {(BOARD_WIDTH - FORECAST_WIDTH) / 2.0f,
                   fight > SCREEN_HEIGHT / 2.0f ? 6 : SCREEN_HEIGHT - height - 6, FORECAST_WIDTH,
                   height};
    ui_panel(view->list, box);
    fw_rect left = rect_inset(box, FORECAST_MARGIN);
    left.width = left.width / 2 - FORECAST_MARGIN;
    fw_rect right = left;
    right.x += left.width + 2 * FORECAST_MARGIN;
    fw_forecast forecast;
    if (action->kind == FW_ACTION_HEAL) {
        const fw_unit *patient = &match->units[action->target];
        int32_t gain = min_int(match->units[action->unit].healing, patient->max_hp - patient->hp);
        draw_heading(match, view, action->target, left);
        ui_stat(view->list, (fw_rect){right.x, right.y, right.width, 32},
                say(view->language, "tactics.healing"), phrase_format("+%d", (int)gain).text);
    } else if (fw_battle_forecast(match->battle, action, &forecast) == FW_OK) {
        draw_side(match, view, action->unit, &forecast.attacker, left);
        draw_side(match, view, action->target, &forecast.defender, right);
    }
}
