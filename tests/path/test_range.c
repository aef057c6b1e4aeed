/* Movement ranges, and the influence maps that spread by them. */
#include "support/test.h"

#include "foewit/influence.h"
#include "foewit/range.h"

#include "grid/grid_model.h"

#include <math.h>

enum { ENEMY = 1, ALLY = 2, ZONE = 4, SIDE = 12 };

static grid_model model;

static unsigned marks_met(const fw_range_query *query, fw_cell at) {
    int32_t size = model.classes[query->movement].size;
    int32_t width = model.desc.width, height = model.desc.height;
    unsigned marks = 0;
    for (int32_t i = 0; i < size * size; i++) {
        fw_cell cell = {(at.x + i % size) % width, (at.y + i / size) % height};
        bool own = (cell.x - query->start.x + width) % width < size &&
                   (cell.y - query->start.y + height) % height < size;
        marks |= own ? 0 : query->marks[model_index(&model, cell)];
    }
    return marks;
}

static bool relax(const fw_range_query *query, double *costs, fw_cell to, double cost) {
    double *known = &costs[model_index(&model, to)];
    bool better = cost < *known - 1e-9 && cost <= query->allowance + 1e-6 &&
                  model_cost(&model, query->movement, to) > 0 && !(marks_met(query, to) & ENEMY);
    *known = better ? cost : *known;
    return better;
}

/* Relaxes every step until nothing changes. */
static void plain_range(const fw_range_query *query, double *costs) {
    int32_t count = model.desc.width * model.desc.height;
    for (int32_t i = 0; i < count; i++) {
        costs[i] = HUGE_VAL;
    }
    for (bool changed = relax(query, costs, query->start, 0); changed;) {
        changed = false;
        for (int32_t i = 0; i < count; i++) {
            fw_cell from = model_cell(&model, i), to;
            if (costs[i] == HUGE_VAL || marks_met(query, from) & ZONE) {
                continue;
            }
            for (int32_t d = 0; d < 9; d++) {
                double step = model_step(&model, query->movement, from, d % 3 - 1, d / 3 - 1, &to);
                changed |= step > 0 && relax(query, costs, to, costs[i] + step);
            }
            for (const model_portal *p = model.portals; p < model.portals + MODEL_PORTALS; p++) {
                changed |= p->cost > 0 && model_index(&model, p->from) == i &&
                           relax(query, costs, p->to, costs[i] + p->cost);
            }
        }
    }
}

static void check_range(fw_range *range, const fw_range_query *query) {
    double costs[MODEL_CELLS];
    plain_range(query, costs);
    bool stands = model_cost(&model, query->movement, query->start) > 0;
    assert_status(fw_range_find(range, query), stands ? FW_OK : FW_UNREACHABLE);
    int32_t stops = 0, count;
    for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
        fw_cell cell = model_cell(&model, i), cells[MODEL_CELLS];
        fw_path path = {cells, MODEL_CELLS};
        bool reached = costs[i] < HUGE_VAL, stop = reached && !(marks_met(query, cell) & ALLY);
        stops += stop;
        assert_int_equal(fw_range_contains(range, cell), stop);
        assert_status(fw_range_route(range, cell, &path), reached ? FW_OK : FW_UNREACHABLE);
        if (reached) {
            assert_near(fw_range_cost(range, cell), costs[i], 1e-4);
            fw_query walk = {.start = query->start, .movement = query->movement};
            assert_near(model_walk(&model, &walk, &path), costs[i], 1e-5);
        }
        for (int32_t step = 0; step + 1 < path.count; step++) {
            assert_false(marks_met(query, cells[step]) & (ENEMY | ZONE));
        }
    }
    const fw_cell *cells = fw_range_cells(range, &count);
    assert_int_equal(count, stops);
    for (int32_t i = 0; i < count; i++) {
        assert_near(fw_range_costs(range, NULL)[i], costs[model_index(&model, cells[i])], 1e-4);
    }
}

