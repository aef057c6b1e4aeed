#include "crowd_referee.h"

#include "support/test.h"

#include <math.h>

#define assert_cell(cell, column, row)                                                             \
    (assert_int_equal((cell).x, column), assert_int_equal((cell).y, row))

static void send(referee *match, int32_t group, fw_cell cell, int32_t range) {
    assert_ok(fw_crowd_set_goal(match->crowd, group, &(fw_crowd_goal){cell, range}));
}

static void place(referee *match, fw_cell cell, int32_t size, int32_t group) {
    assert_true(referee_add(match, (fw_crowd_agent){cell, size - 1, .group = group}));
}

static void play(referee *match, int32_t ticks) {
    while (ticks-- > 0) {
        referee_tick(match);
    }
}

static int32_t ticks_to_walk(const char *picture, fw_cell goal, float speed) {
    referee match;
    referee_open_picture(&match, picture, FW_MOVES_8);
    referee_add(&match, (fw_crowd_agent){.speed = speed});
    send(&match, 0, goal, 0);
    int32_t ticks = -1;
    for (; ticks < 1000 && !referee_count(&match, FW_CROWD_ARRIVED); ticks++) {
        referee_tick(&match);
    }
    referee_close(&match);
    return ticks;
}

TEST(agents_keep_the_pace_of_the_ground) {
    assert_int_equal(ticks_to_walk(".....\n", (fw_cell){4, 0}, 0), 4);
    assert_int_equal(ticks_to_walk("..39.\n", (fw_cell){4, 0}, 1), 14);
    assert_int_equal(ticks_to_walk("..39.\n", (fw_cell){4, 0}, 0.25f), 56);
    assert_int_equal(ticks_to_walk(".....\n", (fw_cell){4, 0}, 100), 4);
    assert_int_equal(ticks_to_walk("....\n....\n....\n....\n", (fw_cell){3, 3}, 0.1f), 43);
}

TEST(the_centre_glides_over_a_step) {
    referee match;
    referee_open_picture(&match, "....\n....\n", FW_MOVES_8);
    referee_add(&match, (fw_crowd_agent){.movement = 1, .speed = 0.25f});
    send(&match, 0, (fw_cell){3, 0}, 0);
    for (int32_t tick = 1; tick <= 8; tick++) {
        referee_tick(&match);
        assert_near(match.states[0].center.x, 1 + 0.25 * tick, 1e-4);
        assert_near(match.states[0].center.y, 1, 0);
        assert_int_equal(match.states[0].activity, FW_CROWD_MOVING);
    }
    assert_int_equal(fw_crowd_at(match.crowd, (fw_cell){3, 1}), match.ids[0]);
    assert_int_equal(fw_crowd_at(match.crowd, (fw_cell){1, 1}), 0);
    referee_close(&match);
}

TEST(a_goal_on_a_wall_or_sealed_in_draws_agents_as_near_as_they_can_get) {
    for (int32_t x = 6; x <= 7; x++) {
        referee match;
        referee_open_picture(&match, "......###\n......#.#\n......###\n", FW_MOVES_8);
        place(&match, (fw_cell){0, 0}, 1, 0);
        send(&match, 0, (fw_cell){x, 1}, 0);
        play(&match, 10);
        assert_cell(match.states[0].agent.cell, 5, 1);
        assert_int_equal(match.states[0].activity, FW_CROWD_STOPPED);
        assert_ok(fw_grid_set(match.grid, (fw_cell){6, 1}, 1));
        assert_true(referee_play(&match, 1, 10));
        referee_close(&match);
    }
}

TEST(a_range_stops_agents_short) {
    referee match;
    referee_open_picture(&match, ".........\n.........\n", FW_MOVES_4);
    place(&match, (fw_cell){0, 0}, 2, 0);
    send(&match, 0, (fw_cell){8, 1}, 3);
    assert_true(referee_play(&match, 1, 10));
    assert_cell(match.states[0].agent.cell, 4, 0);
    referee_close(&match);
}

