/* Draws each kind of thinking in a panel of its own, and leaves modules.svg to be looked at. */
#include "support/test.h"

#include "foewit/commander.h"
#include "foewit/dodge.h"
#include "foewit/field.h"
#include "foewit/follow.h"
#include "foewit/influence.h"
#include "foewit/learn.h"
#include "foewit/platform_nav.h"
#include "foewit/range.h"
#include "foewit/sight.h"
#include "foewit/steer.h"

#include <stdio.h>

enum { SIDE = 14, SCALE = 24, PANEL = SIDE * SCALE + 8, PANELS = 14 };

static const fw_color blue = 0x3b7dd8ff, red = 0xd9443cff;
static const fw_cell hero = {3, 6};

static void draw_field(const fw_grid *grid, fw_draw_list *list) {
    fw_field *field;
    assert_ok(fw_field_create(&(fw_field_desc){.grid = grid}, &field));
    assert_ok(fw_field_build(field, &(fw_field_query){&hero, 1}));
    fw_field_draw(field, blue, list);
    fw_field_destroy(field);
}

static void draw_range(const fw_grid *grid, fw_draw_list *list) {
    fw_range *range;
    assert_ok(fw_range_create(&(fw_range_desc){.grid = grid}, &range));
    assert_ok(fw_range_find(range, &(fw_range_query){hero, 0, 6}));
    fw_range_draw(range, blue, list);
    fw_range_destroy(range);
}

static void draw_influence(const fw_grid *grid, fw_draw_list *list) {
    fw_influence *map;
    assert_ok(fw_influence_create(&(fw_influence_desc){.grid = grid}, &map));
    assert_ok(fw_influence_add(map, (fw_charge[]){{hero, 5, 8}, {{10, 9}, -5, 8}}, 2));
    fw_influence_draw(map, blue, red, list);
    fw_influence_destroy(map);
}

static void draw_sight(const fw_grid *grid, fw_draw_list *list) {
    uint8_t seen[SIDE * SIDE] = {0};
    assert_ok(fw_sight_cast(grid, &(fw_sight){hero, 10}, 1, seen));
    fw_sight_draw(grid, seen, fw_color_fade(blue, 0.5f), list);
}

static void draw_following(const fw_grid *grid, fw_draw_list *list) {
    fw_path path = {(fw_cell[]){hero, {3, 1}, {11, 1}}, 3, 3};
    fw_follower follower = {0};
    assert_ok(fw_follow_begin(&follower, grid, &path, path.cells[2]));
    fw_follow_draw(&follower, grid, &path, blue, list);
}

static void draw_steering(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_vehicle vehicle = {{2, 2}, {3, 0}, 4, 9, 0.5f, .force = {0, 3}};
    fw_steer_draw(&vehicle, 1, 0.5f, list);
    fw_formation_draw(&(fw_formation){FW_FORMATION_WEDGE, {12, 6}, 0, 1.5f}, 7, list);
    fw_intercept_draw(&(fw_intercept){{1, 13}, 4, {3, 10}, {2, 0}}, 0.1f, list);
}

static fw_bullets *one_bullet(void) {
    fw_bullets *bullets;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){.bounds = {0, 0, SIDE, SIDE}}, &bullets));
    assert_ok(fw_bullets_add(bullets, &(fw_bullet){{3, 3}, {0, 0.5f}, 0.4f}, 1, NULL));
    return bullets;
}

static void draw_bullets(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_bullets *bullets = one_bullet();
    fw_bullets_draw(bullets, list);
    fw_bullets_destroy(bullets);
}

static void draw_tracks(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_bullets *bullets = one_bullet();
    fw_bullet_arrays seen = fw_bullets_arrays(bullets);
    fw_dodge_draw_tracks(&seen, 16, red, list);
    fw_bullets_destroy(bullets);
}

static void draw_danger(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_bullets *bullets = one_bullet();
    fw_bullet_arrays seen = fw_bullets_arrays(bullets);
    fw_danger_map map = {{0, 0, SIDE, SIDE}, SIDE, SIDE, 0.5f, 16, (float[SIDE * SIDE]){0}};
    assert_ok(fw_danger_map_fill(&map, &seen));
    fw_danger_map_draw(&map, red, list);
    fw_bullets_destroy(bullets);
}

