/* The AI view: the jump graph, the autopilot's search, and each enemy's box, probe and state. */
#include "platformer/view.h"

#define WALK_COLOR COLOR_SILVER
#define JUMP_COLOR COLOR_CYAN
#define FALL_COLOR COLOR_PURPLE
#define TRIED_COLOR COLOR_ORANGE
#define DIED_COLOR COLOR_RED
#define PLAN_COLOR COLOR_LIME
#define PROBE_COLOR COLOR_YELLOW
#define HUNT_COLOR COLOR_PINK

static const fw_color state_colors[STATE_COUNT] = {COLOR_GREEN,  COLOR_RED,    COLOR_CYAN,
                                                   COLOR_ORANGE, COLOR_PURPLE, COLOR_SILVER};

static void draw_search(const bot_trail *trail, fw_draw_list *list) {
    for (int32_t i = 1; i < trail->count; i++) {
        const trail_point *point = &trail->points[i];
        fw_vec2 at = point->at;
        if (point->kind == TRAIL_CHOSEN) {
            fw_draw_line(list, point[-1].at, at, 3, PLAN_COLOR);
        } else if (point->kind != TRAIL_START) {
            fw_draw_line(list, point[-1].at, at, 1.5f, fw_color_fade(TRIED_COLOR, 0.8f));
        }
        if (point->kind == TRAIL_DIED) {
            fw_draw_line(list, (fw_vec2){at.x - 5, at.y - 5}, (fw_vec2){at.x + 5, at.y + 5}, 2.5f,
                         DIED_COLOR);
            fw_draw_line(list, (fw_vec2){at.x - 5, at.y + 5}, (fw_vec2){at.x + 5, at.y - 5}, 2.5f,
                         DIED_COLOR);
        }
    }
}

static void draw_senses(const platformer *match, const actor *enemy, fw_draw_list *list) {
    const fw_body *body = &enemy->character.body;
    fw_rect box = fw_box_to_rect(body->box);
    float reach = (float)(enemy->facing * LEDGE_PROBE);
    fw_vec2 toe = {box.x + (enemy->facing > 0 ? box.width : 0) + reach, box.y + box.height};
    if (enemy->kind <= ACTOR_HUNTER && body_is_grounded(body) && !enemy->in_shell) {
        fw_level tiles = match->stage.physics;
        tiles.platform_count = 0;
        bool ledge = fw_body_ledge_ahead(&tiles, body, reach);
        bool wall = fw_body_wall_ahead(&tiles, body, reach);
        fw_vec2 nose = {toe.x - reach, toe.y - box.height / 2};
        fw_draw_arrow(list, (fw_vec2){toe.x, toe.y - 6}, (fw_vec2){toe.x, toe.y + 12}, 2,
                      ledge ? DIED_COLOR : PROBE_COLOR);
        fw_draw_arrow(list, nose, (fw_vec2){nose.x + 5 * reach, nose.y}, 2,
                      wall ? DIED_COLOR : PROBE_COLOR);
    }
    if (enemy->pilot.tick > 0) {
        fw_draw_arrow(list, rect_center(box), rect_center(cell_rect(enemy->pilot.edge.to)), 2,
                      HUNT_COLOR);
    }
}

/* The name of the chart's own state, which for the boss says more than the six. */
static const char *state_name(const platformer *match, const game_view *view, actor enemy) {
    const fw_brain *brain = match->brains.charts[enemy.kind == ACTOR_BOSS].brain;
    const fw_part *leaf =
        fw_brain_part(brain, fw_agents_leaf(platformer_agent_of(&match->brains, &enemy), 0));
    return say_name(view->language, "platformer.state", leaf ? leaf->name : "");
}