TEST(a_big_agent_that_cannot_pass_does_not_plug_the_door) {
    referee match;
    referee_open_picture(&match,
                         "......#.....\n......#.....\n............\n......#.....\n......#.....\n",
                         FW_MOVES_8);
    place(&match, (fw_cell){4, 2}, 2, 0);
    for (int32_t y = 0; y < 5; y++) {
        place(&match, (fw_cell){0, y}, 1, 0);
    }
    send(&match, 0, (fw_cell){11, 2}, 0);
    play(&match, 120);
    for (int32_t i = 1; i < match.count; i++) {
        assert_true(match.states[i].agent.cell.x > 6);
    }
    assert_int_equal(match.states[0].activity, FW_CROWD_STOPPED);
    referee_close(&match);
}

TEST(idle_agents_make_way) {
    referee match;
    referee_open_picture(&match, "...#...\n.......\n...#...\n", FW_MOVES_4);
    place(&match, (fw_cell){0, 1}, 1, 0);
    place(&match, (fw_cell){3, 1}, 1, 1);
    place(&match, (fw_cell){1, 1}, 1, 1);
    send(&match, 0, (fw_cell){6, 1}, 0);
    assert_true(referee_play(&match, 1, 40));
    assert_true(match.states[1].agent.cell.x != 3);
    assert_int_equal(match.states[1].activity, FW_CROWD_STOPPED);
    referee_close(&match);
}

TEST(a_fixed_agent_is_walked_round_or_waited_for) {
    referee match;
    referee_open_picture(&match, "....#..\n.......\n....#..\n", FW_MOVES_8);
    place(&match, (fw_cell){0, 1}, 1, 0);
    referee_add(&match, (fw_crowd_agent){{1, 1}, .fixed = true});
    referee_add(&match, (fw_crowd_agent){{4, 1}, .fixed = true});
    send(&match, 0, (fw_cell){6, 1}, 0);
    play(&match, 30);
    assert_cell(match.states[0].agent.cell, 3, 1);
    assert_cell(match.states[1].agent.cell, 1, 1);
    assert_cell(match.states[2].agent.cell, 4, 1);
    assert_int_equal(referee_count(&match, FW_CROWD_STOPPED), 3);
    assert_ok(fw_crowd_set(match.crowd, match.ids[2], &(fw_crowd_agent){{4, 1}, .group = 1}));
    assert_true(referee_play(&match, 1, 30));
    referee_close(&match);
}

TEST(with_no_room_to_pass_agents_wait_until_there_is) {
    referee match;
    referee_open_picture(&match, "#######\n.......\n", FW_MOVES_8);
    place(&match, (fw_cell){0, 1}, 1, 0);
    place(&match, (fw_cell){6, 1}, 1, 1);
    send(&match, 0, (fw_cell){6, 1}, 0);
    send(&match, 1, (fw_cell){0, 1}, 0);
    assert_false(referee_play(&match, 2, 500));
    assert_ok(fw_grid_set(match.grid, (fw_cell){3, 0}, 1));
    assert_true(referee_play(&match, 2, 200));
    referee_close(&match);
}

TEST(agents_survive_walls_in_front_and_on_top) {
    for (int32_t size = 1; size <= 2; size++) {
        referee match;
        referee_open_picture(&match, ".........\n.........\n.........\n.........\n.........\n",
                             FW_MOVES_8);
        place(&match, (fw_cell){0, 0}, size, 0);
        send(&match, 0, (fw_cell){8, 0}, 0);
        play(&match, 2);
        const fw_cell walls[] = {{2, 0}, {4, 0}, {4, 1}, {4, 2}};
        assert_ok(fw_grid_set_many(match.grid, walls, (uint8_t[4]){FW_BLOCKED}, 4));
        assert_ok(fw_crowd_get(match.crowd, match.ids, 1, match.states));
        assert_int_equal(match.states[0].activity, FW_CROWD_BURIED);
        assert_true(referee_play(&match, 1, 30));
        referee_close(&match);
    }
}

TEST(an_agent_deep_in_rock_stays_until_it_is_dug_out) {
    referee match;
    referee_open_picture(&match, ".####...\n", FW_MOVES_4);
    place(&match, (fw_cell){0, 0}, 1, 0);
    send(&match, 0, (fw_cell){7, 0}, 0);
    assert_ok(fw_grid_set(match.grid, (fw_cell){0, 0}, FW_BLOCKED));
    play(&match, 20);
    assert_cell(match.states[0].agent.cell, 0, 0);
    assert_int_equal(match.states[0].activity, FW_CROWD_BURIED);
    assert_ok(
        fw_grid_set_many(match.grid, (fw_cell[]){{2, 0}, {3, 0}, {4, 0}}, (uint8_t[]){1, 1, 1}, 3));
    assert_true(referee_play(&match, 1, 30));
    referee_close(&match);
}

