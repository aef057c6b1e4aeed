/* One enemy up close: what it perceives, its chart or tree, and why it last changed its mind. */
#include "common/palette.h"
#include "common/ui.h"
#include "tanks/sprites.h"
#include "tanks/view.h"

enum { PORTRAIT = 48, PERCEPTS_TOP = 70, DIAGRAM_TOP = 90 };

static void draw_heading(const minds *minds, const game_view *view, fw_rect panel) {
    const tank *tank = &minds->world->tanks[view->selected];
    const mind *mind = &minds->each[view->selected];
    tanks_draw_tank(view->list, tank->kind, (fw_rect){panel.x, panel.y, PORTRAIT, PORTRAIT},
                    HEADING_UP, 0, tanks_kind_color(tank->kind));
    fw_vec2 at = {panel.x + PORTRAIT + 12, panel.y + 12};
    fw_draw_text(view->list, at, TEXT_LARGE, FW_ALIGN_LEFT, tanks_state_colors[mind->state],
                 say_name(view->language, "tanks.state", tanks_state_names[mind->state]));
    if (works_as_squad(minds)) {
        fw_draw_text(view->list, (fw_vec2){panel.x + panel.width, at.y}, TEXT_BODY, FW_ALIGN_RIGHT,
                     COLOR_WHITE,
                     say_name(view->language, "tanks.role", tanks_role_names[mind->role]));
    }
    at.y += 26;
    fw_draw_text(view->list, at, TEXT_SMALL, FW_ALIGN_LEFT, COLOR_SILVER,
                 say_with(view->language, "tanks.inspect.facts",
                          say_name(view->language, "tanks.kind", tanks_kind_names[tank->kind]),
                          number(tank->health).text,
                          mind->senses.foe == NOBODY ? "-" : number(mind->senses.distance).text,
                          number(mind->senses.allies).text, NULL)
                     .text);
}

static void draw_percepts(const senses *senses, const game_view *view, fw_rect panel) {
    static const char *const names[] = {"visible", "shot", "wounded", "isolated"};
    float width = panel.width / COUNT_OF(names);
    for (int32_t bit = 0; bit < COUNT_OF(names); bit++) {
        fw_vec2 center = {panel.x + width * ((float)bit + 0.5f), panel.y + PERCEPTS_TOP};
        ui_button(view->list, rect_around(center, width - 6, 24),
                  say_name(view->language, "tanks.percept", names[bit]),
                  senses->percepts >> bit & 1);
    }
}

void tanks_draw_inspector(const minds *minds, const game_view *view, fw_rect panel) {
    draw_heading(minds, view, panel);
    fw_rect diagram = {panel.x, panel.y + DIAGRAM_TOP, panel.width, panel.height - DIAGRAM_TOP};
    if (!minds->agents) {
        ui_paragraph(view->list, diagram, TEXT_BODY, COLOR_SILVER,
                     say(view->language, "tanks.inspect.classic"));
        return;
    }
    int32_t agent = view->selected - minds->world->first_enemy;
    draw_percepts(&minds->each[view->selected].senses, view, panel);
    ui_brain(view, diagram, minds->brain, minds->agents, agent);
}
