#include "support/test.h"

#include "foewit/steer.h"

#include <math.h>

static const float tick = 1.0f / 60;

static float apart(fw_vec2 a, fw_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static fw_vec2 any_point(fw_random *random, float span) {
    float x = (fw_random_float(random) - 0.5f) * span;
    return (fw_vec2){x, (fw_random_float(random) - 0.5f) * span};
}

static fw_vehicle vehicle_at(fw_vec2 position) {
    return (fw_vehicle){position, .max_speed = 5, .max_acceleration = 20, .radius = 0.3f};
}

TEST(arriving_stops_on_the_target_without_passing_it) {
    fw_vehicle vehicle = vehicle_at((fw_vec2){0, 0});
    for (int frame = 0; frame < 150; frame++) {
        assert_ok(fw_steer_arrive(&vehicle, 1, &(fw_steer_target){{10, 0}}, tick));
        assert_ok(fw_steer_advance(&vehicle, 1, tick));
        assert_true(vehicle.position.x < 10.01f && vehicle.velocity.x <= 5.001f);
    }
    assert_near(vehicle.position.x, 10, 1e-3);
    assert_near(vehicle.velocity.x, 0, 1e-2);
}

typedef fw_status behaviour(fw_vehicle *, int32_t, const fw_steer_target *);

static int frames_to_catch(behaviour *chase) {
    fw_vehicle hunter = vehicle_at((fw_vec2){0, 0});
    fw_steer_target prey = {{10, 0}, .velocity = {0, 4}};
    int frames = 0;
    for (; frames < 2000 && apart(hunter.position, prey.position) > 0.3f; frames++) {
        assert_ok(chase(&hunter, 1, &prey));
        assert_ok(fw_steer_advance(&hunter, 1, tick));
        prey.position.y += prey.velocity.y * tick;
    }
    return frames;
}

TEST(pursuit_cuts_the_corner_that_seeking_follows) {
    assert_in_range(frames_to_catch(fw_steer_pursue), 190, 240);
    assert_in_range(frames_to_catch(fw_steer_seek), 300, 400);
}

TEST(fleeing_minds_its_range_and_evading_looks_ahead) {
    fw_vehicle pair[2] = {vehicle_at((fw_vec2){3, 0}), vehicle_at((fw_vec2){9, 0})};
    assert_ok(fw_steer_flee(pair, 2, &(fw_steer_target){.range = 5}));
    assert_near(apart(pair[0].force, (fw_vec2){5, 0}), 0, 1e-5);
    assert_near(apart(pair[1].force, (fw_vec2){0, 0}), 0, 0);
    assert_ok(fw_steer_evade(&pair[1], 1, &(fw_steer_target){.velocity = {40, 30}}));
    assert_true(pair[1].force.x > 0 && pair[1].force.y < 0);
}

TEST(separation_matches_a_look_at_every_pair) {
    enum { COUNT = 300 };
    fw_vehicle flock[COUNT];
    int32_t scratch[2 * COUNT];
    fw_random random = fw_random_seed(1);
    for (int i = 0; i < COUNT; i++) {
        flock[i] = vehicle_at(any_point(&random, 20));
        flock[i].radius = i == 7 ? 30 : i % 4 ? fw_random_float(&random) : 0.5f;
    }
    assert_ok(fw_steer_separate(flock, COUNT, 0.5f, 2, scratch));
    for (int i = 0; i < COUNT; i++) {
        fw_vec2 sum = {0, 0};
        for (int j = 0; j < COUNT; j++) {
            float distance = apart(flock[i].position, flock[j].position);
            float reach = flock[i].radius + flock[j].radius + 0.5f;
            float push = j != i && distance < reach ? 10 * (1 - distance / reach) / distance : 0;
            sum.x += (flock[i].position.x - flock[j].position.x) * push;
            sum.y += (flock[i].position.y - flock[j].position.y) * push;
        }
        assert_near(apart(flock[i].force, sum), 0, 1e-3);
    }
}

enum { ARENA = 20 };

static fw_cell on_arena(const fw_grid_desc *desc, fw_cell cell) {
    return (fw_cell){desc->wrap_x ? (cell.x % ARENA + ARENA) % ARENA : cell.x,
                     desc->wrap_y ? (cell.y % ARENA + ARENA) % ARENA : cell.y};
}

/* Walls on some cells below the first rows, and with `fences` thin and one-way ones too. */
static fw_grid *make_arena(const fw_grid_desc *desc, bool fences, fw_random *random) {
    fw_grid *grid;
    assert_ok(fw_grid_create(desc, &grid));
    for (int i = 3 * ARENA; i < ARENA * (ARENA - 1); i++) {
        fw_cell cell = {i % ARENA, i / ARENA}, around[8];
        assert_ok(fw_grid_set(grid, cell, fw_random_chance(random, 0.88f)));
        fw_cell other = around[fw_random_below(random, fw_grid_neighbors(grid, cell, around))];
        if (fences && fw_random_chance(random, 0.2f)) {
            assert_ok(fw_grid_set_edge(grid, cell, other, i % 4 ? FW_EDGE_WALL : FW_EDGE_ONE_WAY));
        }
    }
    return grid;
}

/* A point may move within a cell, or by one or two steps that the grid allows. */
static bool may_move(const fw_grid *grid, const fw_grid_desc *desc, fw_vec2 from, fw_vec2 to) {
    fw_cell a = on_arena(desc, fw_grid_cell_at(grid, from)), around[8];
    fw_cell b = on_arena(desc, fw_grid_cell_at(grid, to));
    bool allowed = (a.x == b.x && a.y == b.y) || fw_grid_step_cost(grid, 0, a, b) > 0;
    bool far = fw_grid_distance(grid, a, b) > 1;
    for (int32_t i = 0; far && i < fw_grid_neighbors(grid, a, around); i++) {
        allowed |= fw_grid_step_cost(grid, 0, a, around[i]) > 0 &&
                   fw_grid_step_cost(grid, 0, around[i], b) > 0;
    }
    return allowed;
}

static void check_arena(const fw_grid_desc *desc, bool fences) {
    enum { COUNT = 16, FRAMES = 600, SPOKES = 8 };
    const float body = 0.26f; /* all but a little of the radius */
    fw_random random = fw_random_seed(desc->moves);
    fw_grid *grid = make_arena(desc, fences, &random);
    fw_vehicle flock[COUNT];
    for (int i = 0; i < COUNT; i++) {
        flock[i] = vehicle_at(fw_grid_center(grid, (fw_cell){i + 1, 1}));
        flock[i].wander_angle = (float)i;
    }
    double speed = 0;
    bool left_the_map = false;
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(fw_steer_wander(flock, COUNT / 2, 0.2f, 0, &random));
        assert_ok(fw_steer_seek(flock + COUNT / 2, COUNT / 2,
                                &(fw_steer_target){{(float)(frame / 100 * 7 % ARENA), 30}}));
        assert_ok(fw_steer_avoid_walls(flock, COUNT, &(fw_steer_walls){grid}, tick));
        for (int i = 0; i < COUNT; i++) {
            fw_vec2 before = flock[i].position;
            assert_ok(fw_steer_advance(&flock[i], 1, tick));
            fw_vec2 at = flock[i].position;
            assert_true(may_move(grid, desc, before, at));
            for (int spoke = 0; spoke < SPOKES; spoke++) {
                float angle = (float)(spoke + frame) * 0.8f;
                fw_vec2 rim = {at.x + body * cosf(angle), at.y + body * sinf(angle)};
                assert_true(fw_grid_cost(grid, 0, on_arena(desc, fw_grid_cell_at(grid, rim))) > 0);
            }
            left_the_map |= !fw_grid_contains(grid, fw_grid_cell_at(grid, at));
            speed += i < COUNT / 2 ? apart(flock[i].velocity, (fw_vec2){0, 0}) : 0;
        }
    }
    assert_int_equal(left_the_map, desc->wrap_x);
    assert_true(speed / FRAMES / COUNT * 2 > 2);
    fw_grid_destroy(grid);
}