void platformer_draw_thoughts(const platformer *match, const game_view *view) {
    const world *world = &match->world;
    fw_draw_list *list = view->list;
    if (view->shows_ai) {
        fw_nav_graph_draw(match->bot.graph, WALK_COLOR, fw_color_fade(JUMP_COLOR, 0.55f),
                          fw_color_fade(FALL_COLOR, 0.8f), list);
        draw_search(&match->bot.trail, list);
        fw_body_draw(&world->hero.character.body, COLOR_WHITE, list);
    }
    for (const actor *actor = world->actors; actor < world->actors + world->actor_count; actor++) {
        fw_rect box = fw_box_to_rect(actor->character.body.box);
        bool selected = actor->id == view->selected;
        if (selected && actor->kind < ACTOR_HUNTER) {
            fw_vec2 feet = {box.x + box.width / 2, box.y + box.height};
            fw_draw_frame(list, rect_around(feet, 2 * NOTICE_ACROSS, 2 * NOTICE_UPRIGHT), 1,
                          PROBE_COLOR);
        }
        if (actor_is_enemy(actor) && (view->shows_ai || selected) && box.height > 0) {
            fw_body_draw(&actor->character.body, state_colors[actor->state], list);
            draw_senses(match, actor, list);
            ui_tag(list, (fw_vec2){box.x + box.width / 2, box.y - 15}, 10,
                   state_colors[actor->state], state_name(match, view, *actor));
        }
    }
}

void platformer_draw_key(const platformer *match, const game_view *view) {
    static const key_entry entries[] = {
        {WALK_COLOR, "platformer.key.walk"}, {JUMP_COLOR, "platformer.key.jump"},
        {FALL_COLOR, "platformer.key.fall"}, {PROBE_COLOR, "platformer.key.probe"},
        {PLAN_COLOR, "platformer.key.plan"}, {TRIED_COLOR, "platformer.key.tried"},
        {DIED_COLOR, "platformer.key.died"}, {HUNT_COLOR, "platformer.key.hunt"}};
    enum { COLUMNS = 4, COLUMN_WIDTH = 170, ROW_HEIGHT = 18 };
    fw_rect panel = {12, PANEL_HEIGHT + 8, COLUMNS * COLUMN_WIDTH + 16, 3 * ROW_HEIGHT + 12};
    ui_panel(view->list, panel);
    int32_t count = COUNT_OF(entries) - !match->level.has_hunter; /* the last is the hunters' */
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / COLUMNS;
        fw_vec2 at = {panel.x + 12 + (float)(i % COLUMNS * COLUMN_WIDTH),
                      panel.y + 15 + (float)(row * ROW_HEIGHT)};
        ui_key(view->list, at, entries[i].color, say(view->language, entries[i].meaning));
    }
    phrase effort = say_with(
        view->language, match->scenery.manual ? "platformer.key.resting" : "platformer.key.effort",
        number(match->bot.trail.moves).text, number(match->bot.trail.ticks).text, NULL);
    fw_draw_text(view->list, (fw_vec2){panel.x + 12, panel.y + 15 + 2 * ROW_HEIGHT}, TEXT_SMALL,
                 FW_ALIGN_LEFT, COLOR_WHITE, effort.text);
}

bool platformer_inspect(const void *opaque, const game_view *view, fw_rect panel) {
    static const char *const kinds[] = {"walker", "shelled",    "spiked", "hunter",
                                        "plant",  "cannonball", "boss"};
    const platformer *match = opaque;
    const actor *found = world_find_actor(&match->world, view->selected);
    if (!found || !actor_is_enemy(found)) {
        return false;
    }
    actor enemy = *found;
    fw_rect inside = rect_inset(panel, 8);
    ui_stat(view->list, (fw_rect){inside.x, inside.y, inside.width, 20},
            say_name(view->language, "platformer.kind", kinds[enemy.kind]),
            state_name(match, view, enemy));
    ui_brain(view, (fw_rect){inside.x, inside.y + 26, inside.width, inside.height - 26},
             match->brains.charts[enemy.kind == ACTOR_BOSS].brain,
             platformer_agent_of(&match->brains, &enemy), 0);
    return true;
}
