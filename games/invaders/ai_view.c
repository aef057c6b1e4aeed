/* What the aliens, the boss and the pilot are thinking. */
#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"
#include "invaders/view.h"

enum {
    DANGER_CELL = 10,
    DANGER_COLUMNS = FIELD_WIDTH / DANGER_CELL,
    DANGER_ROWS = FIELD_HEIGHT / DANGER_CELL,
    FORECAST_FRAMES = 40,
    PRACTICE_FORECAST_FRAMES = 20,
};

#define TRACK_COLOR 0xaab6cc60u
#define DANGER_COLOR 0xe8484f80u
#define TIME_RISE 3.0f /* pixels up for each tick ahead, when the ship moves on a line */

static const fw_color state_colors[ALIEN_STATES] = {COLOR_GREY, COLOR_YELLOW, COLOR_RED, COLOR_CYAN,
                                                    COLOR_PINK};

static const char *state_name(const game_view *view, int32_t state) {
    return say_name(view->language, "invaders.state", invaders_state_names[state]);
}

/* Practice patterns are dense, and long tracks would hide them. */
static int32_t forecast_frames(const world *world) {
    return world->level ? FORECAST_FRAMES : PRACTICE_FORECAST_FRAMES;
}

/* Along the ship's line, or over the whole field when it flies freely. */
static void draw_danger(const world *world, const fw_bullet_arrays *bullets, fw_draw_list *list) {
    float levels[DANGER_COLUMNS * DANGER_ROWS];
    fw_ship ship = invaders_ship(world);
    fw_danger_map map = {.area = {0, SHIP_LINE - SHIP_RADIUS, FIELD_WIDTH, SHIP_WIDTH},
                         .columns = FIELD_WIDTH / SHIP_SPEED,
                         .rows = 1,
                         .radius = ship.radius,
                         .horizon = forecast_frames(world),
                         .levels = levels};
    if (!world->level) {
        map.area = (fw_rect){0, 0, FIELD_WIDTH, FIELD_HEIGHT};
        map.columns = DANGER_COLUMNS;
        map.rows = DANGER_ROWS;
    }
    fw_danger_map_fill(&map, bullets);
    fw_danger_map_draw(&map, world->level ? COLOR_RED : DANGER_COLOR, list);
}

void invaders_draw_forecast(const brains *brains, bool shows_plan, fw_draw_list *list) {
    const world *world = brains->world;
    rammers room;
    fw_bullet_arrays bullets = fw_bullets_arrays(world->bullets);
    fw_bullet_arrays aliens = invaders_rammers(&world->now, &room);
    draw_danger(world, &bullets, list);
    fw_dodge_draw_tracks(&bullets, forecast_frames(world), TRACK_COLOR, list);
    fw_dodge_draw_tracks(&aliens, FORECAST_FRAMES, COLOR_PINK, list);
    if (shows_plan) {
        fw_dodger_draw(brains->dodger, world->level ? TIME_RISE : 0, list);
    }
}

void invaders_draw_states(const brains *brains, const game_view *view) {
    const scene *now = &brains->world->now;
    for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
        const alien *alien = &now->aliens[slot];
        int32_t state = fw_agents_behavior(brains->aliens, slot);
        if (alien->health > 0 && state > STATE_PATROL) {
            fw_color color = state_colors[state];
            fw_draw_line(view->list, alien->at, invaders_slot(now, slot), 1,
                         fw_color_fade(color, 0.4f));
            fw_draw_ring(view->list, alien->at, ALIEN_WIDTH * 0.7f, 2, color);
            ui_tag(view->list, (fw_vec2){alien->at.x, alien->at.y - ALIEN_HEIGHT - 6}, TEXT_SMALL,
                   color, state_name(view, state));
        }
        if (alien->health > 0 && slot == view->selected) {
            fw_draw_frame(view->list, rect_around(alien->at, SLOT_WIDTH, SLOT_HEIGHT), 2,
                          COLOR_WHITE);
        }
    }
    const fw_part *leaf = fw_brain_part(brains->boss_brain, fw_agents_leaf(brains->boss, 0));
    if (now->boss.health > 0 && leaf) {
        const fw_part *phase = fw_brain_part(brains->boss_brain, leaf->parent);
        phrase path = leaf->parent > 0 ? phrase_format("%s > %s", phase->name, leaf->name)
                                       : phrase_format("%s", leaf->name);
        ui_tag(view->list, (fw_vec2){now->boss.at.x, now->boss.at.y - BOSS_HEIGHT * 0.8f},
               TEXT_BODY, COLOR_YELLOW, path.text);
    }
}

void invaders_draw_ai_key(const brains *brains, const game_view *view) {
    static const key_entry marks[] = {{COLOR_SILVER, "invaders.key.track"},
                                      {COLOR_RED, "invaders.key.danger"},
                                      {COLOR_BLUE, "invaders.key.searched"},
                                      {COLOR_DARK_RED, "invaders.key.hit"},
                                      {COLOR_LIME, "invaders.key.route"}};
    bool campaign = brains->world->level != NULL;
    fw_rect rest = rect_inset(GUIDE_PANEL, PANEL_PADDING);
    fw_vec2 at = {rest.x, rest.y + 8};
    const float pitch = 21;
    ui_panel(view->list, GUIDE_PANEL);
    if (campaign) {
        fw_draw_text(view->list, at, TEXT_BODY, FW_ALIGN_LEFT, COLOR_WHITE,
                     say(view->language, "invaders.key.aliens"));
        for (int32_t state = 0; state < ALIEN_STATES; state++) {
            at.y += pitch;
            ui_key(view->list, at, state_colors[state], state_name(view, state));
        }
        at.y += pitch * 1.4f;
    }
    fw_draw_text(view->list, at, TEXT_BODY, FW_ALIGN_LEFT, COLOR_WHITE,
                 say(view->language, "invaders.key.pilot"));
    at.y += ui_keys(view, (fw_vec2){at.x, at.y + pitch}, pitch, marks, COUNT_OF(marks));
    if (!campaign) {
        at.y += pitch;
        ui_key(view->list, at, COLOR_DARK_GREEN, say(view->language, "invaders.key.course"));
    }
    at.y += pitch;
    ui_paragraph(view->list, (fw_rect){rest.x, at.y, rest.width, rest.y + rest.height - at.y},
                 TEXT_SMALL, COLOR_SILVER,
                 say(view->language, campaign ? "invaders.key.line" : "invaders.key.plane"));
}

void invaders_draw_inspector(const brains *brains, const game_view *view, fw_rect panel) {
    const float heading = 36;
    bool is_boss = view->selected == PICKED_BOSS;
    const fw_agents *agents = is_boss ? brains->boss : brains->aliens;
    int32_t agent = is_boss ? 0 : view->selected;
    const char *name = invaders_alien_traits[brains->world->now.aliens[agent].kind].name;
    fw_draw_text(view->list, (fw_vec2){panel.x, panel.y + heading / 2}, TEXT_LARGE, FW_ALIGN_LEFT,
                 COLOR_WHITE,
                 is_boss ? say(view->language, "invaders.boss")
                         : say_name(view->language, "invaders.alien", name));
    ui_brain(view, (fw_rect){panel.x, panel.y + heading, panel.width, panel.height - heading},
             is_boss ? brains->boss_brain : brains->alien_brain, agents, agent);
}
