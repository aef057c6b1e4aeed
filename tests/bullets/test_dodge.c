#include "support/test.h"

#include "common/firing_range.h"
#include "foewit/formats/bulletml.h"
#include "foewit/maths.h"

#include <math.h>

enum { MOST = 400 };

typedef struct sky {
    float x[MOST], y[MOST], vx[MOST], vy[MOST], radius[MOST];
    int32_t count;
} sky;

static void put(sky *sky, fw_vec2 at, fw_vec2 velocity) {
    sky->x[sky->count] = at.x;
    sky->y[sky->count] = at.y;
    sky->vx[sky->count] = velocity.x;
    sky->vy[sky->count++] = velocity.y;
}

static fw_bullet_arrays arrays_of(const sky *sky) {
    return (fw_bullet_arrays){sky->count, sky->x, sky->y, sky->vx, sky->vy, sky->radius};
}

static fw_ship ship_on_line(void) {
    return (fw_ship){{200, 300}, .radius = 8, .speed = 4, .walls = {0, 300, 400, 0}};
}

TEST(danger_comes_from_exact_times_of_impact) {
    sky sky = {0};
    put(&sky, (fw_vec2){0, -35}, (fw_vec2){0, 10});
    put(&sky, (fw_vec2){-500, 0}, (fw_vec2){1000, 0});
    put(&sky, (fw_vec2){11, -35}, (fw_vec2){0, 10});
    put(&sky, (fw_vec2){0, 35}, (fw_vec2){0, 10});
    put(&sky, (fw_vec2){0, -400}, (fw_vec2){0, 10});
    fw_bullet_arrays bullets = arrays_of(&sky);
    fw_hitbox places[] = {{.radius = 10}, {.size = {24, 2}}, {{90, 90}, .radius = 1}};
    fw_danger dangers[3];
    assert_ok(fw_danger_at(&bullets, places, 3, 30, dangers));
    assert_near(dangers[0].first_impact, 0.49, 1e-6);
    assert_near(dangers[0].level, 1 + 1.0 / 3, 1e-6);
    assert_near(dangers[1].level, 1 + 2.0 / 4, 1e-6);
    assert_true(dangers[2].first_impact < 0 && dangers[2].level == 0);
}

TEST(a_danger_map_agrees_with_asking_about_each_cell) {
    enum { COLUMNS = 25, ROWS = 20 };
    sky sky = {0};
    fw_random random = fw_random_seed(1);
    for (int i = 0; i < 60; i++) {
        fw_vec2 at = {(float)fw_random_between(&random, -50, 300), 0};
        fw_vec2 way =
            i % 5 ? fw_direction(fw_random_float(&random) * 7) : (fw_vec2){(float)(i % 2), 0};
        at.y = (float)fw_random_between(&random, -50, 200);
        put(&sky, at, (fw_vec2){way.x * 5.3f, way.y * 5.3f});
    }
    float levels[COLUMNS * ROWS];
    fw_bullet_arrays bullets = arrays_of(&sky);
    assert_ok(fw_danger_map_fill(
        &(fw_danger_map){{10, 20, 250, 120}, COLUMNS, ROWS, 7.5f, 25, levels}, &bullets));
    float total = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            fw_hitbox place = {{15 + 10 * (float)column, 23 + 6 * (float)row}, .radius = 7.5f};
            fw_danger danger;
            assert_ok(fw_danger_at(&bullets, &place, 1, 25, &danger));
            assert_near(levels[row * COLUMNS + column], danger.level, 1e-5);
            total += danger.level;
        }
    }
    assert_true(total > 10);
}

TEST(reflex_stays_on_a_tie_sidesteps_a_graze_and_knows_its_delay) {
    sky sky = {0};
    fw_ship ship = ship_on_line();
    fw_ship_move move;
    fw_bullet_arrays bullets = arrays_of(&sky);
    assert_ok(fw_dodge_reflex(&ship, &bullets, NULL, 1, &move));
    assert_int_equal(move, FW_SHIP_STAY);
    put(&sky, (fw_vec2){206, 240}, (fw_vec2){0, 4});
    bullets = arrays_of(&sky);
    assert_ok(fw_dodge_reflex(&ship, &bullets, NULL, 1, &move));
    assert_int_equal(move, FW_SHIP_LEFT);
    ship.pending = (fw_ship_move[]){FW_SHIP_RIGHT, FW_SHIP_RIGHT, FW_SHIP_RIGHT};
    ship.delay = 3;
    assert_ok(fw_dodge_reflex(&ship, &bullets, NULL, 1, &move));
    assert_int_equal(move, FW_SHIP_RIGHT);
}

