/* The edges of the grid's and the search's interfaces, and the scheduler. */
#include "support/test.h"

#include "foewit/path.h"
#include "foewit/random.h"

#include <math.h>

enum { ROOM = 256 };

static fw_grid *grid;
static fw_search *search;
static fw_cell cells[ROOM];
static fw_path path = {.cells = cells, .capacity = ROOM};

static int close_grid(void **state) {
    (void)state;
    fw_search_destroy(search);
    fw_grid_destroy(grid);
    search = NULL;
    grid = NULL;
    return 0;
}

static void open_grid(fw_grid_desc desc) {
    close_grid(NULL);
    assert_ok(fw_grid_create(&desc, &grid));
    assert_ok(fw_search_create(&(fw_search_desc){grid, desc.allocator}, &search));
}

static fw_status find(fw_query query) {
    return fw_search_find(search, &query, &path);
}

static fw_status refusal_of(fw_grid_desc desc) {
    fw_grid *made = (fw_grid *)&desc;
    fw_status status = fw_grid_create(&desc, &made);
    assert_null(made);
    return status;
}

TEST(each_bad_grid_has_its_own_status) {
    static const int32_t too_dear[] = {1, 256}, negative[] = {1, -1}, dear[] = {1, 200};
    assert_status(refusal_of((fw_grid_desc){0, 4}), FW_BAD_ARGUMENT);
    assert_status(refusal_of((fw_grid_desc){4, 4, .moves = (fw_moves)6}), FW_BAD_ARGUMENT);
    assert_status(refusal_of((fw_grid_desc){INT32_MAX, INT32_MAX}), FW_OVER_LIMIT);
    assert_status(refusal_of((fw_grid_desc){4, 4, .terrain_count = 257}), FW_OVER_LIMIT);
    assert_status(refusal_of((fw_grid_desc){4, 2, .wrap_y = true}), FW_UNSUPPORTED);
    assert_status(refusal_of((fw_grid_desc){4, 5, NULL, FW_MOVES_HEX_ODD_ROWS, .wrap_y = true}),
                  FW_UNSUPPORTED);
    assert_status(refusal_of((fw_grid_desc){4, 4, .terrain_count = 1}), FW_BAD_COST);
    const fw_movement bad[] = {{too_dear}, {negative}, {dear, dear}};
    for (int i = 0; i < 3; i++) {
        fw_grid_desc desc = {4, 4, .classes = &bad[i], .class_count = 1, .terrain_count = 2};
        assert_status(refusal_of(desc), FW_BAD_COST);
    }
    assert_status(
        refusal_of((fw_grid_desc){4, 4, NULL, FW_MOVES_HEX_ODD_ROWS,
                                  .classes = &(fw_movement){.size = 2}, .class_count = 1}),
        FW_UNSUPPORTED);
}

TEST(a_bad_edit_changes_nothing) {
    open_grid((fw_grid_desc){4, 4});
    uint64_t hash = fw_grid_hash(grid);
    fw_cell inside = {1, 1}, outside = {4, 0};
    assert_status(fw_grid_set(grid, outside, 1), FW_OUT_OF_BOUNDS);
    assert_status(fw_grid_set(grid, inside, 256), FW_BAD_COST);
    assert_status(fw_grid_set(NULL, inside, 1), FW_BAD_ARGUMENT);
    assert_status(fw_grid_set_many(grid, (fw_cell[]){inside, outside}, (uint8_t[]){0, 0}, 2),
                  FW_OUT_OF_BOUNDS);
    assert_status(fw_grid_set_edge(grid, inside, (fw_cell){3, 1}, FW_EDGE_WALL), FW_BAD_ARGUMENT);
    assert_status(fw_grid_set_portal(grid, inside, inside, 1), FW_BAD_ARGUMENT);
    assert_status(fw_grid_set_portal(grid, inside, (fw_cell){0, 0}, -1), FW_BAD_COST);
    assert_true(fw_grid_hash(grid) == hash);
    assert_int_equal(fw_grid_cost(grid, 1, inside), FW_BLOCKED);
    assert_false(fw_grid_sees(grid, inside, (fw_cell){INT32_MIN, INT32_MAX}));
}

