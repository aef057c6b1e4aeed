#include "support/test.h"

#include "foewit/maths.h"
#include "foewit/sight.h"

#include "grid/grid_model.h"

#include <math.h>

enum { SIDE = 16, CELLS = SIDE * SIDE };

static grid_model model;

static bool is_opaque(int32_t index) {
    return model.desc.opaque[model.terrain[index]];
}

TEST(the_view_is_symmetric_and_agrees_with_line_of_sight) {
    static uint8_t seen[CELLS][CELLS];
    for (uint64_t seed = 0; seed < 200; seed++) {
        model_create(&model, seed, MODEL_WEIGHTS | (seed % 3 ? 0 : MODEL_WRAP), SIDE);
        int32_t count = model.desc.width * model.desc.height;
        memset(seen, 0, sizeof seen);
        for (int32_t a = 0; a < count; a++) {
            assert_ok(fw_sight_cast(model.grid, &(fw_sight){model_cell(&model, a)}, 1, seen[a]));
        }
        for (int32_t pair = 0; pair < count * count; pair++) {
            int32_t a = pair / count, b = pair % count;
            bool sees = fw_grid_sees(model.grid, model_cell(&model, a), model_cell(&model, b));
            assert_true(is_opaque(b) ? seen[a][b] >= sees : seen[a][b] == sees);
            assert_true(is_opaque(a) || is_opaque(b) || seen[a][b] == seen[b][a]);
        }
        fw_grid_destroy(model.grid);
    }
}

TEST(a_radius_and_a_cone_only_cut_the_view_down) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        model_create(&model, seed, 0, SIDE);
        uint8_t all[CELLS] = {0}, some[CELLS] = {0};
        fw_sight watcher = {model_any_cell(&model), 5, (float)seed, 1.9f};
        assert_ok(fw_sight_cast(model.grid, &(fw_sight){watcher.origin}, 1, all));
        assert_ok(fw_sight_cast(model.grid, &watcher, 1, some));
        for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
            double x, y;
            model_line(&model, watcher.origin, model_cell(&model, i), &x, &y);
            double distance = model.desc.moves > FW_MOVES_4
                                  ? model_distance(&model, watcher.origin, model_cell(&model, i))
                                  : hypot(x, y);
            double off = fabs(remainder(atan2(y, x) - watcher.heading, 2 * FW_PI));
            if (!is_opaque(i) && fabs(off - 0.95) > 1e-4) {
                assert_int_equal(some[i], all[i] && distance <= 5 && (off < 0.95 || distance == 0));
            }
        }
        fw_grid_destroy(model.grid);
    }
}

TEST(a_room_shows_all_its_walls_and_a_river_hides_nothing) {
    enum { GRASS, RIVER, WALL, WIDTH = 12, HEIGHT = 5 };
    uint8_t terrain[WIDTH * HEIGHT], seen[WIDTH * HEIGHT] = {0};
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        int32_t x = i % WIDTH, y = i / WIDTH;
        terrain[i] = x == 0 || x == 10 || y % 4 == 0 ? WALL : x == 4 ? RIVER : GRASS;
    }
    fw_grid *grid;
    assert_ok(fw_grid_create(
        &(fw_grid_desc){WIDTH, HEIGHT, terrain, .classes = &(fw_movement){(int32_t[]){1, 0, 0}},
                        .class_count = 1, .opaque = (bool[]){false, false, true}, 3},
        &grid));
    assert_ok(fw_sight_cast(grid, &(fw_sight){{1, 1}}, 1, seen));
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        assert_int_equal(seen[i], i % WIDTH <= 10);
    }
    assert_status(fw_sight_cast(grid, &(fw_sight){.radius = NAN}, 1, seen), FW_BAD_ARGUMENT);
    assert_status(fw_sight_cast(grid, &(fw_sight){{WIDTH, 0}}, 1, seen), FW_OUT_OF_BOUNDS);
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_is_symmetric_and_agrees_with_line_of_sight),
        cmocka_unit_test(a_radius_and_a_cone_only_cut_the_view_down),
        cmocka_unit_test(a_room_shows_all_its_walls_and_a_river_hides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
