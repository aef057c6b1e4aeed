/* The AI view: what the enemy sees, where it means to go, and why. */
#include "common/palette.h"
#include "common/ui.h"
#include "tanks/view.h"

#define SEARCH_COLOR COLOR_BLUE
#define FIELD_COLOR COLOR_GREY
#define DANGER_COLOR COLOR_RED

enum { KEY_ROW = 20 };

/* A stand is drawn as its top left cell, and this moves that to the tank's middle. */
static const fw_view stand_view = {.offset = {0.5f, 0.5f}};

const fw_color tanks_state_colors[STATE_COUNT] = {
    [STATE_PATROL] = COLOR_GREEN, [STATE_CHASE] = COLOR_ORANGE,    [STATE_ATTACK_BASE] = COLOR_PINK,
    [STATE_EVADE] = COLOR_CYAN,   [STATE_SURROUND] = COLOR_PURPLE,
};

const char *const tanks_role_names[ROLE_COUNT] = {"attacker", "flanker", "defender", "attacker"};

static bool is_shown(const world *world, int32_t slot, const fw_draw_list *list) {
    const tank *tank = &world->tanks[slot];
    return is_active(tank) &&
           rect_contains(rect_inset(fw_draw_visible(list), -TILE), in_cells(tank_center(tank)));
}

/* Shading piles up, so in a crowd it is only for the tank being inspected. */
static bool is_in_focus(const world *world, int32_t slot, const game_view *view) {
    bool wanted = view->selected == NOBODY ? !world->stage.is_battle : slot == view->selected;
    return wanted && is_shown(world, slot, view->list);
}

static bool is_on_route(const mind *mind) {
    return mind->route.next < mind->route.count && mind->state != STATE_PATROL &&
           mind->state != STATE_EVADE;
}

/* The searches share their memory, so each is run again to be drawn. */
static void draw_search(const minds *minds, int32_t slot, fw_draw_list *list) {
    const route *route = &minds->each[slot].route;
    if (is_on_route(&minds->each[slot]) && route->errand.kind != ERRAND_SIEGE &&
        !route->is_detour) {
        fw_cell first;
        tanks_find_route(minds, slot, route->start, route->errand, &(fw_path){&first, 1});
        fw_draw_push_view(list, &stand_view);
        fw_search_draw(minds->search, fw_color_fade(SEARCH_COLOR, 0.4f), list);
        fw_draw_pop_view(list);
    }
}

/* An arrow on every tile, as one on every cell would bury the ground. */
static void draw_siege_field(const minds *minds, fw_draw_list *list) {
    const fw_field *field = tanks_siege_field(minds);
    cell_box box = tanks_visible_cells(minds->world, list);
    int32_t spacing = minds->world->stage.is_battle ? 2 * TILE : TILE;
    for (int32_t y = box.low.y / spacing * spacing; y < box.high.y; y += spacing) {
        for (int32_t x = box.low.x / spacing * spacing; x < box.high.x; x += spacing) {
            fw_cell next;
            if (fw_field_next(field, (fw_cell){x, y}, &next) == FW_OK) {
                fw_vec2 way = {(float)(next.x - x) * 0.35f, (float)(next.y - y) * 0.35f};
                fw_vec2 at = {(float)x + 0.5f, (float)y + 0.5f};
                fw_draw_arrow(list, (fw_vec2){at.x - way.x, at.y - way.y},
                              (fw_vec2){at.x + way.x, at.y + way.y}, 0.07f, FIELD_COLOR);
            }
        }
    }
}

static void draw_hazards(const minds *minds, int32_t slot, fw_draw_list *list) {
    fw_hazard hazards[MAX_HAZARDS];
    int32_t count = tanks_list_hazards(minds, slot, hazards);
    for (const fw_hazard *hazard = hazards; hazard < hazards + count; hazard++) {
        fw_rect box = {(float)hazard->low.x, (float)hazard->low.y,
                       (float)(hazard->high.x - hazard->low.x + 1),
                       (float)(hazard->high.y - hazard->low.y + 1)};
        fw_draw_rect(list, box, fw_color_fade(DANGER_COLOR, hazard->radius > 0 ? 0.18f : 0.3f));
    }
}