TEST(each_bad_query_has_its_own_status) {
    open_grid((fw_grid_desc){4, 4});
    assert_status(find((fw_query){.start = {-1, 0}}), FW_OUT_OF_BOUNDS);
    assert_status(find((fw_query){.goals = &(fw_cell){0, 4}, .goal_count = 1}), FW_OUT_OF_BOUNDS);
    assert_status(find((fw_query){.goal_count = 1}), FW_BAD_ARGUMENT);
    assert_status(find((fw_query){.goals = cells, .goal_count = 0}), FW_UNREACHABLE);
    assert_status(find((fw_query){.movement = 1}), FW_BAD_ARGUMENT);
    assert_status(find((fw_query){.range = 2, .min_range = 3}), FW_BAD_ARGUMENT);
    assert_status(find((fw_query){.turn_cost = NAN}), FW_BAD_ARGUMENT);
    assert_status(find((fw_query){.turn_cost = -1}), FW_BAD_COST);
    assert_status(fw_search_find(search, NULL, &path), FW_BAD_ARGUMENT);
    assert_status(fw_search_find(search, &(fw_query){0}, &(fw_path){.capacity = 1}),
                  FW_BAD_ARGUMENT);
    assert_status(fw_search_step(search, 1, &path), FW_STALE);
    assert_ok(find((fw_query){.range = INT32_MAX}));
}

TEST(a_short_buffer_gets_the_first_cells_and_the_count) {
    open_grid((fw_grid_desc){10, 1});
    for (int32_t turn_cost = 0; turn_cost < 2; turn_cost++) {
        fw_cell few[4] = {[3] = {-7, -7}};
        fw_path cut = {.cells = few, .capacity = 3};
        fw_query query = {.start = {9, 0}, .turn_cost = (float)turn_cost};
        assert_status(fw_search_find(search, &query, &cut), FW_BUFFER_TOO_SMALL);
        assert_int_equal(cut.count, 10);
        assert_near(cut.cost, 9, 0);
        assert_int_equal(few[2].x, 7);
        assert_int_equal(few[3].x, -7);
        assert_status(fw_search_find(search, &query, &(fw_path){0}), FW_BUFFER_TOO_SMALL);
    }
}

TEST(a_sealed_goal_needs_no_search) {
    open_grid((fw_grid_desc){100, 70});
    for (int32_t y = 0; y < 70; y++) {
        assert_ok(fw_grid_set(grid, (fw_cell){40, y}, FW_BLOCKED));
    }
    assert_status(find((fw_query){.goal = {99, 5}}), FW_UNREACHABLE);
    assert_int_equal(path.nodes, 0);
    assert_int_equal(path.shortfall, FW_SHORTFALL_NO_ROUTE);
    assert_status(find((fw_query){.goal = {99, 5}, .range = 8}), FW_UNREACHABLE);
    assert_int_equal(path.nodes, 0);
    assert_status(find((fw_query){.goal = {40, 5}}), FW_UNREACHABLE);
    assert_int_equal(path.shortfall, FW_SHORTFALL_GOAL_BLOCKED);
    fw_cell first;
    assert_ok(fw_grid_largest_region(grid, 0, &first));
    assert_int_equal(first.x, 41);
}

TEST(a_tank_shoots_over_a_river_and_breaks_brick_when_that_is_quicker) {
    enum { GROUND, RIVER, BRICK };
    static const uint8_t terrain[3][7] = {
        {0, 0, 2, 0, 0, 1, 0}, {0, 0, 2, 0, 0, 1, 0}, {0, 0, 0, 0, 0, 1, 0}};
    static const int32_t costs[] = {1, FW_BLOCKED, 1}, quick[] = {0, 0, 3}, slow[] = {0, 0, 9};
    open_grid((fw_grid_desc){7, 3, (const uint8_t *)terrain, FW_MOVES_4,
                             .classes = (fw_movement[]){{costs, quick}, {costs, slow}},
                             .class_count = 2, .opaque = (bool[]){false, false, true},
                             .terrain_count = 3});
    fw_query query = {.goal = {6, 0}, .range = 3, .in_sight = true, .aligned = true};
    assert_ok(find(query));
    assert_near(path.cost, 6, 0);
    assert_int_equal(path.count, 4);
    query.movement = 1;
    assert_ok(find(query));
    assert_near(path.cost, 7, 0);
    assert_int_equal(path.count, 8);
}