/* Flies the planner among a pool's bullets, and returns how many frames it was hit in. */
static int fly(fw_bullets *pool, fw_dodge_query *query, int32_t budget, int frames) {
    fw_ship_move orders[8] = {0};
    fw_dodger *dodger;
    fw_ship *ship = &query->ship;
    int hit_frames = 0;
    assert_ok(fw_dodger_create(&(fw_dodger_desc){.budget = budget}, &dodger));
    while (frames-- > 0) {
        fw_bullet_arrays seen = fw_bullets_arrays(pool);
        fw_dodge_query asked = {*ship, &seen, 1, query->goal, query->eagerness, query->course};
        fw_dodge dodge;
        asked.ship.pending = orders;
        assert_true(fw_dodger_plan(dodger, &asked, &dodge) >= FW_OK);
        assert_in_range(dodge.searched, 1, budget);
        orders[ship->delay] = dodge.move;
        fw_vec2 to = fw_ship_step(ship, orders[0]);
        fw_hitbox hull = {
            to, {0}, ship->radius, {to.x - ship->position.x, to.y - ship->position.y}};
        memmove(orders, orders + 1, sizeof orders - sizeof *orders);
        ship->position = to;
        int32_t touching;
        assert_ok(fw_bullets_step(pool, to));
        fw_bullets_hits(pool, &hull, 1, NULL, 0, &touching);
        hit_frames += touching > 0;
    }
    fw_dodger_destroy(dodger);
    fw_bullets_destroy(pool);
    return hit_frames;
}

static fw_bullets *wall_with_gap(float gap, float height, float speed) {
    fw_bullets *pool;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){0}, &pool));
    for (int i = -2; i <= 82; i++) {
        fw_bullet brick = {{5 * (float)i, height}, {0, speed}};
        if (fabsf(brick.position.x - gap) > 14) {
            assert_ok(fw_bullets_add(pool, &brick, 1, NULL));
        }
    }
    return pool;
}

TEST(on_a_line_it_finds_a_far_gap_despite_a_delay_and_then_returns_to_its_goal) {
    fw_dodge_query query = {ship_on_line(), .goal = {200, 300}, .eagerness = 1};
    query.ship.delay = 5;
    assert_int_equal(fly(wall_with_gap(310, 130, 4), &query, 200, 120), 0);
    assert_near(query.ship.position.x, 200, 0);
}

TEST(with_a_course_it_is_not_herded_into_a_wall_by_slow_bullets) {
    fw_course course = {0};
    fw_dodge_query query = {{{20, 280}, 8, 4, {0, 0, 400, 300}}, .goal = {20, 280}, .eagerness = 1};
    fw_dodge_query shortsighted = query;
    query.course = &course;
    assert_int_equal(fly(wall_with_gap(380, 150, 0.7f), &query, 70, 300), 0);
    assert_true(fly(wall_with_gap(380, 150, 0.7f), &shortsighted, 70, 300) > 0);
}

TEST(a_course_goes_round_a_huge_bullet_among_small_ones) {
    fw_bullets *pool;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){0}, &pool));
    assert_ok(fw_bullets_fire(pool, &(fw_volley){.count = 200}, (fw_vec2){0}, (fw_vec2){0}));
    assert_ok(fw_bullets_add(pool, &(fw_bullet){{200, -50}, {0, 6}, .radius = 120}, 1, NULL));
    fw_course course = {0};
    fw_dodge_query query = {{{200, 280}, 3, 4, {0, 0, 400, 300}},
                            .goal = {200, 280},
                            .eagerness = 1,
                            .course = &course};
    assert_int_equal(fly(pool, &query, 70, 100), 0);
}

TEST(it_sees_a_curve_coming) {
    fw_bullet_arrays seen = {
        1, (float[]){100}, (float[]){200}, (float[]){5}, (float[]){0}, (float[]){4}};
    fw_dodge_query query = {ship_on_line(), &seen, 1};
    query.ship.speed = 0;
    fw_dodger *dodger;
    fw_dodge dodge;
    assert_ok(fw_dodger_create(NULL, &dodger));
    assert_ok(fw_dodger_plan(dodger, &query, &dodge));
    /* A quarter of a circle of radius 100 ends on the ship. */
    seen.ax = (float[]){5 - 5 * cosf(0.05f)};
    seen.ay = (float[]){5 * sinf(0.05f)};
    assert_status(fw_dodger_plan(dodger, &query, &dodge), FW_PARTIAL);
    query.ship.safe_frames = 60;
    assert_ok(fw_dodger_plan(dodger, &query, &dodge));
    fw_dodger_destroy(dodger);
}