void tanks_draw_thoughts_below(const minds *minds, const game_view *view) {
    const world *world = minds->world;
    if (minds->ai == AI_CLASSIC) {
        return;
    }
    int32_t watched = view->selected == NOBODY ? 0 : view->selected;
    if (watched < world->tank_count && is_active(&world->tanks[watched])) {
        tanks_draw_sight(world, watched, view->list);
    }
    fw_draw_push_view(view->list, &stand_view);
    draw_siege_field(minds, view->list);
    fw_draw_pop_view(view->list);
    for (int32_t slot = world->first_enemy; slot < world->tank_count; slot++) {
        if (is_in_focus(world, slot, view)) {
            draw_search(minds, slot, view->list);
        }
        if (is_in_focus(world, slot, view) && works_as_squad(minds)) {
            draw_hazards(minds, slot, view->list);
        }
    }
}

static void draw_route(const tank *tank, const mind *mind, fw_draw_list *list) {
    const route *route = &mind->route;
    fw_color color = tanks_state_colors[mind->state];
    fw_vec2 from = in_cells(tank_center(tank));
    fw_cell stand = route->at;
    for (int32_t i = route->next; i < route->count; i++) {
        stand = stepped(stand, (heading)route->steps[i], 1);
        if (i + 1 == route->count || route->steps[i + 1] != route->steps[i]) {
            fw_draw_line(list, from, in_cells(center_of(stand)), 0.14f, color);
            from = in_cells(center_of(stand));
        }
    }
    if (route->errand.kind == ERRAND_GO) {
        fw_draw_ring(list, from, 0.6f, 0.14f, color);
    }
    fw_draw_circle(list, from, 0.25f, color);
}

/* In a crowd, a frame in the state's colour stands in for the words. */
static void draw_label(const minds *minds, int32_t slot, const game_view *view) {
    const world *world = minds->world;
    const mind *mind = &minds->each[slot];
    fw_rect box = tanks_tank_box(&world->tanks[slot]);
    fw_color color = tanks_state_colors[mind->state];
    if (world->stage.is_battle && slot != view->selected) {
        fw_draw_frame(view->list, rect_inset(box, -0.15f), 0.2f, color);
        return;
    }
    phrase text = phrase_format(
        "%s", say_name(view->language, "tanks.state", tanks_state_names[mind->state]));
    if (works_as_squad(minds)) {
        text = phrase_format("%s · %s", text.text,
                             say_name(view->language, "tanks.role", tanks_role_names[mind->role]));
    }
    float size = TEXT_SMALL / tanks_camera(world).scale;
    float half = ui_text_width(text.text, size) / 2 + size;
    fw_rect seen = fw_draw_visible(view->list);
    fw_vec2 at = {clamp_float(rect_center(box).x, seen.x + half, seen.x + seen.width - half),
                  box.y - 3 * size < seen.y ? box.y + TILE + size : box.y - 0.3f - size * 0.8f};
    ui_tag(view->list, at, size, color, text.text);
}

static void draw_plans(const minds *minds, int32_t slot, fw_draw_list *list) {
    const world *world = minds->world;
    const mind *mind = &minds->each[slot];
    if (mind->senses.sees_foe && minds->ai != AI_CLASSIC) {
        fw_draw_line(list, in_cells(tank_center(&world->tanks[slot])),
                     in_cells(tank_center(&world->tanks[mind->senses.foe])), 0.1f, SIGHT_COLOR);
    }
    if (is_on_route(mind)) {
        draw_route(&world->tanks[slot], mind, list);
    }
}