static void draw_dodging(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_bullets *bullets = one_bullet();
    fw_bullet_arrays seen = fw_bullets_arrays(bullets);
    fw_dodge_query query = {{{3, 8}, 0.5f, 0.4f, {0, 0, SIDE, SIDE}}, &seen, 1};
    fw_dodger *dodger;
    assert_ok(fw_dodger_create(NULL, &dodger));
    assert_ok(fw_dodger_plan(dodger, &query, &(fw_dodge){0}));
    fw_dodger_draw(dodger, 0, list);
    fw_dodger_destroy(dodger);
    fw_bullets_destroy(bullets);
}

static void draw_plan(const fw_grid *grid, fw_draw_list *list) {
    const fw_unit units[] = {{.cell = hero, .move = 3, .attack = 2},
                             {.cell = {3, 9}, .team = 1, .move = 3, .attack = 2}};
    fw_battle *battle;
    fw_commander *commander;
    assert_ok(fw_battle_create(&(fw_battle_desc){.grid = grid, .units = units, .unit_count = 2},
                               &battle, NULL));
    assert_ok(fw_commander_create(&(fw_commander_desc){.battle = battle}, &commander));
    assert_ok(fw_commander_think(commander, 0, &(fw_action){0}));
    fw_commander_draw(commander, list);
    fw_commander_destroy(commander);
    fw_battle_destroy(battle);
}

static void draw_learning(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_learner *learner;
    assert_ok(fw_learner_create(&(fw_learner_desc){SIDE, 4}, &learner));
    fw_learner_draw(learner, 0, SIDE, list);
    fw_learner_destroy(learner);
}

static void draw_body(const fw_grid *grid, fw_draw_list *list) {
    (void)grid;
    fw_body_draw(&(fw_body){.box = fw_box_from_rect((fw_rect){2, 2, 6, 8})}, blue, list);
}

static void draw_jumps(const fw_grid *grid, fw_draw_list *list) {
    enum { TILE = 32 };
    uint8_t tiles[SIDE * SIDE] = {[10 * SIDE + 6] = 1};
    memset(&tiles[(size_t)(SIDE - 1) * SIDE], 1, SIDE);
    fw_level level = {
        tiles,         (const uint8_t[256]){[1] = FW_TILE_SOLID}, fw_grid_width(grid), SIDE, TILE,
        .walled = true};
    fw_gait gait = fw_gait_default();
    fw_nav_graph *graph;
    assert_ok(fw_nav_graph_create(
        &(fw_nav_graph_desc){.level = &level, .gait = &gait, .size = {24, 32}}, &graph));
    fw_draw_push_view(list, &(fw_view){.scale = 1.0f / TILE});
    fw_nav_graph_draw(graph, blue, red, red, list);
    fw_draw_pop_view(list);
    fw_nav_graph_destroy(graph);
}

TEST(every_module_draws_inside_its_map) {
    void (*const panels[PANELS])(const fw_grid *, fw_draw_list *) = {
        draw_field,    draw_range,    draw_influence, draw_sight,  draw_following,
        draw_steering, draw_bullets,  draw_tracks,    draw_danger, draw_dodging,
        draw_plan,     draw_learning, draw_body,      draw_jumps};
    fw_grid *grid;
    fw_draw_list *list;
    assert_ok(fw_grid_create(&(fw_grid_desc){SIDE, SIDE}, &grid));
    for (int32_t y = 3; y < 9; y++) {
        assert_ok(fw_grid_set(grid, (fw_cell){6, y}, y == 6));
    }
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){3 * PANEL, 5 * PANEL}, &list));
    for (int i = 0; i < PANELS; i++) {
        int32_t left = i % 3 * PANEL, top = i / 3 * PANEL, before, after;
        fw_draw_push_view(list, &(fw_view){{(float)left, (float)top}, SCALE});
        fw_grid_draw(grid, 0, list);
        fw_draw_list_commands(list, &before);
        panels[i](grid, list);
        const fw_draw_command *commands = fw_draw_list_commands(list, &after);
        int32_t shapes = 0;
        for (; before < after; before++) {
            if (commands[before].kind != FW_DRAW_CLIP) {
                assert_in_range(commands[before].a.x, left, left + PANEL);
                assert_in_range(commands[before].a.y, top, top + PANEL);
                shapes++;
            }
        }
        assert_true(shapes > 0);
        fw_draw_pop_view(list);
    }
    fw_stream *svg;
    assert_ok(fw_stream_create(NULL, &svg));
    assert_ok(fw_draw_list_write_svg(list, svg));
    FILE *file = fopen("modules.svg", "wb");
    assert_non_null(file);
    fputs(fw_stream_data(svg), file);
    assert_int_equal(fclose(file), 0);
    fw_stream_destroy(svg);
    fw_draw_list_destroy(list);
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_module_draws_inside_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