TEST(wanderers_and_seekers_keep_off_walls_and_keep_moving) {
    for (int moves = FW_MOVES_4; moves <= FW_MOVES_HEX_EVEN_COLUMNS; moves++) {
        for (int mix = 0; mix < 4; mix++) {
            check_arena(
                &(fw_grid_desc){ARENA, ARENA, NULL, moves, .wrap_x = mix & 1, .wrap_y = mix & 1},
                mix & 2);
        }
    }
}

TEST(a_thin_wall_does_not_slow_a_vehicle_along_it_and_a_one_way_edge_lets_it_out) {
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){ARENA, 2}, &grid));
    for (int32_t x = 0; x < ARENA; x++) {
        assert_ok(fw_grid_set_edge(grid, (fw_cell){x, 0}, (fw_cell){x, 1}, FW_EDGE_WALL));
    }
    assert_ok(fw_grid_set_edge(grid, (fw_cell){5, 0}, (fw_cell){6, 0}, FW_EDGE_ONE_WAY));
    fw_vehicle vehicle = vehicle_at((fw_vec2){2, 1.69f});
    for (int frame = 0; frame < 600; frame++) {
        fw_steer_target end = {{frame < 240 ? 1000 : -1000, 1.69f}};
        assert_ok(fw_steer_seek(&vehicle, 1, &end));
        assert_ok(fw_steer_avoid_walls(&vehicle, 1, &(fw_steer_walls){grid, 0, 2}, tick));
        assert_ok(fw_steer_advance(&vehicle, 1, tick));
        assert_true(frame < 20 || frame >= 240 || vehicle.velocity.x > 4.99f);
    }
    assert_near(vehicle.position.x, 12.3, 0.01);
    fw_grid_destroy(grid);
}