void tanks_draw_thoughts_above(const minds *minds, const game_view *view) {
    const world *world = minds->world;
    for (int32_t slot = world->first_enemy; slot < world->tank_count; slot++) {
        if ((view->shows_ai || slot == view->selected) && is_shown(world, slot, view->list)) {
            draw_plans(minds, slot, view->list);
            draw_label(minds, slot, view);
        }
        if (slot == view->selected) {
            fw_draw_frame(view->list, rect_inset(tanks_tank_box(&world->tanks[slot]), -0.25f),
                          0.12f, COLOR_WHITE);
        }
    }
}

static bool has_learned(const fw_learner *leads, int32_t first_state) {
    const float *values = fw_learner_values(leads, NULL, NULL) + first_state * LEADS;
    bool any = false;
    for (int32_t i = 0; i < FLIGHTS * LEADS; i++) {
        any |= values[i] > 0;
    }
    return any;
}

/* The learned values for the first player as it moves now: a row for each time in the air. */
static void draw_leads(const minds *minds, const game_view *view, fw_rect area) {
    static const char *const captions[] = {"tanks.ai.lead_x", "tanks.ai.lead_y"};
    area.y += ui_paragraph(view->list, area, TEXT_SMALL, COLOR_WHITE,
                           say(view->language, "tanks.ai.leads")) +
              4;
    float scale = (area.width - PANEL_MARGIN) / 2 / LEADS;
    for (int32_t axis = 0; axis < 2; axis++) {
        fw_vec2 corner = {area.x + (float)axis * (area.width + PANEL_MARGIN) / 2, area.y};
        fw_draw_push_view(view->list, &(fw_view){.offset = corner, .scale = scale});
        int32_t state = tanks_lead_state(&minds->shared.trails[0], (heading)axis);
        fw_learner_draw(minds->leads, state, FLIGHTS, view->list);
        fw_draw_pop_view(view->list);
        if (!has_learned(minds->leads, state)) {
            ui_tag(view->list,
                   (fw_vec2){corner.x + scale * LEADS / 2, corner.y + scale * FLIGHTS / 2},
                   TEXT_SMALL, COLOR_SILVER, say(view->language, "tanks.ai.unlearned"));
        }
        fw_draw_text(
            view->list, (fw_vec2){corner.x + scale * LEADS / 2, corner.y + scale * FLIGHTS + 10},
            TEXT_SMALL, FW_ALIGN_CENTER, COLOR_SILVER, say(view->language, captions[axis]));
    }
}

void tanks_draw_ai_key(const minds *minds, const game_view *view) {
    static const key_entry layers[] = {{SIGHT_COLOR, "tanks.ai.sight"},
                                       {SEARCH_COLOR, "tanks.ai.search"},
                                       {FIELD_COLOR, "tanks.ai.field"},
                                       {DANGER_COLOR, "tanks.ai.danger"}};
    ui_panel(view->list, guide_panel);
    fw_rect area = rect_inset(guide_panel, PANEL_MARGIN);
    area.y += ui_paragraph(view->list, area, TEXT_BODY, COLOR_YELLOW,
                           say(view->language, "tanks.ai.title")) +
              KEY_ROW / 2.0f;
    for (int32_t state = 0; state < STATE_COUNT; state++) {
        const char *name = tanks_state_names[state];
        ui_key(view->list, (fw_vec2){area.x, area.y}, tanks_state_colors[state],
               phrase_format("%s: %s", say_name(view->language, "tanks.state", name),
                             say_name(view->language, "tanks.does", name))
                   .text);
        area.y += KEY_ROW;
    }
    area.y += 6;
    if (minds->ai != AI_CLASSIC) {
        area.y += ui_keys(view, (fw_vec2){area.x, area.y}, KEY_ROW, layers, COUNT_OF(layers));
    }
    if (works_as_squad(minds)) {
        draw_leads(minds, view, area);
    }
}
