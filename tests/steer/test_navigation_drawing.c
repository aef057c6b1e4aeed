/* Draws each kind of thinking in a panel of its own, and leaves navigation.svg to be looked at. */
#include "support/test.h"

#include "foewit/field.h"
#include "foewit/follow.h"
#include "foewit/influence.h"
#include "foewit/range.h"
#include "foewit/sight.h"
#include "foewit/steer.h"

#include <stdio.h>

enum { SIDE = 14, SCALE = 24, PANEL = SIDE * SCALE + 8, PANELS = 6 };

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

TEST(every_module_draws_inside_its_map) {
    void (*const panels[PANELS])(const fw_grid *, fw_draw_list *) = {
        draw_field, draw_range, draw_influence, draw_sight, draw_following, draw_steering};
    fw_grid *grid;
    fw_draw_list *list;
    assert_ok(fw_grid_create(&(fw_grid_desc){SIDE, SIDE}, &grid));
    for (int32_t y = 3; y < 9; y++) {
        assert_ok(fw_grid_set(grid, (fw_cell){6, y}, y == 6));
    }
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){3 * PANEL, 2 * PANEL}, &list));
    for (int i = 0; i < PANELS; i++) {
        int32_t left = i % 3 * PANEL, top = i / 3 * PANEL, before, after;
        fw_draw_push_view(list, &(fw_view){{(float)left, (float)top}, SCALE});
        fw_grid_draw(grid, 0, list);
        fw_draw_list_commands(list, &before);
        panels[i](grid, list);
        const fw_draw_command *commands = fw_draw_list_commands(list, &after);
        assert_true(after > before);
        for (; before < after; before++) {
            assert_in_range(commands[before].a.x, left, left + PANEL);
            assert_in_range(commands[before].a.y, top, top + PANEL);
        }
        fw_draw_pop_view(list);
    }
    fw_stream *svg;
    assert_ok(fw_stream_create(NULL, &svg));
    assert_ok(fw_draw_list_write_svg(list, svg));
    FILE *file = fopen("navigation.svg", "wb");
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