TEST(ranges_match_plain_relaxation_over_every_mix_of_features) {
    for (uint64_t seed = 0; seed < 640; seed++) {
        model_create(&model, seed, seed % 2 ? seed / 2 % MODEL_FEATURES : MODEL_WEIGHTS,
                     seed % 11 ? SIDE : MODEL_SIDE);
        uint8_t marks[MODEL_CELLS];
        for (int32_t i = 0; i < MODEL_CELLS; i++) {
            marks[i] = model_chance(&model, 15) ? fw_random_below(&model.random, 16) : 0;
        }
        fw_range *range;
        assert_ok(fw_range_create(&(fw_range_desc){.grid = model.grid}, &range));
        for (int32_t i = 0; i < 4; i++) {
            fw_cell start = model_any_cell(&model);
            float allowance = (float)fw_random_below(&model.random, 40) / 2;
            check_range(range,
                        &(fw_range_query){start, i % 2, allowance, marks, ENEMY, ALLY, ZONE});
            model_edit(&model);
        }
        fw_range_destroy(range);
        fw_grid_destroy(model.grid);
    }
}

TEST(ordinary_ranges_never_allocate_and_bad_ones_are_refused) {
    fw_grid *grid;
    fw_range *range;
    allocation_count allocations = {0};
    assert_ok(fw_grid_create(&(fw_grid_desc){100, 100, .moves = FW_MOVES_4}, &grid));
    assert_ok(fw_range_create(&(fw_range_desc){grid, counting_allocator(&allocations)}, &range));
    int64_t calls = allocations.calls;
    int32_t count;
    for (int32_t steps = 0; steps <= 32; steps++) {
        assert_ok(fw_range_find(range, &(fw_range_query){{50, 50}, 0, (float)steps}));
        fw_range_cells(range, &count);
        assert_int_equal(count, 2 * steps * (steps + 1) + 1);
    }
    assert_int_equal(allocations.calls, calls);
    assert_status(fw_range_route(range, (fw_cell){50, 52}, &(fw_path){0}), FW_BUFFER_TOO_SMALL);
    assert_false(fw_range_contains(range, (fw_cell){-1, INT32_MAX}));
    assert_status(fw_range_find(range, &(fw_range_query){.allowance = NAN}), FW_BAD_ARGUMENT);
    assert_status(fw_range_find(range, &(fw_range_query){{100, 0}}), FW_OUT_OF_BOUNDS);
    assert_false(fw_range_contains(range, (fw_cell){50, 50}));
    fw_range_destroy(range);
    fw_grid_destroy(grid);
}

/* The window is too large to clear at once, and marks leave records of cells that are
 * not listed. */
TEST(a_range_leaves_nothing_behind_for_the_next_on_a_large_map_that_wraps) {
    enum { WIDE = 60 };
    static uint8_t marks[WIDE * WIDE];
    fw_random random = fw_random_seed(1);
    for (int i = 0; i < WIDE * WIDE; i++) {
        marks[i] = fw_random_chance(&random, 0.2f) ? 1 << fw_random_below(&random, 3) : 0;
    }
    fw_grid *grid;
    fw_range *used, *fresh;
    assert_ok(fw_grid_create(&(fw_grid_desc){WIDE, WIDE, NULL, FW_MOVES_4, .wrap_x = true}, &grid));
    assert_ok(fw_grid_set_portal(grid, (fw_cell){20, 20}, (fw_cell){45, 50}, 1));
    assert_ok(fw_range_create(&(fw_range_desc){grid}, &used));
    for (int i = 0; i < 200; i++) {
        fw_range_query query = {
            {i * 7 % WIDE, i * 11 % WIDE}, 0, (float)(i % 23), marks, ENEMY, ALLY, ZONE};
        assert_ok(fw_range_create(&(fw_range_desc){grid}, &fresh));
        assert_ok(fw_range_find(used, &query));
        assert_ok(fw_range_find(fresh, &query));
        for (int32_t at = 0; at < WIDE * WIDE; at++) {
            fw_cell cell = {at % WIDE, at / WIDE};
            assert_true(fw_range_cost(used, cell) == fw_range_cost(fresh, cell));
        }
        fw_range_destroy(fresh);
    }
    fw_range_destroy(used);
    fw_grid_destroy(grid);
}