TEST(a_long_dear_maze_gets_its_exact_cost) {
    enum { SIDE = 511, STEPS = SIDE * (SIDE + 1) / 2 + SIDE / 2 - 1 };
    static uint8_t terrain[SIDE][SIDE];
    for (int32_t y = 0; y < SIDE; y++) {
        memset(terrain[y], y % 2 ? FW_BLOCKED : FW_MAX_COST, SIDE);
        terrain[y][y % 4 == 1 ? SIDE - 1 : 0] = FW_MAX_COST;
    }
    open_grid((fw_grid_desc){SIDE, SIDE, (const uint8_t *)terrain});
    fw_query query = {.goal = {0, SIDE - 1}};
    assert_status(find(query), FW_BUFFER_TOO_SMALL);
    assert_near(path.cost, (double)STEPS * FW_MAX_COST, 0);
    query.turn_cost = 2;
    assert_status(find(query), FW_BUFFER_TOO_SMALL);
    assert_near(path.cost, (double)STEPS * FW_MAX_COST + 2 * (SIDE - 1), 0);
}

TEST(smoothing_crosses_open_ground_in_one_line) {
    open_grid((fw_grid_desc){100, 40});
    assert_ok(find((fw_query){.goal = {99, 37}, .smooth = true}));
    assert_int_equal(path.count, 2);
    assert_near(path.cost, hypot(99, 37), 1e-6);
}

TEST(a_sliced_search_ends_however_the_map_keeps_changing) {
    open_grid((fw_grid_desc){60, 1});
    for (int32_t per_call = 1; per_call < 1000; per_call *= 301) {
        assert_ok(fw_search_begin(search, &(fw_query){.goal = {59, 0}}));
        fw_status status = FW_PENDING;
        for (int32_t edits = 0, calls = 0; status == FW_PENDING && calls < 100; calls++) {
            for (int32_t i = 0; i < per_call; i++) {
                assert_ok(fw_grid_set(grid, (fw_cell){1, 0}, 2 + edits++ % 250));
            }
            status = fw_search_step(search, 10, &path);
        }
        assert_status(status, FW_PARTIAL);
        assert_int_equal(path.shortfall, FW_SHORTFALL_EDITS);
        assert_int_equal(path.count, 60);
        assert_near(path.cost, 58 + fw_grid_cost(grid, 0, (fw_cell){1, 0}), 0);
    }
}

TEST(edits_behind_a_sliced_search_do_not_use_up_its_budget) {
    open_grid((fw_grid_desc){30, 3});
    assert_ok(fw_search_begin(search, &(fw_query){.start = {0, 1}, .goal = {29, 1}}));
    for (int32_t calls = 1; calls < 30; calls++) {
        assert_status(fw_search_step(search, 1, &path), FW_PENDING);
        assert_ok(fw_grid_set(grid, (fw_cell){1, 0}, calls % 2));
    }
    assert_ok(fw_search_step(search, 1, &path));
    assert_near(path.cost, 29, 0);
}

static int32_t nodes_of(const fw_scheduler *scheduler, int32_t agent) {
    assert_true(fw_scheduler_result(scheduler, agent, &path) >= 0);
    return path.nodes;
}

