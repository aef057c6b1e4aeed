/* Random queries with random mixes of options, on grids of every kind, against a plain Dijkstra. */
#include "support/test.h"

#include "grid/grid_model.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_GOALS = 12, ROOM = 8 * MODEL_CELLS };

static grid_model model;
static fw_cell goals[MAX_GOALS], cells[ROOM], other_cells[ROOM];

/* Set FOEWIT_SEEDS for a longer run. */
static uint64_t seed_count(uint64_t usual) {
    const char *given = getenv("FOEWIT_SEEDS");
    return given ? strtoull(given, NULL, 10) : usual;
}

static bool accept_some(void *user, int32_t x, int32_t y) {
    assert_ptr_equal(user, &model);
    return (x * 7 + y * 3) % 5 == 0;
}

static fw_query any_query(void) {
    static const float turn_costs[] = {0.01f, 0.5f, 3, 1000};
    fw_query query = {.user = &model};
    query.start = model_any_cell(&model);
    query.goal = goals[0] = model_any_cell(&model);
    query.movement = fw_random_between(&model.random, 0, MODEL_CLASSES - 1);
    if (model_chance(&model, 25)) {
        query.goals = goals;
        query.goal_count = fw_random_between(&model.random, 1, MAX_GOALS);
        for (int32_t i = 0; i < query.goal_count; i++) {
            goals[i] = model_any_cell(&model);
        }
    }
    if (model_chance(&model, 30)) {
        query.range = fw_random_between(&model.random, 0, 6);
        query.min_range = fw_random_between(&model.random, 0, query.range ? query.range : 4);
        query.in_sight = model_chance(&model, 50);
        query.aligned = model_chance(&model, 30);
        query.accept = model_chance(&model, 20) ? accept_some : NULL;
    }
    query.partial = model_chance(&model, 50);
    query.leave_blocked_start = model_chance(&model, 50);
    query.turn_cost = model_chance(&model, 25) ? turn_costs[fw_random_below(&model.random, 4)] : 0;
    return query;
}

static bool is_aligned(fw_cell from, fw_cell to) {
    double x, y,
        angle = model.desc.moves == FW_MOVES_8   ? 45
                : model.desc.moves == FW_MOVES_4 ? 90
                                                 : 60;
    model_line(&model, from, to, &x, &y);
    double degrees = (model.desc.moves >= FW_MOVES_HEX_ODD_COLUMNS ? atan2(x, y) : atan2(y, x));
    return fabs(remainder(degrees * 180 / acos(-1), angle)) < 1e-6;
}

static bool is_end(const fw_query *query, fw_cell cell) {
    bool conditional =
        query->range || query->min_range || query->in_sight || query->aligned || query->accept;
    int32_t range = !conditional ? 0 : query->range ? query->range : INT32_MAX;
    bool found = false;
    for (int32_t i = 0; i < (query->goals ? query->goal_count : 1); i++) {
        int32_t distance = model_distance(&model, cell, goals[i]);
        found |= distance >= query->min_range && distance <= range &&
                 (!query->aligned || is_aligned(cell, goals[i])) &&
                 (!query->in_sight || fw_grid_sees(model.grid, cell, goals[i]));
    }
    return found && (!query->accept || accept_some(&model, cell.x, cell.y));
}

/* The square of the straight line to the nearest goal, or -1 at an end. */
static long remoteness(const fw_query *query, fw_cell cell) {
    double least = HUGE_VAL;
    for (int32_t i = 0; i < (query->goals ? query->goal_count : 1); i++) {
        double x, y;
        model_line(&model, cell, goals[i], &x, &y);
        least = fmin(least, x * x + y * y);
    }
    return is_end(query, cell) ? -1 : lround(least);
}

typedef struct expectation {
    fw_status status;
    long remoteness;
    double cost;
} expectation;

static expectation expect(const fw_query *query, double turn_cost) {
    double costs[MODEL_CELLS];
    model_dijkstra(&model, query, turn_cost, costs);
    expectation best = {FW_UNREACHABLE, INT32_MAX, HUGE_VAL};
    for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
        long far = costs[i] < HUGE_VAL ? remoteness(query, model_cell(&model, i)) : INT32_MAX;
        if (costs[i] < HUGE_VAL && (far < 0 || query->partial) &&
            (far < best.remoteness || (far == best.remoteness && costs[i] < best.cost))) {
            best = (expectation){far < 0 ? FW_OK : FW_PARTIAL, far, costs[i]};
        }
    }
    return best;
}

static void check_answer(const fw_query *query, fw_status status, const fw_path *path) {
    expectation best = expect(query, query->turn_cost);
    assert_status(status, best.status);
    assert_int_equal(path->shortfall == FW_SHORTFALL_NONE, status == FW_OK);
    if (status != FW_UNREACHABLE) {
        assert_near(path->cost, best.cost, 1e-3);
        assert_near(model_walk(&model, query, path), best.cost, 1e-3);
        assert_memory_equal(&path->cells[0], &query->start, sizeof(fw_cell));
        assert_int_equal(remoteness(query, path->cells[path->count - 1]), best.remoteness);
    }
}

