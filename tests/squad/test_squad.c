#include "support/test.h"

#include "foewit/random.h"
#include "foewit/squad.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 11, IDLE_COST = 10000 };

static fw_squad *squad;

static double role_cost(const fw_role_query *query, const int32_t *held, int32_t member,
                        int32_t role) {
    return role == FW_NO_ROLE ? IDLE_COST
                              : query->costs[member * query->role_count + role] -
                                    (held[member] == role ? query->inertia : 0);
}

/* Tries every assignment. */
static double least_cost(const fw_role_query *query, const int32_t *held, int32_t *room,
                         int32_t member) {
    if (member == query->member_count) {
        return 0;
    }
    double least = IDLE_COST + least_cost(query, held, room, member + 1);
    for (int32_t role = 0; role < query->role_count; role++) {
        if (room[role]-- > 0) {
            least = fmin(least, role_cost(query, held, member, role) +
                                    least_cost(query, held, room, member + 1));
        }
        room[role]++;
    }
    return least;
}

TEST(roles_cost_as_little_as_trying_every_assignment) {
    fw_random random = fw_random_seed(1);
    for (int trial = 0; trial < 3000; trial++) {
        float costs[6 * 4];
        int32_t places[4], held[6], roles[6];
        fw_role_query query = {trial % 7, 1 + trial % 4, costs, places, (float)(trial % 3) * 2};
        for (int i = 0; i < 6 * 4; i++) {
            int32_t roll = fw_random_between(&random, -5, 14);
            costs[i] = roll > 9 ? INFINITY : (float)roll;
            places[i % 4] = fw_random_between(&random, 0, 3);
            roles[i % 6] = held[i % 6] = fw_random_between(&random, -1, query.role_count - 1);
        }
        double expected = least_cost(&query, held, places, 0);
        assert_status(fw_squad_assign(squad, &query, roles),
                      expected > IDLE_COST / 2.0 ? FW_PARTIAL : FW_OK);
        double total = 0;
        for (int32_t member = 0; member < query.member_count; member++) {
            total += role_cost(&query, held, member, roles[member]);
            assert_true(roles[member] == FW_NO_ROLE || places[roles[member]]-- > 0);
        }
        assert_near(total, expected, 0);
    }
}

TEST(inertia_holds_a_role_until_the_gain_passes_it) {
    int32_t roles[] = {0, 1};
    fw_role_query query = {2, 2, (float[]){5, 4, 4, 5}, .inertia = 1.5f};
    assert_ok(fw_squad_assign(squad, &query, roles));
    assert_int_equal(roles[0], 0);
    query.costs = (float[]){6, 4, 4, 6};
    assert_ok(fw_squad_assign(squad, &query, roles));
    assert_int_equal(roles[0], 1);
    query.costs = (float[]){6, NAN, 4, 6};
    assert_status(fw_squad_assign(squad, &query, roles), FW_BAD_ARGUMENT);
    query.member_count = 65;
    assert_status(fw_squad_assign(squad, &query, roles), FW_OVER_LIMIT);
}

static fw_flank_query pincer(fw_grid **grid, const fw_cell *members) {
    assert_ok(
        fw_grid_create(&(fw_grid_desc){.width = SIDE, .height = SIDE, .moves = FW_MOVES_4}, grid));
    return (fw_flank_query){.grid = *grid,
                            .target = {5, 5},
                            .members = members,
                            .member_count = 2,
                            .distance = 3,
                            .aligned = true,
                            .in_sight = true};
}

TEST(two_members_from_one_side_take_opposite_sides) {
    fw_grid *grid;
    fw_flank_query query = pincer(&grid, (fw_cell[]){{0, 4}, {0, 5}});
    fw_flank flanks[2] = {0};
    assert_ok(fw_squad_flank(squad, &query, flanks));
    assert_int_equal(flanks[0].side.x * flanks[1].side.x, -9);
    fw_draw_list *list;
    int32_t count, rings = 0;
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){SIDE, SIDE}, &list));
    fw_flanks_draw(&query, flanks, 0xffffffff, list);
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    for (int32_t i = 0; i < count; i++) {
        rings += commands[i].kind == FW_DRAW_CIRCLE;
    }
    assert_int_equal(rings, 2);
    fw_draw_list_destroy(list);
    query.target.x = SIDE;
    assert_status(fw_squad_flank(squad, &query, flanks), FW_OUT_OF_BOUNDS);
    fw_grid_destroy(grid);
}

TEST(a_wall_sends_a_member_to_another_side) {
    fw_grid *grid;
    fw_flank_query query = pincer(&grid, (fw_cell[]){{0, 4}, {0, 5}});
    fw_flank flanks[2] = {0};
    assert_ok(fw_grid_set(grid, (fw_cell){6, 5}, FW_BLOCKED));
    assert_ok(fw_squad_flank(squad, &query, flanks));
    assert_int_equal(flanks[0].side.y, -3);
    assert_int_equal(flanks[1].side.x, -3);
    query.min_distance = query.distance = 16;
    assert_status(fw_squad_flank(squad, &query, flanks), FW_UNREACHABLE);
    assert_int_equal(flanks[0].cell.y, 4);
    fw_grid_destroy(grid);
}