TEST(the_scheduler_shares_a_budget_equally_and_wastes_none) {
    enum { AGENTS = 7 };
    open_grid((fw_grid_desc){200, 1});
    fw_scheduler *scheduler;
    assert_ok(fw_scheduler_create(&(fw_scheduler_desc){grid, AGENTS}, &scheduler));
    assert_status(fw_scheduler_result(scheduler, 0, &path), FW_STALE);
    assert_status(fw_scheduler_request(scheduler, AGENTS, &(fw_query){0}), FW_BAD_ARGUMENT);
    for (int32_t agent = 0; agent < AGENTS; agent++) {
        assert_ok(
            fw_scheduler_request(scheduler, agent, &(fw_query){.goal = {agent == 6 ? 4 : 199, 0}}));
    }
    for (int32_t frame = 0; frame < AGENTS; frame++) { /* less than a node each */
        assert_status(fw_scheduler_run(scheduler, 3), FW_PENDING);
    }
    assert_int_equal(nodes_of(scheduler, 6), 3);
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    assert_ok(fw_scheduler_snapshot(scheduler, stream));
    for (int32_t pass = 0; pass < 2; pass++) {
        assert_status(fw_scheduler_run(scheduler, 2 + 6 * 50), FW_PENDING);
        assert_ok(fw_scheduler_result(scheduler, 6, &path));
        for (int32_t agent = 0; agent < 6; agent++) {
            assert_int_equal(nodes_of(scheduler, agent), 53);
        }
        assert_ok(fw_scheduler_request(scheduler, 0, NULL));
        assert_ok(fw_scheduler_run(scheduler, 5 * 147));
        assert_ok(fw_scheduler_result(scheduler, 5, &path));
        assert_near(path.cost, 199, 0);
        fw_stream_rewind(stream);
        assert_ok(fw_scheduler_restore(scheduler, stream));
    }
    fw_stream_destroy(stream);
    fw_scheduler_destroy(scheduler);
}

TEST(steady_frames_allocate_nothing) {
    allocation_count count = {0};
    open_grid((fw_grid_desc){64, 64, .allocator = counting_allocator(&count)});
    int64_t warm = 0;
    for (int32_t frame = 0; frame < 200; frame++) {
        warm = frame == 1 ? count.calls : warm;
        assert_ok(fw_grid_set(grid, (fw_cell){frame * 7 % 60 + 2, frame * 13 % 64}, frame % 3 * 2));
        assert_true(find((fw_query){.goal = {63, frame % 64}, .partial = true, .smooth = true}) >=
                    0);
        assert_true(find((fw_query){.goal = {63, frame % 64}, .range = 5, .in_sight = true}) >= 0);
    }
    assert_int_equal(count.calls, warm);
    close_grid(NULL);
}

TEST(the_cells_searched_can_be_drawn) {
    open_grid((fw_grid_desc){20, 20});
    fw_draw_list *list;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){20, 20}, &list));
    assert_ok(find((fw_query){.start = {2, 3}, .goal = {12, 3}, .range = 1}));
    fw_search_draw(search, 0xff0000ff, list);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    float expanded = 0;
    for (int32_t i = 0; i < count; i++) {
        expanded += commands[i].color == 0xff0000ff ? commands[i].b.x - commands[i].a.x : 0;
    }
    assert_near(expanded, path.nodes, 0);
    fw_draw_list_destroy(list);
}

/* After a failure, the same call must work. */
#define TRY(call)                                                                                  \
    if ((call) == FW_OUT_OF_MEMORY) {                                                              \
        outcome = FW_OUT_OF_MEMORY;                                                                \
        assert_true((call) >= 0);                                                                  \
    }

static fw_status slice(fw_scheduler *scheduler, const fw_query *query) {
    fw_status status = fw_scheduler_request(scheduler, 1, query);
    return status == FW_OK ? fw_scheduler_run(scheduler, 9000) : status;
}

static fw_status busy_scene(fw_allocator allocator) {
    fw_status outcome = FW_OK;
    fw_scheduler *scheduler;
    fw_cell first;
    fw_query query = {.goals = (fw_cell[]){{59, 59}, {58, 59}}, .goal_count = 2, .turn_cost = 1};
    TRY(fw_grid_create(&(fw_grid_desc){60, 60, .allocator = allocator}, &grid))
    TRY(fw_search_create(&(fw_search_desc){grid, allocator}, &search))
    TRY(fw_scheduler_create(&(fw_scheduler_desc){grid, 2, allocator}, &scheduler))
    TRY(fw_grid_prepare(grid))
    TRY(find((fw_query){.goal = {59, 7}, .smooth = true}))
    TRY(fw_grid_largest_region(grid, 0, &first))
    TRY(fw_grid_set_edge(grid, (fw_cell){0, 0}, (fw_cell){1, 0}, FW_EDGE_WALL))
    TRY(fw_grid_set_portal(grid, (fw_cell){0, 9}, (fw_cell){50, 0}, 1))
    TRY(find(query))
    TRY(slice(scheduler, &query))
    fw_scheduler_destroy(scheduler);
    close_grid(NULL);
    return outcome;
}