static fw_search *search_on(const fw_grid *grid) {
    fw_search *search;
    assert_ok(fw_search_create(&(fw_search_desc){.grid = grid}, &search));
    return search;
}

/* Every other grid is plain, since those have the most engines. */
static fw_search *begin_case(uint64_t seed, int32_t side) {
    model_create(&model, seed, (unsigned)(seed / 2 % (seed % 2 ? MODEL_FEATURES : 2)), side);
    return search_on(model.grid);
}

static void end_case(fw_search *search) {
    fw_search_destroy(search);
    fw_grid_destroy(model.grid);
}

static void check_queries_between_edits(uint64_t seed) {
    fw_search *search = begin_case(seed, seed % 16 < 14 ? 14 : 36);
    for (int32_t round = 0; round < 8; round++) {
        assert_ok(model_chance(&model, 10) ? fw_grid_prepare(model.grid) : FW_OK);
        for (int32_t i = fw_random_between(&model.random, 0, 3); i > 0; i--) {
            model_edit(&model);
        }
        fw_query query = any_query();
        fw_path path = {.cells = cells, .capacity = ROOM};
        check_answer(&query, fw_search_find(search, &query, &path), &path);
    }
    end_case(search);
}

TEST(every_mix_of_options_is_exact_with_edits_between_queries) {
    for (uint64_t seed = 0; seed < seed_count(512); seed++) {
        check_queries_between_edits(seed);
    }
}

/* With more goals and portals than beacons, an estimate can fall by more than a portal costs. */
TEST(a_falling_estimate_is_still_searched_first) {
    check_queries_between_edits(4527);
}

TEST(many_targets_cost_what_the_cheapest_of_them_does) {
    enum { SIDE = 100, TARGETS = 24 };
    static const fw_moves moves[] = {FW_MOVES_8, FW_MOVES_4, FW_MOVES_HEX_ODD_COLUMNS};
    fw_random random = fw_random_seed(1);
    for (int32_t round = 0; round < 120; round++) {
        fw_grid *grid;
        fw_search *search;
        assert_ok(fw_grid_create(&(fw_grid_desc){.width = SIDE,
                                                 .height = SIDE,
                                                 .moves = moves[round % 3],
                                                 .wrap_x = round & 1,
                                                 .wrap_y = round & 2},
                                 &grid));
        assert_ok(fw_search_create(&(fw_search_desc){grid}, &search));
        fw_cell places[TARGETS + 1];
        for (int32_t i = 0; i <= TARGETS; i++) {
            places[i].x = fw_random_between(&random, 0, SIDE - 1);
            places[i].y = fw_random_between(&random, 0, SIDE - 1);
        }
        fw_query query = {places[TARGETS], .range = 1 + round % 13, .aligned = round % 5 == 0};
        fw_path path = {cells, ROOM};
        double least = INFINITY;
        for (int32_t i = 0; i < TARGETS; i++) {
            query.goal = places[i];
            assert_ok(fw_search_find(search, &query, &path));
            least = fmin(least, path.cost);
        }
        query.goals = places;
        query.goal_count = TARGETS;
        assert_ok(fw_search_find(search, &query, &path));
        assert_near(path.cost, least, 1e-6);
        fw_search_destroy(search);
        fw_grid_destroy(grid);
    }
}

TEST(a_sliced_search_is_exact_for_the_grid_as_it_ends) {
    int32_t answers = 0, given_up = 0;
    for (uint64_t seed = 0; seed < seed_count(512); seed++) {
        fw_search *search = begin_case(seed, 14);
        for (int32_t round = 0; round < 8; round++, answers++) {
            fw_query query = any_query();
            fw_path path = {.cells = cells, .capacity = ROOM};
            assert_ok(fw_search_begin(search, &query));
            fw_status status;
            for (int32_t before = 0; (status = fw_search_step(search, 4, &path)) == FW_PENDING;
                 before = path.nodes) {
                assert_int_equal(path.nodes, before + 4);
                assert_true(path.nodes < 20000);
                model_edit(&model);
            }
            if (path.shortfall == FW_SHORTFALL_EDITS) {
                assert_near(model_walk(&model, &query, &path), path.cost, 1e-3);
                given_up++;
            } else {
                check_answer(&query, status, &path);
            }
        }
        end_case(search);
    }
    assert_true(given_up * 20 < answers);
}

static void check_same_path(const fw_path *a, const fw_path *b) {
    assert_int_equal(a->count, b->count);
    assert_int_equal(a->nodes, b->nodes);
    assert_true(a->cost == b->cost);
    assert_memory_equal(a->cells, b->cells, (size_t)a->count * sizeof(fw_cell));
}

