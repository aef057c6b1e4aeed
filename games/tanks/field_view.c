/* The battlefield, drawn one unit a cell. */
#include "common/palette.h"
#include "common/ui.h"
#include "foewit/maths.h"
#include "tanks/sprites.h"
#include "tanks/view.h"

enum {
    CLOSE_SCALE = 24, /* pixels a cell: both are whole multiples of a sprite's 8 */
    FAR_SCALE = 16,
    BATTLE_SCALE = 8,
    FLASH_TICKS = 6,
    WARNING_TICKS = 2 * TICKS_PER_SECOND,
};

static bool blinks(const world *world, int32_t period) {
    return world->effects.now / period % 2 == 0;
}

static bool just_happened(const world *world, int32_t tick) {
    return tick > 0 && world->now.tick - tick < FLASH_TICKS &&
           world->now.outcome == OUTCOME_PLAYING;
}

/* Between the players on the field, or else where the first one fell. */
static fw_vec2 camera_focus(const world *world) {
    const tank *first = &world->tanks[0];
    const tank *second = &world->tanks[world->player_count - 1];
    fw_cell a = tank_center(first->health == 0 && second->health > 0 ? second : first);
    fw_cell b = second->health > 0 ? tank_center(second) : a;
    return in_cells((fw_cell){(a.x + b.x) / 2, (a.y + b.y) / 2});
}

fw_view tanks_camera(const world *world) {
    const stage *stage = &world->stage;
    bool fits = max_int(stage->width, stage->height) <= STAGE_SIDE;
    float scale = stage->is_battle ? BATTLE_SCALE : fits ? CLOSE_SCALE : FAR_SCALE;
    return ui_camera(field_window, fw_grid_extent(stage->grid), camera_focus(world), scale);
}

cell_box tanks_visible_cells(const world *world, const fw_draw_list *list) {
    fw_rect seen = fw_draw_visible(list);
    return (cell_box){{max_int((int32_t)seen.x, 0), max_int((int32_t)seen.y, 0)},
                      {min_int((int32_t)(seen.x + seen.width) + 1, world->stage.width),
                       min_int((int32_t)(seen.y + seen.height) + 1, world->stage.height)}};
}

fw_rect tanks_tank_box(const tank *tank) {
    return rect_around(in_cells(tank_center(tank)), TILE, TILE);
}

static void draw_ground_layer(const world *world, fw_draw_list *list, bool canopy) {
    cell_box box = tanks_visible_cells(world, list);
    int32_t waves = world->effects.now / (TICKS_PER_SECOND / 2);
    for (int32_t y = box.low.y; y < box.high.y; y++) {
        for (int32_t x = box.low.x; x < box.high.x; x++) {
            ground kind = tanks_ground_at(world->stage.grid, (fw_cell){x, y});
            if ((kind == GROUND_GRASS) == canopy) {
                tanks_draw_ground(list, kind, (fw_cell){x, y}, waves + y);
            }
        }
    }
}

void tanks_draw_floor(const world *world, fw_draw_list *list) {
    cell_box box = tanks_visible_cells(world, list);
    fw_vec2 size = fw_grid_extent(world->stage.grid);
    fw_draw_rect(list, (fw_rect){0, 0, size.x, size.y}, COLOR_BLACK);
    fw_color seam = fw_color_fade(COLOR_NIGHT, 0.8f);
    for (int32_t x = box.low.x / TILE * TILE; x < box.high.x; x += TILE) {
        fw_draw_rect(list, (fw_rect){(float)x, 0, 0.125f, size.y}, seam);
    }
    for (int32_t y = box.low.y / TILE * TILE; y < box.high.y; y += TILE) {
        fw_draw_rect(list, (fw_rect){0, (float)y, size.x, 0.125f}, seam);
    }
    draw_ground_layer(world, list, false);
    bool alarmed = just_happened(world, world->now.base_hit_at);
    tanks_draw_base(list, rect_around(in_cells(center_of(world->stage.places.base)), TILE, TILE),
                    world->now.base_health > 0, alarmed ? COLOR_RED : COLOR_GOLD);
}

static void draw_sparkle(fw_draw_list *list, fw_vec2 center, int32_t age, fw_color color) {
    float reach = 0.55f + 0.4f * fw_sin((float)age * 0.4f);
    for (int32_t arm = 0; arm < HEADINGS; arm++) {
        fw_vec2 out = fw_direction((float)arm * FW_PI / 2 + (float)age * 0.05f);
        fw_draw_triangle(list, (fw_vec2){center.x + out.x * reach, center.y + out.y * reach},
                         (fw_vec2){center.x - out.y * 0.2f, center.y + out.x * 0.2f},
                         (fw_vec2){center.x + out.y * 0.2f, center.y - out.x * 0.2f}, color);
    }
    fw_draw_circle(list, center, 0.2f, COLOR_WHITE);
}

