/* Random grids of every kind, edited at random and compared with the plain model. */
#include "support/test.h"

#include "grid/grid_model.h"

#include <math.h>

static grid_model model;

static int32_t cell_count(void) {
    return model.desc.width * model.desc.height;
}

static int32_t root_of(int32_t *parents, int32_t index) {
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return index;
}

/* Joins the two ends of every step that the model allows. */
static void find_regions(int32_t movement, int32_t parents[MODEL_CELLS]) {
    for (int32_t i = 0; i < MODEL_CELLS; i++) {
        parents[i] = i;
    }
    for (int32_t i = 0; i < cell_count(); i++) {
        fw_cell from = model_cell(&model, i), to;
        int32_t cost = model_cost(&model, movement, from);
        assert_int_equal(fw_grid_cost(model.grid, movement, from), cost);
        for (int32_t step = 0; step < 9 && cost > 0; step++) {
            double expected = model_step(&model, movement, from, step % 3 - 1, step / 3 - 1, &to);
            assert_near(fw_grid_step_cost(model.grid, movement, from, to), expected, 1e-5);
            if (expected > 0) {
                parents[root_of(parents, i)] = root_of(parents, model_index(&model, to));
            }
        }
    }
}

static void check_regions(int32_t movement) {
    int32_t parents[MODEL_CELLS], roots[MODEL_CELLS], root_count = 0;
    find_regions(movement, parents);
    for (int32_t i = 0; i < cell_count(); i++) {
        fw_cell cell = model_cell(&model, i), root = model_cell(&model, root_of(parents, i));
        bool open = model_cost(&model, movement, cell) > 0;
        assert_int_equal(fw_grid_connected(model.grid, movement, cell, root), open);
        if (open && parents[i] == i) {
            for (int32_t j = 0; j < root_count; j++) {
                assert_false(
                    fw_grid_connected(model.grid, movement, cell, model_cell(&model, roots[j])));
            }
            roots[root_count++] = i;
        }
    }
}

TEST(steps_and_regions_stay_right_under_edits) {
    for (uint64_t seed = 0; seed < 256; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES & ~(unsigned)MODEL_JUMPS, MODEL_SIDE);
        for (int32_t round = 0; round < 4; round++) {
            check_regions(round % MODEL_CLASSES);
            for (int32_t i = 0; i < 200; i++) {
                model_edit(&model);
            }
        }
        fw_grid_destroy(model.grid);
    }
}

TEST(distances_neighbours_and_centres_agree_with_the_drawing) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        model_create(&model, seed, seed % 2 * MODEL_WRAP, 9);
        fw_cell from = model_any_cell(&model), neighbors[8];
        int32_t touching = 0;
        for (int32_t i = 0; i < cell_count(); i++) {
            fw_cell to = model_cell(&model, i);
            assert_int_equal(fw_grid_distance(model.grid, from, to),
                             model_distance(&model, from, to));
            touching += model_distance(&model, from, to) == 1;
            fw_vec2 center = fw_grid_center(model.grid, to), extent = fw_grid_extent(model.grid);
            assert_true(center.x + 0.49f < extent.x && center.y + 0.49f < extent.y);
            fw_vec2 off = {center.x + 0.49f * cosf((float)i), center.y + 0.49f * sinf((float)i)};
            assert_int_equal(model_index(&model, fw_grid_cell_at(model.grid, off)), i);
        }
        assert_int_equal(fw_grid_neighbors(model.grid, from, neighbors), touching);
        fw_grid_destroy(model.grid);
    }
}

/* Whether a line that is nudged to one side meets an opaque cell at its `step`. */
static bool is_hidden_at(fw_cell from, fw_cell to, float part, float nudge) {
    fw_vec2 a = fw_grid_center(model.grid, from), b = fw_grid_center(model.grid, to);
    fw_vec2 point = {a.x + (b.x - a.x) * part + nudge * (b.y - a.y),
                     a.y + (b.y - a.y) * part - nudge * (b.x - a.x)};
    fw_cell cell = fw_grid_cell_at(model.grid, point);
    return model.desc.opaque[fw_grid_terrain(model.grid, cell)];
}

TEST(sight_follows_the_line_and_is_symmetric) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        model_create(&model, seed, MODEL_WEIGHTS | (seed % 4 == 0 ? MODEL_WRAP : 0), 10);
        for (int32_t i = 0; i < 40; i++) {
            fw_cell from = model_any_cell(&model), to = model_any_cell(&model);
            bool seen = fw_grid_sees(model.grid, from, to);
            bool seen_back;
            assert_ok(fw_grid_sees_many(model.grid, &to, &from, 1, &seen_back));
            assert_int_equal(seen, seen_back);
            int32_t steps =
                model.desc.moves == FW_MOVES_4
                    ? (int32_t)fmax(fabs(0.0 + to.x - from.x), fabs(0.0 + to.y - from.y))
                    : model_distance(&model, from, to);
            bool hidden = false;
            for (int32_t step = 1; step < steps; step++) {
                float part = (float)step / (float)steps;
                hidden |=
                    is_hidden_at(from, to, part, 1e-4f) && is_hidden_at(from, to, part, -1e-4f);
            }
            assert_true(seed % 4 == 0 || seen == !hidden);
        }
        fw_grid_destroy(model.grid);
    }
}

TEST(a_restore_brings_back_the_contents_and_the_hash) {
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    for (uint64_t seed = 0; seed < 128; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES, 24);
        fw_stream_clear(stream);
        assert_ok(fw_grid_snapshot(model.grid, stream));
        static grid_model before;
        before = model;
        for (int32_t i = 0; i < 60; i++) {
            model.features = MODEL_FEATURES - 1;
            model_edit(&model);
        }
        uint64_t edited = fw_grid_hash(model.grid);
        assert_ok(fw_grid_restore(model.grid, stream));
        model = before;
        fw_grid *fresh = model_fresh_grid(&model);
        assert_true(fw_grid_hash(model.grid) == fw_grid_hash(fresh));
        assert_true(cell_count() < 20 || edited != fw_grid_hash(fresh));
        if (!(model.features & MODEL_JUMPS)) {
            check_regions(0);
        }
        fw_grid_destroy(fresh);
        fw_grid_destroy(model.grid);
    }
    fw_stream_destroy(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_regions_stay_right_under_edits),
        cmocka_unit_test(distances_neighbours_and_centres_agree_with_the_drawing),
        cmocka_unit_test(sight_follows_the_line_and_is_symmetric),
        cmocka_unit_test(a_restore_brings_back_the_contents_and_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