TEST(a_vehicle_slides_round_a_box_to_its_target) {
    fw_vehicle vehicle = vehicle_at((fw_vec2){0, 0});
    fw_steer_walls walls = {.boxes = &(fw_rect){4, -3, 1, 4}, .box_count = 1};
    for (int frame = 0; frame < 400; frame++) {
        assert_ok(fw_steer_arrive(&vehicle, 1, &(fw_steer_target){{10, 2}}, tick));
        assert_ok(fw_steer_avoid_walls(&vehicle, 1, &walls, tick));
        assert_ok(fw_steer_advance(&vehicle, 1, tick));
        assert_true(fabsf(vehicle.position.x - 4.5f) > 0.5f || vehicle.position.y > 1.28f);
    }
    assert_near(apart(vehicle.position, (fw_vec2){10, 2}), 0, 1e-2);
}

TEST(every_formation_keeps_its_spacing_and_is_taken_up) {
    enum { COUNT = 11 };
    fw_random random = fw_random_seed(3);
    for (int shape = FW_FORMATION_LINE; shape <= FW_FORMATION_BLOCK; shape++) {
        fw_vehicle squad[COUNT];
        fw_vec2 slots[COUNT];
        for (int i = 0; i < COUNT; i++) {
            squad[i] = vehicle_at(any_point(&random, 20));
        }
        assert_ok(fw_formation_slots(&(fw_formation){shape, {3, 4}, 0.7f, 2}, COUNT, slots));
        assert_ok(fw_formation_assign(squad, COUNT, slots));
        float least = INFINITY;
        for (int pair = 0; pair < COUNT * COUNT; pair++) {
            int a = pair / COUNT, b = pair % COUNT;
            least = a == b ? least : fminf(least, apart(slots[a], slots[b]));
        }
        assert_near(least, 2, 1e-4);
        for (int frame = 0; frame < 600; frame++) {
            assert_ok(fw_steer_arrive(squad, COUNT, &(fw_steer_target){.positions = slots}, tick));
            assert_ok(fw_steer_advance(squad, COUNT, tick));
        }
        for (int i = 0; i < COUNT; i++) {
            assert_near(apart(squad[i].position, slots[i]), 0, 1e-2);
        }
    }
}

/* The least sum of squares over every order of the slots from `first` on. */
static double best_order(const fw_vehicle *squad, fw_vec2 *slots, int first, int count) {
    double best = first < count ? HUGE_VAL : 0;
    for (int i = first; i < count; i++) {
        fw_vec2 chosen = slots[i];
        slots[i] = slots[first];
        best = fmin(best, pow(apart(squad[first].position, chosen), 2) +
                              best_order(squad, slots, first + 1, count));
        slots[i] = chosen;
    }
    return best;
}

