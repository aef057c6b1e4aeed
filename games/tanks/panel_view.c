/* The panels beside the field: the score, and a guide to what is on it or a map of it. */
#include "common/palette.h"
#include "common/ui.h"
#include "tanks/sprites.h"
#include "tanks/view.h"

enum { ROW = 28, ICON = 16, PORTRAIT = 32, MAP_SAMPLES = 64 };

const char *const tanks_kind_names[] = {"basic", "fast", "rapid", "armoured"};

static void draw_label(const game_view *view, fw_vec2 at, const char *text) {
    fw_draw_text(view->list, at, TEXT_BODY, FW_ALIGN_LEFT, COLOR_SILVER, text);
}

/* The place of the icon that is `index` from the right of a row. */
static fw_rect icon_box(fw_rect row, int32_t index, float spacing) {
    return (fw_rect){row.x + row.width - ICON - (float)index * spacing,
                     row.y + (row.height - ICON) / 2, ICON, ICON};
}

static void draw_title(const world *world, const game_view *view, fw_rect row) {
    const stage *stage = &world->stage;
    float middle = rect_center(row).y;
    ui_shadowed_text(view->list, (fw_vec2){row.x, middle}, TEXT_LARGE, FW_ALIGN_LEFT, COLOR_YELLOW,
                     stage->name[0] ? say_name(view->language, "tanks.level", stage->name)
                                    : say(view->language, "tanks.own_map"));
    if (stage->number > 0) {
        fw_draw_text(
            view->list, (fw_vec2){row.x + row.width, middle}, TEXT_BODY, FW_ALIGN_RIGHT, COLOR_GREY,
            say_with(view->language, "tanks.stage", number(stage->number).text, NULL).text);
    }
}

static void draw_armour(const world *world, const game_view *view, fw_rect row) {
    draw_label(view, (fw_vec2){row.x, rect_center(row).y}, say(view->language, "tanks.armour"));
    int32_t full = tank_models[KIND_PLAYER].health;
    int32_t index = 0;
    for (int32_t slot = world->player_count - 1; slot >= 0; slot--, index++) {
        const tank *player = &world->tanks[slot];
        for (int32_t i = full - 1; i >= 0; i--) {
            tanks_draw_heart(view->list, icon_box(row, index++, ICON + 3),
                             i < player->health ? COLOR_RED : COLOR_SLATE);
        }
        for (int32_t i = 0; i < player->stars; i++) {
            tanks_draw_bonus(view->list, BONUS_UPGRADE, icon_box(row, index++, ICON + 3));
        }
    }
}

static void draw_meter(const game_view *view, fw_rect row, const char *key, float fraction,
                       fw_color color) {
    draw_label(view, (fw_vec2){row.x, rect_center(row).y}, say(view->language, key));
    ui_bar(view->list, (fw_rect){row.x + row.width / 2, row.y + 7, row.width / 2, 14}, fraction,
           color);
}

static void draw_enemies_left(const world *world, const game_view *view, fw_rect row) {
    int32_t left = world->enemy_total - world->now.enemies_destroyed;
    ui_stat(view->list, row, say(view->language, "tanks.enemies"), number(left).text);
    row.y += ROW;
    for (int32_t i = 0; i < ENEMIES_IN_ALL; i++) {
        bool remains = i * world->enemy_total < left * ENEMIES_IN_ALL;
        tanks_draw_tank(view->list, KIND_BASIC, icon_box(row, ENEMIES_IN_ALL - 1 - i, ICON + 1),
                        HEADING_DOWN, 0, remains ? COLOR_RED : fw_color_fade(COLOR_SLATE, 0.4f));
    }
}

void tanks_draw_score_panel(const world *world, const game_view *view) {
    ui_panel(view->list, score_panel);
    fw_rect row = rect_inset(score_panel, PANEL_MARGIN);
    row.height = ROW;
    draw_title(world, view, row);
    row.y += ROW + 8;
    ui_stat(view->list, row, say(view->language, "tanks.score"), number(world->now.score).text);
    row.y += ROW;
    ui_stat(view->list, row, say(view->language, "tanks.lives"), number(world->now.lives).text);
    row.y += ROW;
    draw_armour(world, view, row);
    row.y += ROW;
    float full = world->stage.is_battle ? BATTLE_BASE_HEALTH : BASE_HEALTH;
    float health = (float)world->now.base_health / full;
    draw_meter(view, row, "tanks.base", health, health > 0.5f ? COLOR_GOLD : COLOR_RED);
    row.y += ROW;
    draw_enemies_left(world, view, row);
}