TEST(a_member_keeps_its_side_until_that_closes) {
    fw_grid *grid;
    fw_flank_query query = pincer(&grid, (fw_cell[]){{0, 3}});
    query.member_count = 1;
    fw_flank flank = {0};
    assert_ok(fw_squad_flank(squad, &query, &flank));
    query.target = (fw_cell){3, 6};
    query.members = (fw_cell[]){{1, 3}};

    assert_ok(fw_squad_flank(squad, &query, &flank));
    assert_int_equal(flank.side.x, -3);
    assert_ok(fw_grid_set(grid, (fw_cell){2, 6}, FW_BLOCKED));
    assert_ok(fw_squad_flank(squad, &query, &flank));
    assert_int_equal(flank.side.y, -3);
    fw_grid_destroy(grid);
}

static int check_flanks(fw_search *search, const fw_flank_query *query, const fw_flank *flanks) {
    int placed = 0;
    for (int32_t i = 0; i < query->member_count; i++) {
        fw_cell cell = flanks[i].cell, cells[SIDE * SIDE];
        if (flanks[i].side.x == 0 && flanks[i].side.y == 0) {
            continue;
        }
        placed++;
        assert_in_range(fw_grid_distance(query->grid, cell, query->target), 2, 4);
        assert_ok(fw_search_find(search, &(fw_query){.start = query->members[i], .goal = cell},
                                 &(fw_path){cells, SIDE * SIDE}));
        for (int32_t j = 0; j < i; j++) {
            assert_true((flanks[j].side.x == 0 && flanks[j].side.y == 0) ||
                        abs(flanks[j].cell.x - cell.x) >= 2 || abs(flanks[j].cell.y - cell.y) >= 2);
        }
    }
    return placed;
}

TEST(places_are_apart_and_reachable_on_random_maps) {
    fw_random random = fw_random_seed(2);
    int placed = 0;
    for (int trial = 0; trial < 300; trial++) {
        uint8_t terrain[SIDE * SIDE];
        fw_cell members[5];
        for (int i = 0; i < SIDE * SIDE; i++) {
            terrain[i] = !fw_random_chance(&random, 0.3f);
            int32_t index = (int32_t)fw_random_below(&random, SIDE * SIDE);
            members[i % 5] = (fw_cell){index % SIDE, index / SIDE};
        }
        fw_grid *grid;
        fw_search *search;
        assert_ok(
            fw_grid_create(&(fw_grid_desc){SIDE, SIDE, terrain, (fw_moves)(trial % 3)}, &grid));
        assert_ok(fw_search_create(&(fw_search_desc){grid}, &search));
        fw_flank_query query = {grid, 0, members[4], members, 4, 4, 2, .spacing = 2};
        fw_flank flanks[4] = {0};
        assert_true(fw_squad_flank(squad, &query, flanks) >= FW_OK);
        placed += check_flanks(search, &query, flanks);
        fw_search_destroy(search);
        fw_grid_destroy(grid);
    }
    assert_true(placed > 600);
}

static fw_status make_squad(fw_allocator allocator) {
    fw_squad *made;
    fw_status status = fw_squad_create(&(fw_squad_desc){1000, 100, allocator}, &made);
    fw_squad_destroy(made);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(make_squad);
}

TEST(aligned_places_are_those_where_an_aligned_path_may_end) {
    for (fw_moves moves = FW_MOVES_8; moves <= FW_MOVES_HEX_EVEN_COLUMNS; moves++) {
        fw_grid *grid;
        fw_search *search;
        assert_ok(fw_grid_create(&(fw_grid_desc){SIDE, SIDE, NULL, moves}, &grid));
        assert_ok(fw_search_create(&(fw_search_desc){grid}, &search));
        fw_cell members[8] = {0}, cell;
        fw_flank flanks[8] = {0};
        int32_t lines = fw_grid_neighbors(grid, (fw_cell){5, 5}, (fw_cell[8]){0});
        fw_flank_query query = {grid, 0, {5, 5}, members, lines, 3, 3, .aligned = true};
        assert_ok(fw_squad_flank(squad, &query, flanks));
        for (int32_t i = 0; i < lines; i++) {
            fw_query stay = {flanks[i].cell, query.target, .aligned = true};
            assert_ok(fw_search_find(search, &stay, &(fw_path){&cell, 1}));
        }
        query.movement = 1;
        assert_status(fw_squad_flank(squad, &query, flanks), FW_BAD_ARGUMENT);
        fw_search_destroy(search);
        fw_grid_destroy(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roles_cost_as_little_as_trying_every_assignment),
        cmocka_unit_test(inertia_holds_a_role_until_the_gain_passes_it),
        cmocka_unit_test(two_members_from_one_side_take_opposite_sides),
        cmocka_unit_test(a_wall_sends_a_member_to_another_side),
        cmocka_unit_test(a_member_keeps_its_side_until_that_closes),
        cmocka_unit_test(places_are_apart_and_reachable_on_random_maps),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(aligned_places_are_those_where_an_aligned_path_may_end),
    };
    fw_squad_create(NULL, &squad);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fw_squad_destroy(squad);
    return failures;
}