TEST(slots_are_assigned_as_well_as_by_trying_every_order) {
    enum { MOST = 7 };
    fw_random random = fw_random_seed(5);
    for (int trial = 0; trial < 200; trial++) {
        fw_vehicle squad[MOST];
        fw_vec2 slots[MOST];
        int count = trial % (MOST + 1);
        for (int i = 0; i < count; i++) {
            squad[i] = vehicle_at(any_point(&random, trial % 5 ? 20 : 0));
            slots[i] = any_point(&random, 20);
        }
        double best = best_order(squad, slots, 0, count), sum = 0;
        assert_ok(fw_formation_assign(squad, count, slots));
        for (int i = 0; i < count; i++) {
            sum += pow(apart(squad[i].position, slots[i]), 2);
        }
        assert_near(sum, best, 1e-3);
    }
}

TEST(an_intercept_is_the_first_moment_that_the_shot_can_be_there) {
    fw_random random = fw_random_seed(4);
    for (int i = 0; i < 2000; i++) {
        fw_intercept shot = {.shooter = any_point(&random, 20), .shot_speed = 3};
        shot.target = any_point(&random, 20);
        shot.target_velocity = i % 9 ? any_point(&random, 10) : (fw_vec2){3, 0};
        fw_vec2 point;
        float time;
        bool met = fw_intercept_solve(&shot, &point, &time) == FW_OK;
        assert_true(!met || fabsf(apart(point, shot.shooter) - 3 * time) < 1e-4f * (1 + time));
        for (int step = 0; step < 100; step++) {
            float t = (met ? time : 50) * (float)step / 100;
            fw_vec2 then = {shot.target.x + shot.target_velocity.x * t,
                            shot.target.y + shot.target_velocity.y * t};
            assert_true(apart(then, shot.shooter) > 3 * t * 0.9999f);
        }
    }
}

TEST(bad_numbers_are_refused_and_change_nothing) {
    fw_vehicle pair[2] = {vehicle_at((fw_vec2){1, 1}), vehicle_at((fw_vec2){NAN, 0})};
    assert_status(fw_steer_seek(pair, 2, &(fw_steer_target){0}), FW_BAD_ARGUMENT);
    assert_status(fw_steer_seek(pair, 1, &(fw_steer_target){{INFINITY, 0}}), FW_BAD_ARGUMENT);
    assert_status(fw_steer_advance(pair, -1, tick), FW_BAD_ARGUMENT);
    assert_status(fw_steer_wander(pair, 1, 1, 1, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_formation_slots(&(fw_formation){0}, 5000, &pair->force), FW_OVER_LIMIT);
    assert_near(pair[0].force.x, 0, 0);
}

TEST(heavy_weights_do_not_make_a_vehicle_shake) {
    fw_vehicle pair[2] = {{.max_speed = 200, .max_acceleration = 6000, .velocity = {0, 200}}};
    pair[1] = pair[0];
    fw_steer_target home = {{300, 100}, .weight = 3}, far = {{1e6f, 0}};
    for (int t = 0; t < 400; t++) {
        assert_ok(fw_steer_arrive(&pair[0], 1, &home, tick));
        assert_ok(fw_steer_seek(&pair[1], 1, &far));
        assert_ok(fw_steer_pursue(&pair[1], 1, &far));
        assert_ok(fw_steer_seek(&pair[1], 1, &far));
        assert_ok(fw_steer_advance(pair, 2, tick));
        assert_true(t < 300 || apart(pair[0].velocity, (fw_vec2){0, 0}) < 0.01f);
        assert_true(t < 300 || apart(pair[1].velocity, (fw_vec2){200, 0}) < 0.01f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arriving_stops_on_the_target_without_passing_it),
        cmocka_unit_test(pursuit_cuts_the_corner_that_seeking_follows),
        cmocka_unit_test(fleeing_minds_its_range_and_evading_looks_ahead),
        cmocka_unit_test(separation_matches_a_look_at_every_pair),
        cmocka_unit_test(wanderers_and_seekers_keep_off_walls_and_keep_moving),
        cmocka_unit_test(
            a_thin_wall_does_not_slow_a_vehicle_along_it_and_a_one_way_edge_lets_it_out),
        cmocka_unit_test(slots_are_assigned_as_well_as_by_trying_every_order),
        cmocka_unit_test(a_vehicle_slides_round_a_box_to_its_target),
        cmocka_unit_test(every_formation_keeps_its_spacing_and_is_taken_up),
        cmocka_unit_test(an_intercept_is_the_first_moment_that_the_shot_can_be_there),
        cmocka_unit_test(bad_numbers_are_refused_and_change_nothing),
        cmocka_unit_test(heavy_weights_do_not_make_a_vehicle_shake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