TEST(answers_do_not_depend_on_past_edits_or_queries) {
    for (uint64_t seed = 0; seed < seed_count(256); seed++) {
        fw_search *search = begin_case(seed, 24);
        for (int32_t i = 0; i < 100; i++) {
            model_edit(&model);
        }
        fw_grid *fresh = model_fresh_grid(&model);
        for (int32_t round = 0; round < 8; round++) {
            fw_query query = any_query();
            query.smooth = round % 4 == 0;
            fw_search *unused = search_on(fresh);
            fw_path a = {.cells = cells, .capacity = ROOM}, b = {other_cells, ROOM};
            assert_status(fw_search_find(search, &query, &a), fw_search_find(unused, &query, &b));
            check_same_path(&a, &b);
            fw_search_destroy(unused);
        }
        fw_grid_destroy(fresh);
        end_case(search);
    }
}

static void finish_under_edits(fw_search *search, fw_path *path) {
    while (fw_search_step(search, 3, path) == FW_PENDING) {
        model_edit(&model);
    }
}

TEST(a_restored_search_goes_on_as_if_never_stopped) {
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    for (uint64_t seed = 0; seed < seed_count(256); seed++) {
        fw_search *search = begin_case(seed, 20), *second = search_on(model.grid);
        fw_query query = any_query();
        fw_path a = {.cells = cells, .capacity = ROOM}, b = {other_cells, ROOM};
        assert_ok(fw_search_begin(search, &query));
        fw_search_step(search, 5, &a);
        model_edit(&model);
        static grid_model before;
        before = model;
        fw_stream_clear(stream);
        assert_ok(fw_search_snapshot(search, stream));
        assert_ok(fw_grid_snapshot(model.grid, stream));
        finish_under_edits(search, &a);

        model = before;
        fw_search *restored = seed % 3 ? search : second;
        assert_ok(fw_search_restore(restored, stream));
        assert_ok(fw_grid_restore(model.grid, stream));
        finish_under_edits(restored, &b);
        check_same_path(&a, &b);
        fw_search_destroy(second);
        end_case(search);
    }
    fw_stream_destroy(stream);
}

/* Walks an any-angle leg in small steps, and returns its cost. */
static double slide(const fw_query *query, fw_cell from, fw_cell to) {
    enum { SAMPLES = 499 };
    for (int32_t i = 1; i < SAMPLES && model_distance(&model, from, to) > 1; i++) {
        double x = from.x + (to.x - from.x) * (double)i / SAMPLES;
        double y = from.y + (to.y - from.y) * (double)i / SAMPLES;
        for (int32_t corner = 0; corner < 4 && abs(to.x - from.x) != abs(to.y - from.y); corner++) {
            fw_cell under = {(int32_t)(corner % 2 ? ceil(x) : floor(x)),
                             (int32_t)(corner / 2 ? ceil(y) : floor(y))};
            assert_true(model_index(&model, under) == model_index(&model, from) ||
                        model_cost(&model, query->movement, under) ==
                            model_cost(&model, query->movement, to));
        }
    }
    return hypot(to.x - from.x, to.y - from.y) * model_cost(&model, query->movement, to);
}

TEST(smoothing_stays_clear_of_corners_or_has_the_fewest_turns) {
    static const double tiny_turn = 1e-4;
    for (uint64_t seed = 0; seed < seed_count(400); seed++) {
        model_create(&model, seed, seed % MODEL_EDGES, 18);
        fw_search *search = search_on(model.grid);
        fw_query query = any_query();
        query.turn_cost = 0;
        query.smooth = true;
        fw_path path = {.cells = cells, .capacity = ROOM};
        expectation best = expect(&query, model.desc.moves == FW_MOVES_8 ? 0 : tiny_turn);
        assert_status(fw_search_find(search, &query, &path), best.status);
        if (path.count > 1 && model.desc.moves != FW_MOVES_8) {
            assert_near(path.cost + (path.count - 2) * tiny_turn, best.cost, 1e-7);
        } else if (path.count > 1) {
            double cost = 0;
            for (int32_t i = 1; i < path.count; i++) {
                cost += slide(&query, cells[i - 1], cells[i]);
            }
            assert_near(path.cost, cost, 1e-4);
            assert_true(cost < best.cost + 1e-6);
        }
        end_case(search);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_of_options_is_exact_with_edits_between_queries),
        cmocka_unit_test(a_falling_estimate_is_still_searched_first),
        cmocka_unit_test(many_targets_cost_what_the_cheapest_of_them_does),
        cmocka_unit_test(a_sliced_search_is_exact_for_the_grid_as_it_ends),
        cmocka_unit_test(answers_do_not_depend_on_past_edits_or_queries),
        cmocka_unit_test(a_restored_search_goes_on_as_if_never_stopped),
        cmocka_unit_test(smoothing_stays_clear_of_corners_or_has_the_fewest_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