TEST(agents_take_portals_and_cross_wrapped_edges) {
    referee match;
    referee_open(&match, (fw_grid_desc){40, 3, .wrap_x = true}, 1);
    assert_ok(fw_grid_set_portal(match.grid, (fw_cell){38, 0}, (fw_cell){20, 0}, 2));
    place(&match, (fw_cell){1, 0}, 2, 0);
    place(&match, (fw_cell){20, 1}, 1, 1);
    send(&match, 0, (fw_cell){19, 0}, 0);
    assert_true(referee_play(&match, 1, 10));
    referee_close(&match);
}

TEST(agents_can_be_changed_and_removed) {
    referee match;
    referee_open_picture(&match, "....#\n.....\n", FW_MOVES_8);
    fw_crowd *crowd = match.crowd;
    place(&match, (fw_cell){0, 0}, 1, 0);
    place(&match, (fw_cell){1, 1}, 1, 0);
    fw_crowd_id first = match.ids[0], second = match.ids[1], third;
    assert_status(fw_crowd_set(crowd, first, &(fw_crowd_agent){.movement = 1}), FW_UNREACHABLE);
    assert_status(fw_crowd_add(crowd, &(fw_crowd_agent){.cell = {4, 0}}, &third), FW_UNREACHABLE);
    assert_int_equal(fw_crowd_at(crowd, (fw_cell){0, 0}), first);
    referee_remove(&match, 1);
    assert_ok(fw_crowd_set(crowd, first, &(fw_crowd_agent){.movement = 1, .group = 2}));
    assert_int_equal(fw_crowd_at(crowd, (fw_cell){1, 1}), first);
    assert_ok(fw_crowd_add(crowd, &(fw_crowd_agent){.cell = {4, 1}}, &third));
    assert_int_not_equal(third, second);
    assert_int_equal(fw_crowd_count(crowd), 2);
    assert_status(fw_crowd_remove(crowd, second), FW_STALE);
    assert_status(fw_crowd_set(crowd, 0, &(fw_crowd_agent){0}), FW_STALE);
    assert_status(fw_crowd_get(crowd, (fw_crowd_id[]){second, first}, 2, match.states), FW_STALE);
    assert_int_equal(match.states[1].agent.group, 2);
    referee_close(&match);
}