TEST(running_out_of_memory_leaves_everything_usable) {
    fail_each_allocation(busy_scene);
}

/* In a straight line, across wrapped edges too. */
static double gap_between(const fw_grid_desc *desc, fw_cell from, fw_cell to) {
    double least = HUGE_VAL;
    for (int x = -desc->wrap_x; x <= desc->wrap_x; x++) {
        for (int y = -desc->wrap_y; y <= desc->wrap_y; y++) {
            fw_vec2 a = fw_grid_center(grid, from);
            fw_vec2 b =
                fw_grid_center(grid, (fw_cell){to.x + x * desc->width, to.y + y * desc->height});
            least = fmin(least, hypotf(a.x - b.x, a.y - b.y));
        }
    }
    return least;
}

TEST(a_partial_path_toward_many_goals_is_the_best_of_those_toward_each) {
    enum { WIDE = 48, GOALS = 30 };
    fw_random random = fw_random_seed(5);
    for (int round = 0; round < 120; round++) {
        uint8_t terrain[WIDE * WIDE];
        for (int i = 0; i < WIDE * WIDE; i++) {
            terrain[i] =
                i % WIDE < 6 && i / WIDE < 40 && (i == 0 || fw_random_chance(&random, 0.85f));
        }
        fw_grid_desc desc = {WIDE,
                             WIDE,
                             terrain,
                             (fw_moves)(round % 6),
                             .wrap_x = round % 5 == 0,
                             .wrap_y = round % 7 == 0};
        open_grid(desc);
        fw_cell goals[GOALS];
        double nearest = HUGE_VAL, cheapest = HUGE_VAL;
        for (int i = 0; i < GOALS; i++) {
            goals[i].x = fw_random_between(&random, 18, 34);
            goals[i].y = fw_random_between(&random, 0, WIDE - 1);
            assert_status(find((fw_query){.goal = goals[i], .partial = true}), FW_PARTIAL);
            double gap = gap_between(&desc, cells[path.count - 1], goals[i]);
            if (gap < nearest - 1e-3 || (gap < nearest + 1e-3 && path.cost < cheapest)) {
                nearest = gap;
                cheapest = path.cost;
            }
        }
        fw_query query = {.goals = goals, .goal_count = GOALS, .partial = true};
        assert_status(find(query), FW_PARTIAL);
        assert_near(path.cost, cheapest, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_bad_grid_has_its_own_status, close_grid),
        cmocka_unit_test_teardown(a_bad_edit_changes_nothing, close_grid),
        cmocka_unit_test_teardown(each_bad_query_has_its_own_status, close_grid),
        cmocka_unit_test_teardown(a_short_buffer_gets_the_first_cells_and_the_count, close_grid),
        cmocka_unit_test_teardown(a_sealed_goal_needs_no_search, close_grid),
        cmocka_unit_test_teardown(a_tank_shoots_over_a_river_and_breaks_brick_when_that_is_quicker,
                                  close_grid),
        cmocka_unit_test_teardown(a_long_dear_maze_gets_its_exact_cost, close_grid),
        cmocka_unit_test_teardown(smoothing_crosses_open_ground_in_one_line, close_grid),
        cmocka_unit_test_teardown(a_sliced_search_ends_however_the_map_keeps_changing, close_grid),
        cmocka_unit_test_teardown(edits_behind_a_sliced_search_do_not_use_up_its_budget,
                                  close_grid),
        cmocka_unit_test_teardown(the_scheduler_shares_a_budget_equally_and_wastes_none,
                                  close_grid),
        cmocka_unit_test_teardown(steady_frames_allocate_nothing, close_grid),
        cmocka_unit_test_teardown(the_cells_searched_can_be_drawn, close_grid),
        cmocka_unit_test_teardown(running_out_of_memory_leaves_everything_usable, close_grid),
        cmocka_unit_test(a_partial_path_toward_many_goals_is_the_best_of_those_toward_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