static int32_t hits_on(range_pilot pilot) {
    const char *names[] = {SOURCE_FOLDER "/content/invaders/patterns/bloom.xml",
                           SOURCE_FOLDER "/content/invaders/patterns/pinwheel.xml",
                           SOURCE_FOLDER "/content/invaders/patterns/lance.xml"};
    fw_pattern *patterns[3];
    for (int i = 0; i < 3; i++) {
        assert_ok(fw_bulletml_load(&(fw_source){names[i]}, &patterns[i], NULL));
    }
    range range;
    assert_ok(range_open(&range, &(range_setup){(const fw_pattern *const *)patterns, 3, 1024, 1, 1,
                                                true, pilot, 4}));
    for (int frame = 0; frame < 1500; frame++) {
        assert_ok(range_decide(&range));
        assert_ok(range_advance(&range));
    }
    range_close(&range);
    for (int i = 0; i < 3; i++) {
        fw_pattern_destroy(patterns[i]);
    }
    return range.hits;
}

TEST(the_planner_comes_through_a_stack_of_patterns_that_hits_reflex) {
    assert_int_equal(hits_on(RANGE_PLANNER), 0);
    assert_true(hits_on(RANGE_REFLEX) >= 5);
}

TEST(bad_queries_give_a_status_and_wild_bullets_do_no_harm) {
    sky sky = {0};
    put(&sky, (fw_vec2){NAN, 3e38f}, (fw_vec2){INFINITY, 0});
    put(&sky, (fw_vec2){200, 290}, (fw_vec2){NAN, 1});
    put(&sky, (fw_vec2){200, 290}, (fw_vec2){0, 1});
    sky.radius[2] = INFINITY;
    fw_bullet_arrays seen[] = {arrays_of(&sky), arrays_of(&sky)};
    fw_course course = {.points[0] = {NAN, NAN}, .spacing = 1};
    fw_dodge_query query = {ship_on_line(), seen, 1, .course = &course};
    fw_dodger *dodger;
    fw_dodge dodge;
    assert_status(fw_dodger_create(&(fw_dodger_desc){.budget = 3}, &dodger), FW_BAD_ARGUMENT);
    assert_status(fw_dodger_create(&(fw_dodger_desc){FW_MAX_BULLETS + 1}, &dodger), FW_OVER_LIMIT);
    assert_ok(fw_dodger_create(&(fw_dodger_desc){.capacity = 3}, &dodger));
    for (int frame = 0; frame < 30; frame++) {
        assert_true(fw_dodger_plan(dodger, &query, &dodge) >= FW_OK);
    }
    query.threat_count = 2;
    assert_status(fw_dodger_plan(dodger, &query, &dodge), FW_OVER_LIMIT);
    query.ship.walls = (fw_rect){0};
    assert_status(fw_dodger_plan(dodger, &query, &dodge), FW_BAD_ARGUMENT);
    query.ship = ship_on_line();
    query.ship.delay = 2;
    assert_status(fw_dodger_plan(dodger, &query, &dodge), FW_BAD_ARGUMENT);
    fw_dodger_destroy(dodger);
}

static fw_status dodger_scene(fw_allocator allocator) {
    fw_dodger *dodger;
    fw_status status = fw_dodger_create(&(fw_dodger_desc){.allocator = allocator}, &dodger);
    fw_dodger_destroy(dodger);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(dodger_scene);
}

TEST(a_course_leads_to_a_goal_beyond_the_survey) {
    fw_dodger *dodger;
    assert_ok(fw_dodger_create(NULL, &dodger));
    for (int i = 1; i <= 5; i += 2) {
        fw_course course = {0};
        fw_dodge_query query = {{{40, 600}, 4, 3, {0, 0, 1920, 1080}},
                                .goal = {1700, 300},
                                .eagerness = 0.2f * (float)i,
                                .course = &course};
        for (int frame = 0; frame < 800; frame++) {
            fw_dodge dodge;
            assert_ok(fw_dodger_plan(dodger, &query, &dodge));
            query.ship.position = fw_ship_step(&query.ship, dodge.move);
        }
        assert_near(query.ship.position.x, 1700, 6 * query.ship.speed);
        assert_near(query.ship.position.y, 300, 6 * query.ship.speed);
    }
    fw_dodger_destroy(dodger);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(danger_comes_from_exact_times_of_impact),
        cmocka_unit_test(a_danger_map_agrees_with_asking_about_each_cell),
        cmocka_unit_test(reflex_stays_on_a_tie_sidesteps_a_graze_and_knows_its_delay),
        cmocka_unit_test(on_a_line_it_finds_a_far_gap_despite_a_delay_and_then_returns_to_its_goal),
        cmocka_unit_test(with_a_course_it_is_not_herded_into_a_wall_by_slow_bullets),
        cmocka_unit_test(a_course_goes_round_a_huge_bullet_among_small_ones),
        cmocka_unit_test(it_sees_a_curve_coming),
        cmocka_unit_test(the_planner_comes_through_a_stack_of_patterns_that_hits_reflex),
        cmocka_unit_test(bad_queries_give_a_status_and_wild_bullets_do_no_harm),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_course_leads_to_a_goal_beyond_the_survey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