static fw_color tank_color(const world *world, int32_t slot) {
    const tank *tank = &world->tanks[slot];
    fw_color own =
        slot == 1 && tank->kind == KIND_PLAYER ? COLOR_LIME : tanks_kind_color(tank->kind);
    if (just_happened(world, tank->hit_at)) {
        return COLOR_WHITE;
    }
    if (is_enemy(world, slot) && world->now.frozen > 0) {
        return fw_color_mix(own, COLOR_BLUE, 0.7f);
    }
    return tank->carries_bonus && blinks(world, 10) ? COLOR_PINK : own;
}

static void draw_health(const tank *tank, fw_rect box, fw_draw_list *list) {
    int32_t full = tank_models[tank->kind].health;
    float width = box.width / (float)full;
    for (int32_t i = 0; tank->health < full && i < full; i++) {
        fw_color lit = is_wounded(tank) ? COLOR_RED : COLOR_GREEN;
        fw_draw_rect(list, (fw_rect){box.x + width * (float)i, box.y - 0.25f, width - 0.08f, 0.17f},
                     i < tank->health ? lit : COLOR_SLATE);
    }
}

static void draw_tank(const world *world, int32_t slot, fw_draw_list *list) {
    const tank *tank = &world->tanks[slot];
    fw_rect box = tanks_tank_box(tank);
    fw_cell center = tank_center(tank);
    if (tank->arriving > 0) {
        draw_sparkle(list, in_cells(center), tank->arriving, tank_color(world, slot));
        return;
    }
    tanks_draw_tank(list, tank->kind, box, tank->facing, (center.x + center.y) / (CELL / 4),
                    tank_color(world, slot));
    if (just_happened(world, tank->fired_at)) {
        fw_vec2 muzzle = in_cells(stepped(center, tank->facing, CELL + SHOT_RADIUS));
        fw_draw_circle(list, muzzle, 0.36f, fw_color_fade(COLOR_ORANGE, 0.8f));
        fw_draw_circle(list, muzzle, 0.2f, COLOR_WHITE);
    }
    if (tank->shielded > 0) {
        fw_draw_circle(list, in_cells(center), 1.4f, fw_color_fade(COLOR_CYAN, 0.15f));
        fw_draw_ring(list, in_cells(center), 1.4f, 0.1f,
                     blinks(world, 4) ? COLOR_CYAN : COLOR_BLUE);
    }
    draw_health(tank, box, list);
}

static void draw_shot(const world *world, const shot *shot, fw_draw_list *list) {
    fw_color color = is_enemy(world, shot->shooter) ? COLOR_RED : COLOR_YELLOW;
    fw_cell tail = stepped(shot->at, shot->toward, -shot->speed * min_int(shot->age, 3));
    fw_draw_line(list, in_cells(tail), in_cells(shot->at), 0.18f, fw_color_fade(color, 0.45f));
    fw_draw_circle(list, in_cells(shot->at), 0.24f, color);
    fw_draw_circle(list, in_cells(shot->at), 0.13f, COLOR_WHITE);
}

/* Grass hides the enemy, but people must be able to find their own tanks. */
static void outline_players(const world *world, fw_draw_list *list) {
    for (int32_t slot = 0; slot < world->player_count; slot++) {
        const tank *player = &world->tanks[slot];
        if (player->health > 0 && tanks_is_hidden(world, slot)) {
            tanks_draw_tank(list, player->kind, tanks_tank_box(player), player->facing, 0,
                            fw_color_fade(tank_color(world, slot), 0.45f));
        }
        if (player->health > 0 && world->stage.is_battle) {
            fw_draw_ring(list, in_cells(tank_center(player)), 2.2f, 0.25f, COLOR_YELLOW);
        }
    }
}

void tanks_draw_actors(const world *world, fw_draw_list *list) {
    for (int32_t slot = 0; slot < world->tank_count; slot++) {
        if (world->tanks[slot].health > 0) {
            draw_tank(world, slot, list);
        }
    }
    draw_ground_layer(world, list, true);
    outline_players(world, list);
    for (int32_t i = 0; i < world->now.shot_count; i++) {
        draw_shot(world, &world->shots[i], list);
    }
    const bonus *bonus = &world->now.bonus;
    if (bonus->ticks_left > WARNING_TICKS || (bonus->ticks_left > 0 && blinks(world, 6))) {
        float side = 1.7f + 0.1f * fw_sin((float)bonus->ticks_left * 0.15f);
        tanks_draw_bonus(list, bonus->kind,
                         rect_around(in_cells(center_of(bonus->stand)), side, side));
    }
    effects_draw(&world->effects, list);
}