/* Returns the box for the entry's picture. */
static fw_rect draw_entry(const game_view *view, float top, int32_t index, const char *group,
                          const char *name) {
    fw_rect inside = rect_inset(guide_panel, PANEL_MARGIN);
    int32_t row = index / 2;
    fw_rect box = {inside.x + (float)(index % 2) * inside.width / 2,
                   inside.y + top + (float)row * (PORTRAIT + 14), PORTRAIT, PORTRAIT};
    float x = box.x + PORTRAIT + 8;
    fw_draw_text(view->list, (fw_vec2){x, box.y + 8}, TEXT_BODY, FW_ALIGN_LEFT, COLOR_WHITE,
                 say_name(view->language, group, name));
    fw_draw_text(view->list, (fw_vec2){x, box.y + 25}, TEXT_SMALL, FW_ALIGN_LEFT, COLOR_SILVER,
                 say_name(view->language, "tanks.about", name));
    return box;
}

static void draw_field_guide(const game_view *view) {
    static const char *const bonus_names[BONUS_KINDS] = {"shield",  "freeze", "fortify",
                                                         "upgrade", "bomb",   "life"};
    fw_rect inside = rect_inset(guide_panel, PANEL_MARGIN);
    ui_paragraph(view->list, inside, TEXT_BODY, COLOR_YELLOW, say(view->language, "tanks.goal"));
    for (int32_t kind = 0; kind < ENEMY_KINDS; kind++) {
        tanks_draw_tank(view->list, (tank_kind)kind,
                        draw_entry(view, 40, kind, "tanks.kind", tanks_kind_names[kind]),
                        HEADING_UP, 0, tanks_kind_color((tank_kind)kind));
    }
    inside.y += 146;
    ui_paragraph(view->list, inside, TEXT_BODY, COLOR_YELLOW, say(view->language, "tanks.bonuses"));
    for (int32_t kind = 0; kind < BONUS_KINDS; kind++) {
        tanks_draw_bonus(view->list, (bonus_kind)kind,
                         draw_entry(view, 184, kind, "tanks.bonus", bonus_names[kind]));
    }
    inside.y += 182;
    ui_paragraph(view->list, inside, TEXT_SMALL, COLOR_GREY, say(view->language, "tanks.hint"));
}

/* Samples the ground, and draws each run of equal samples as one box. */
static void draw_map_ground(const stage *stage, fw_draw_list *list) {
    static const fw_color colors[GROUND_COUNT] = {COLOR_BLACK,     COLOR_RUST, COLOR_GREY,
                                                  COLOR_DARK_BLUE, COLOR_PINE, COLOR_DARK_BROWN,
                                                  COLOR_GREY,      COLOR_GOLD};
    int32_t step = max_int(stage->width, stage->height) / MAP_SAMPLES / TILE * TILE + TILE;
    for (int32_t y = 0; y < stage->height; y += step) {
        for (int32_t x = 0, end = 0; x < stage->width; x = end) {
            ground kind = tanks_ground_at(stage->grid, (fw_cell){x, y});
            while (end < stage->width && tanks_ground_at(stage->grid, (fw_cell){end, y}) == kind) {
                end += step;
            }
            fw_draw_rect(list, (fw_rect){(float)x, (float)y, (float)(end - x), (float)step},
                         fw_color_mix(colors[kind], COLOR_BLACK, 0.35f));
        }
    }
}

static void draw_map(const world *world, fw_draw_list *list) {
    fw_rect inside = rect_inset(guide_panel, PANEL_MARGIN);
    fw_vec2 size = fw_grid_extent(world->stage.grid);
    float scale = inside.width / (size.x > size.y ? size.x : size.y);
    float dot = scale * TILE < 4 ? 4 / scale : TILE;
    fw_view whole = ui_camera(inside, size, (fw_vec2){0, 0}, scale);
    fw_draw_push_view(list, &whole);
    draw_map_ground(&world->stage, list);
    fw_draw_circle(list, in_cells(center_of(world->stage.places.base)), dot, COLOR_GOLD);
    for (int32_t slot = world->tank_count - 1; slot >= 0; slot--) {
        const tank *tank = &world->tanks[slot];
        bool enemy = is_enemy(world, slot);
        if (tank->health > 0 && !(enemy && tanks_is_hidden(world, slot))) {
            fw_draw_rect(list, rect_around(in_cells(tank_center(tank)), dot, dot),
                         enemy ? COLOR_RED : tanks_kind_color(tank->kind));
        }
    }
    fw_view camera = tanks_camera(world);
    fw_vec2 corner = ui_camera_to_world(&camera, (fw_vec2){field_window.x, field_window.y});
    float side = field_window.width / camera.scale;
    fw_draw_frame(list, (fw_rect){corner.x, corner.y, side, side}, 1 / scale, COLOR_WHITE);
    fw_draw_pop_view(list);
}

void tanks_draw_guide_panel(const world *world, const game_view *view) {
    ui_panel(view->list, guide_panel);
    float shown = field_window.width / tanks_camera(world).scale;
    if ((float)max_int(world->stage.width, world->stage.height) > shown) {
        draw_map(world, view->list);
    } else {
        draw_field_guide(view);
    }
}