TEST(bad_arguments_give_a_status) {
    fw_grid *grid;
    fw_crowd *crowd;
    assert_ok(fw_grid_create(&(fw_grid_desc){.width = 4, .height = 4}, &grid));
    assert_status(fw_crowd_create(NULL, &crowd), FW_BAD_ARGUMENT);
    assert_status(fw_crowd_create(&(fw_crowd_desc){grid, .capacity = -1}, &crowd), FW_BAD_ARGUMENT);
    assert_status(fw_crowd_create(&(fw_crowd_desc){grid, .capacity = INT32_MAX}, &crowd),
                  FW_OVER_LIMIT);
    assert_ok(fw_crowd_create(&(fw_crowd_desc){grid, .capacity = 1}, &crowd));
    const fw_crowd_agent bad[] = {
        {.speed = NAN}, {.speed = INFINITY}, {.speed = -1}, {.group = 1}, {.movement = 1}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_status(fw_crowd_add(crowd, &bad[i], NULL), FW_BAD_ARGUMENT);
    }
    assert_status(fw_crowd_add(crowd, NULL, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_crowd_add(crowd, &(fw_crowd_agent){.cell = {4, 0}}, NULL), FW_OUT_OF_BOUNDS);
    assert_ok(fw_crowd_add(crowd, &(fw_crowd_agent){0}, NULL));
    assert_status(fw_crowd_add(crowd, &(fw_crowd_agent){.cell = {1, 0}}, NULL), FW_OVER_LIMIT);
    assert_status(fw_crowd_set_goal(crowd, 1, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_crowd_set_goal(crowd, 0, &(fw_crowd_goal){.range = 17}), FW_BAD_ARGUMENT);
    assert_status(fw_crowd_set_goal(crowd, 0, &(fw_crowd_goal){.cell = {-1, 0}}), FW_OUT_OF_BOUNDS);
    assert_status(fw_crowd_get(crowd, NULL, 1, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_crowd_step(NULL), FW_BAD_ARGUMENT);
    fw_crowd_destroy(crowd);
    fw_grid_destroy(grid);
}

/* ---- A chase, on a map large enough that fields are nearly always half built ---- */

enum { CHASE_SIDE = REFEREE_SIDE, LAP = 120 };

static void open_chase(referee *match, fw_allocator allocator) {
    static uint8_t terrain[CHASE_SIDE * CHASE_SIDE];
    fw_random random = fw_random_seed(7);
    for (size_t i = 0; i < sizeof terrain; i++) {
        uint32_t roll = fw_random_below(&random, 25);
        terrain[i] = roll < 4 ? (uint8_t)roll : 1;
    }
    referee_open(match, (fw_grid_desc){CHASE_SIDE, CHASE_SIDE, terrain, .allocator = allocator}, 1);
    for (int32_t i = 0; match->count < 60; i++) {
        referee_add(
            match, (fw_crowd_agent){{i * 37 % CHASE_SIDE, i * 11 % 89}, i % 5 == 0, .speed = 0.8f});
    }
}

static uint64_t chase(referee *match, int32_t first, int32_t end) {
    for (int32_t tick = first; tick < end; tick++) {
        send(match, 0, (fw_cell){40 + tick % LAP / 8, 48}, 1);
        assert_ok(fw_grid_set(match->grid, (fw_cell){42 + tick / 10 % 7, 50}, tick / 10 % 2));
        referee_tick(match);
    }
    return fw_crowd_hash(match->crowd);
}

TEST(a_chase_closes_on_its_target_and_allocates_nothing) {
    allocation_count count = {0};
    referee match;
    open_chase(&match, counting_allocator(&count));
    chase(&match, 0, 10);
    int64_t calls = count.calls;
    chase(&match, 10, 3 * LAP);
    referee_remove(&match, 3);
    place(&match, (fw_cell){0, 0}, 1, 0);
    assert_int_equal(count.calls, calls);
    for (int32_t i = 0; i < match.count - 1; i++) {
        assert_true(fw_grid_distance(match.grid, match.states[i].agent.cell, (fw_cell){54, 48}) <
                    20);
    }
    referee_close(&match);
    assert_int_equal(count.live, 0);
}

TEST(a_snapshot_keeps_a_half_built_field) {
    referee match;
    fw_stream *stream;
    open_chase(&match, (fw_allocator){0});
    assert_ok(fw_stream_create(NULL, &stream));
    for (int32_t tick = 0; tick < 9 * 21; tick += 21) {
        fw_stream_clear(stream);
        assert_ok(fw_grid_snapshot(match.grid, stream));
        assert_ok(fw_crowd_snapshot(match.crowd, stream));
        referee past = match;
        uint64_t unbroken = chase(&match, tick, tick + 21);
        match = past;
        assert_ok(fw_grid_restore(match.grid, stream));
        assert_ok(fw_crowd_restore(match.crowd, stream));
        assert_int_equal(chase(&match, tick, tick + 21), unbroken);
    }
    fw_stream_destroy(stream);
    referee_close(&match);
}

TEST(a_cut_snapshot_is_refused_and_leaves_an_empty_crowd) {
    referee match;
    fw_stream *whole, *cut;
    referee_open_picture(&match, "....\n....\n", FW_MOVES_8);
    place(&match, (fw_cell){0, 0}, 1, 0);
    place(&match, (fw_cell){1, 0}, 2, 1);
    send(&match, 0, (fw_cell){3, 0}, 0);
    play(&match, 1);
    assert_ok(fw_stream_create(NULL, &whole));
    assert_ok(fw_crowd_snapshot(match.crowd, whole));
    for (size_t size = 0; size < fw_stream_size(whole); size += 3) {
        assert_ok(fw_stream_create(&(fw_stream_desc){fw_stream_data(whole), .size = size}, &cut));
        assert_status(fw_crowd_restore(match.crowd, cut), FW_BAD_DATA);
        assert_int_equal(fw_crowd_count(match.crowd), 0);
        assert_ok(fw_crowd_add(match.crowd, &(fw_crowd_agent){{1, 0}, .movement = 1}, NULL));
        assert_ok(fw_crowd_step(match.crowd));
        fw_stream_destroy(cut);
    }
    fw_stream_destroy(whole);
    referee_close(&match);
}

static fw_status walk_and_roll_back(fw_allocator allocator) {
    fw_grid *grid;
    fw_stream *stream;
    fw_crowd *crowds[2] = {0};
    assert_ok(fw_grid_create(&(fw_grid_desc){.width = 12, .height = 12}, &grid));
    assert_ok(fw_stream_create(NULL, &stream));
    fw_crowd_desc desc = {grid, 2, 2, .allocator = allocator};
    fw_status status = fw_crowd_create(&desc, &crowds[0]);
    for (int32_t i = 0; i < 2 && status == FW_OK; i++) {
        assert_ok(fw_crowd_set_goal(crowds[0], i, &(fw_crowd_goal){{9, 9}, 4}));
        status = fw_crowd_add(crowds[0], &(fw_crowd_agent){{i, 0}, .group = i}, NULL);
        assert_int_equal(fw_crowd_count(crowds[0]), i + (status == FW_OK));
    }
    status = status ? status : fw_crowd_step(crowds[0]);
    status = status ? status : fw_crowd_snapshot(crowds[0], stream);
    status = status ? status : fw_crowd_create(&desc, &crowds[1]);
    status = status ? status : fw_crowd_restore(crowds[1], stream);
    for (int32_t i = 0; i < 2; i++) {
        if (crowds[i] && status != FW_OK) {
            assert_ok(fw_crowd_step(crowds[i]));
        }
        fw_crowd_destroy(crowds[i]);
    }
    fw_stream_destroy(stream);
    fw_grid_destroy(grid);
    return status;
}

TEST(every_allocation_may_fail) {
    fail_each_allocation(walk_and_roll_back);
}

TEST(a_crowd_draws_its_bodies_and_goals) {
    referee match;
    fw_draw_list *list;
    referee_open_picture(&match, "......\n......\n", FW_MOVES_8);
    place(&match, (fw_cell){1, 0}, 2, 0);
    send(&match, 0, (fw_cell){5, 0}, 0);
    assert_ok(fw_draw_list_create(&(fw_draw_list_desc){.width = 6, .height = 2}, &list));
    fw_crowd_draw(match.crowd, list);
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(list, &count);
    assert_true(count >= 2 && commands[count - 2].kind == FW_DRAW_CIRCLE);
    assert_near(commands[count - 2].a.x, 2, 0);
    assert_near(commands[count - 2].b.x, 1, 0.1);
    assert_near(commands[count - 1].a.x, 5.5, 0);
    fw_draw_list_destroy(list);
    referee_close(&match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_keep_the_pace_of_the_ground),
        cmocka_unit_test(the_centre_glides_over_a_step),
        cmocka_unit_test(a_goal_on_a_wall_or_sealed_in_draws_agents_as_near_as_they_can_get),
        cmocka_unit_test(a_range_stops_agents_short),
        cmocka_unit_test(a_big_agent_that_cannot_pass_does_not_plug_the_door),
        cmocka_unit_test(idle_agents_make_way),
        cmocka_unit_test(a_fixed_agent_is_walked_round_or_waited_for),
        cmocka_unit_test(with_no_room_to_pass_agents_wait_until_there_is),
        cmocka_unit_test(agents_survive_walls_in_front_and_on_top),
        cmocka_unit_test(an_agent_deep_in_rock_stays_until_it_is_dug_out),
        cmocka_unit_test(agents_take_portals_and_cross_wrapped_edges),
        cmocka_unit_test(agents_can_be_changed_and_removed),
        cmocka_unit_test(bad_arguments_give_a_status),
        cmocka_unit_test(a_chase_closes_on_its_target_and_allocates_nothing),
        cmocka_unit_test(a_snapshot_keeps_a_half_built_field),
        cmocka_unit_test(a_cut_snapshot_is_refused_and_leaves_an_empty_crowd),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_crowd_draws_its_bodies_and_goals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
