#include "support/test.h"

#include "foewit/follow.h"

#include "grid/grid_model.h"

#include <math.h>

static grid_model model;
static fw_cell cells[MODEL_CELLS];

static fw_status find(const fw_grid *grid, const fw_query *query, fw_path *path) {
    fw_search *search;
    assert_ok(fw_search_create(&(fw_search_desc){.grid = grid}, &search));
    *path = (fw_path){cells, MODEL_CELLS};
    fw_status status = fw_search_find(search, query, path);
    fw_search_destroy(search);
    return status;
}

TEST(any_fresh_path_is_followed_to_its_end) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES, 14);
        fw_query query = {.start = model_any_cell(&model), .partial = true};
        query.goal = model_any_cell(&model);
        query.smooth = model_chance(&model, 60);
        query.leave_blocked_start = model_chance(&model, 50);
        query.turn_cost = model_chance(&model, 20);
        fw_path path;
        fw_follower follower = {0};
        if (find(model.grid, &query, &path) != FW_UNREACHABLE) {
            assert_ok(fw_follow_begin(&follower, model.grid, &path, query.goal));
        }
        fw_cell at = query.start;
        for (int32_t i = 0; i < path.count; i++) {
            assert_memory_equal(&at, &cells[i], sizeof at);
            assert_status(fw_follow_next(&follower, model.grid, &path, at, query.goal, &at),
                          i + 1 < path.count ? FW_PENDING : FW_OK);
        }
        fw_grid_destroy(model.grid);
    }
}

static fw_staleness staleness_after(double before, double after) {
    return after == HUGE_VAL       ? FW_STALENESS_BLOCKED
           : after > before + 1e-3 ? FW_STALENESS_DEARER
                                   : FW_STALENESS_NONE;
}

TEST(a_path_goes_stale_just_when_an_edit_spoils_the_rest_of_it) {
    int spoiled = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES & ~MODEL_JUMPS, 10);
        fw_query query = {.start = model_any_cell(&model)};
        query.goal = model_any_cell(&model);
        fw_path path;
        fw_follower follower = {0};
        find(model.grid, &query, &path);
        fw_follow_begin(&follower, model.grid, &path, query.goal);
        for (int32_t i = 1; i + 1 < path.count && !follower.staleness; i++) {
            fw_path rest = {cells + i, .count = path.count - i};
            double before = model_walk(&model, &query, &rest);
            model_edit(&model);
            fw_cell next;
            fw_follow_next(&follower, model.grid, &path, cells[i], query.goal, &next);
            assert_int_equal(follower.staleness,
                             staleness_after(before, model_walk(&model, &query, &rest)));
            spoiled += follower.staleness != FW_STALENESS_NONE;
        }
        fw_grid_destroy(model.grid);
    }
    assert_true(spoiled > 20);
}

TEST(a_smooth_path_notices_a_wall_a_moved_goal_and_a_strayed_unit) {
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){12, 12}, &grid));
    fw_path paths[4];
    fw_follower followers[4];
    fw_cell at[4] = {{5, 2}, {5, 2}, {5, 6}, {10, 4}}, next[4];
    fw_cell goals[4] = {{11, 4}, {10, 7}, {10, 4}, {10, 4}};
    fw_status statuses[4];
    for (int i = 0; i < 4; i++) {
        followers[i] = (fw_follower){.goal_slack = 2};
        assert_ok(find(grid, &(fw_query){.goal = {10, 4}, .smooth = true}, &paths[i]));
        assert_ok(fw_follow_begin(&followers[i], grid, &paths[i], (fw_cell){10, 4}));
    }
    assert_ok(fw_follow_next_many(followers, grid, paths, at, goals, 4, next, statuses));
    assert_status(statuses[0], FW_PENDING);
    assert_int_equal(followers[1].staleness, FW_STALENESS_GOAL_MOVED);
    assert_int_equal(followers[2].staleness, FW_STALENESS_STRAYED);
    assert_ok(statuses[3]);
    assert_ok(fw_grid_set(grid, (fw_cell){8, 3}, FW_BLOCKED));
    assert_status(fw_follow_next(followers, grid, paths, at[0], goals[0], next), FW_STALE);
    assert_int_equal(followers[0].staleness, FW_STALENESS_BLOCKED);
    fw_grid_destroy(grid);
}

TEST(a_portal_or_a_wrapped_edge_crosses_none_of_the_cells_between_its_ends) {
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){12, 3, .wrap_x = true}, &grid));
    assert_ok(fw_grid_set_portal(grid, (fw_cell){2, 1}, (fw_cell){8, 1}, 1));
    fw_cell cells[] = {{11, 1}, {0, 1}, {1, 1}, {2, 1}, {8, 1}}, next;
    fw_path path = {cells, 5, 5};
    fw_follower follower = {0};
    assert_ok(fw_follow_begin(&follower, grid, &path, cells[4]));
    assert_status(fw_follow_next(&follower, grid, &path, cells[2], cells[4], &next), FW_PENDING);
    assert_int_equal(next.x, 2);
    assert_status(fw_follow_next(&follower, grid, &path, (fw_cell){5, 1}, cells[4], &next),
                  FW_STALE);
    assert_int_equal(follower.staleness, FW_STALENESS_STRAYED);
    fw_grid_destroy(grid);
}

TEST(a_path_that_overran_its_buffer_is_followed_in_pieces) {
    fw_grid *grid;
    fw_search *search;
    assert_ok(fw_grid_create(&(fw_grid_desc){20, 3}, &grid));
    assert_ok(fw_search_create(&(fw_search_desc){grid}, &search));
    fw_cell few[4], at = {0, 1}, goal = {19, 1};
    fw_path path = {few, 4};
    fw_follower follower = {0};
    int steps = 0, searches = 0;
    for (fw_status status = FW_PENDING; status != FW_OK && searches < 20;) {
        status = fw_follow_next(&follower, grid, &path, at, goal, &at);
        steps += status == FW_PENDING;
        if (status < FW_OK) {
            assert_true(searches++ == 0 || follower.staleness == FW_STALENESS_CUT_SHORT);
            fw_search_find(search, &(fw_query){at, goal}, &path);
            assert_ok(fw_follow_begin(&follower, grid, &path, goal));
        }
    }
    assert_int_equal(steps, 19);
    assert_int_equal(searches, 7);
    fw_search_destroy(search);
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_fresh_path_is_followed_to_its_end),
        cmocka_unit_test(a_path_goes_stale_just_when_an_edit_spoils_the_rest_of_it),
        cmocka_unit_test(a_smooth_path_notices_a_wall_a_moved_goal_and_a_strayed_unit),
        cmocka_unit_test(a_portal_or_a_wrapped_edge_crosses_none_of_the_cells_between_its_ends),
        cmocka_unit_test(a_path_that_overran_its_buffer_is_followed_in_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