TEST(influence_falls_with_walking_distance_and_adds_up) {
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    for (uint64_t seed = 0; seed < 128; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES, SIDE);
        fw_influence *map;
        assert_ok(fw_influence_create(&(fw_influence_desc){.grid = model.grid}, &map));
        fw_charge charges[2] = {{.strength = 8, .radius = 6}, {.strength = -3, .radius = 9}};
        double costs[2][MODEL_CELLS];
        for (int i = 0; i < 2; i++) {
            charges[i].cell = model_any_cell(&model);
            model_dijkstra(&model, &(fw_query){.start = charges[i].cell}, 0, costs[i]);
        }
        assert_ok(fw_influence_add(map, charges, 2));
        assert_ok(fw_influence_fade(map, 0.5f));
        assert_ok(fw_influence_snapshot(map, stream));
        assert_ok(fw_influence_fade(map, 0));
        assert_ok(fw_influence_restore(map, stream));
        fw_cell cells[MODEL_CELLS], low, high;
        int32_t count = model.desc.width * model.desc.height;
        for (int32_t i = 0; i < count; i++) {
            cells[i] = model_cell(&model, i);
        }
        assert_ok(fw_influence_extremes(map, cells, count, &low, &high));
        for (int32_t i = 0; i < count; i++) {
            float value = fw_influence_values(map)[i];
            assert_near(
                value, 4 * fmax(1 - costs[0][i] / 6, 0) - 1.5 * fmax(1 - costs[1][i] / 9, 0), 1e-5);
            assert_true(value >= fw_influence_at(map, low) && value <= fw_influence_at(map, high));
        }
        assert_status(fw_influence_add(map, &(fw_charge){.strength = NAN}, 1), FW_BAD_ARGUMENT);
        fw_influence_destroy(map);
        fw_grid_destroy(model.grid);
    }
    fw_stream_destroy(stream);
}

static fw_status wide_influence_scene(fw_allocator allocator) {
    fw_influence *map;
    fw_status status = fw_influence_create(&(fw_influence_desc){model.grid, allocator}, &map);
    if (status == FW_OK) {
        fw_charge charge = {{60, 60}, 5, 100};
        status = fw_influence_add(map, &charge, 1);
        assert_ok(status == FW_OK ? FW_OK : fw_influence_add(map, &charge, 1));
        assert_near(fw_influence_at(map, (fw_cell){10, 60}), 2.5, 1e-5);
    }
    fw_influence_destroy(map);
    return status;
}

TEST(running_out_of_memory_is_survived) {
    assert_ok(fw_grid_create(&(fw_grid_desc){120, 120}, &model.grid));
    fail_each_allocation(wide_influence_scene);
    fw_grid_destroy(model.grid);
}

TEST(a_range_takes_every_portal_in_reach_among_hundreds) {
    enum { WIDE = 90 };
    fw_random random = fw_random_seed(2);
    for (fw_moves moves = FW_MOVES_8; moves <= FW_MOVES_HEX_EVEN_COLUMNS; moves++) {
        fw_grid *grid;
        fw_range *range;
        fw_cell ends[300][2];
        assert_ok(fw_grid_create(&(fw_grid_desc){WIDE, WIDE, NULL, moves}, &grid));
        for (int i = 0; i < 300; i++) {
            ends[i][0] = (fw_cell){fw_random_between(&random, 0, WIDE - 1), i % WIDE};
            ends[i][1] = (fw_cell){(ends[i][0].x + WIDE / 2) % WIDE, i * 7 % WIDE};
            assert_ok(fw_grid_set_portal(grid, ends[i][0], ends[i][1], 1));
        }
        assert_ok(fw_range_create(&(fw_range_desc){grid}, &range));
        for (int32_t at = 0; at < WIDE * WIDE; at += 5) {
            assert_ok(fw_range_find(range, &(fw_range_query){{at % WIDE, at / WIDE}, 0, 4}));
            for (int i = 0; i < 300; i++) {
                assert_true(fw_range_cost(range, ends[i][0]) > 3 ||
                            fw_range_contains(range, ends[i][1]));
            }
        }
        fw_range_destroy(range);
        fw_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_match_plain_relaxation_over_every_mix_of_features),
        cmocka_unit_test(ordinary_ranges_never_allocate_and_bad_ones_are_refused),
        cmocka_unit_test(a_range_leaves_nothing_behind_for_the_next_on_a_large_map_that_wraps),
        cmocka_unit_test(influence_falls_with_walking_distance_and_adds_up),
        cmocka_unit_test(running_out_of_memory_is_survived),
        cmocka_unit_test(a_range_takes_every_portal_in_reach_among_hundreds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
