#include "support/test.h"

#include "foewit/formats/bulletml.h"
#include "foewit/maths.h"

#include <math.h>

static const fw_rect field = {0, 0, 400, 300};
static const fw_vec2 middle = {200, 150};

static fw_bullets *make_pool(int32_t capacity) {
    fw_bullets *pool;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){capacity, field}, &pool));
    return pool;
}

static fw_bullet_id add(fw_bullets *pool, fw_bullet bullet) {
    fw_bullet_id id;
    assert_ok(fw_bullets_add(pool, &bullet, 1, &id));
    return id;
}

static float between(fw_random *random, float low, float high) {
    return low + (high - low) * fw_random_float(random);
}

static fw_vec2 point_in(fw_random *random, fw_rect area) {
    float x = between(random, area.x, area.x + area.width);
    return (fw_vec2){x, between(random, area.y, area.y + area.height)};
}

static fw_bullet random_bullet(fw_random *random) {
    fw_bullet bullet = {.position = point_in(random, field)};
    bullet.velocity = point_in(random, (fw_rect){-4, -4, 8, 8});
    bullet.kind = (int32_t)fw_random_below(random, 1000);
    switch (fw_random_below(random, 6)) {
    case 0:
        bullet.motion.turn = between(random, -0.1f, 0.1f);
        break;
    case 1:
        bullet.motion.homing = between(random, 0, 0.1f);
        break;
    case 2:
        bullet.motion = (fw_motion){.min_speed = 0.5f, .max_speed = 5};
        bullet.motion.thrust = between(random, -0.2f, 0.2f);
        break;
    case 3:
        bullet.motion.gravity = point_in(random, (fw_rect){-0.1f, -0.1f, 0.2f, 0.2f});
        break;
    default:
        return bullet;
    }
    bullet.motion.frames = fw_random_between(random, 0, 12);
    return bullet;
}

/* One frame of one bullet, worked out with angles. */
static fw_bullet plain_step(fw_bullet bullet, fw_vec2 target) {
    fw_motion motion = bullet.motion;
    double angle = atan2((double)bullet.velocity.y, bullet.velocity.x) + motion.turn;
    double sight = atan2((double)target.y - bullet.position.y, target.x - bullet.position.x);
    angle += fmax(-motion.homing, fmin(motion.homing, remainder(sight - angle, 2 * FW_PI)));
    double speed = hypot((double)bullet.velocity.x, bullet.velocity.y) + motion.thrust;
    speed = fmin(fmax(speed, motion.min_speed), motion.max_speed ? motion.max_speed : INFINITY);
    bullet.velocity = (fw_vec2){(float)(cos(angle) * speed) + motion.gravity.x,
                                (float)(sin(angle) * speed) + motion.gravity.y};
    bullet.position.x += bullet.velocity.x;
    bullet.position.y += bullet.velocity.y;
    if (motion.frames > 0 && --bullet.motion.frames == 0) {
        bullet.motion = (fw_motion){0};
    }
    return bullet;
}

TEST(every_motion_matches_a_plain_reference_through_adds_removes_and_edits) {
    enum { COUNT = 150 };
    fw_bullets *pool = make_pool(COUNT);
    fw_random random = fw_random_seed(1);
    fw_bullet_id ids[COUNT] = {0};
    fw_bullet expected[COUNT];
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; i < COUNT; i++) {
            if (!ids[i]) {
                ids[i] = add(pool, expected[i] = random_bullet(&random));
            } else if (fw_random_chance(&random, 0.02f)) {
                expected[i] = random_bullet(&random);
                assert_ok(fw_bullets_set(pool, ids[i], &expected[i]));
            } else if (fw_random_chance(&random, 0.02f)) {
                assert_ok(fw_bullets_remove(pool, ids[i]));
                assert_status(fw_bullets_remove(pool, ids[i]), FW_STALE);
                ids[i] = 0;
            }
        }
        assert_ok(fw_bullets_step(pool, middle));
        for (int i = 0; i < COUNT; i++) {
            if (!ids[i]) {
                continue;
            }
            fw_bullet want = plain_step(expected[i], middle);
            float beyond = fmaxf(fabsf(want.position.x - middle.x) - middle.x,
                                 fabsf(want.position.y - middle.y) - middle.y);
            if (fw_bullets_get(pool, ids[i], &expected[i]) == FW_STALE) {
                assert_true(beyond > -1e-3f);
                ids[i] = 0;
                continue;
            }
            assert_true(beyond < 1e-3f);
            assert_near(expected[i].position.x, want.position.x, 0.01);
            assert_near(expected[i].position.y, want.position.y, 0.01);
            assert_int_equal(expected[i].kind, want.kind);
            assert_memory_equal(&expected[i].motion, &want.motion, sizeof want.motion);
        }
    }
    fw_bullets_destroy(pool);
}

TEST(a_volley_from_rest_gains_speed_along_its_heading) {
    fw_bullets *pool = make_pool(1);
    fw_volley volley = {.heading = FW_PI / 2, .motion.thrust = 0.5f};
    assert_ok(fw_bullets_fire(pool, &volley, middle, middle));
    for (int frame = 0; frame < 4; frame++) {
        assert_ok(fw_bullets_step(pool, middle));
    }
    assert_near(fw_bullets_arrays(pool).x[0], middle.x, 1e-3);
    assert_near(fw_bullets_arrays(pool).y[0], middle.y + 0.5 + 1 + 1.5 + 2, 1e-3);
    fw_bullets_destroy(pool);
}

TEST(a_full_pool_says_so_and_an_old_id_never_names_a_new_bullet) {
    fw_bullets *pool = make_pool(2);
    fw_bullet three[3] = {{middle}, {middle}, {middle}};
    fw_bullet_id ids[3];
    assert_status(fw_bullets_add(pool, three, 3, ids), FW_OVER_LIMIT);
    assert_true(ids[0] && ids[1] && !ids[2]);
    assert_status(fw_bullets_fire(pool, &(fw_volley){.count = 5}, middle, middle), FW_OVER_LIMIT);
    assert_int_equal(fw_bullets_totals(pool).dropped, 6);
    fw_bullets_clear(pool);
    assert_true(add(pool, three[0]) != ids[0]);
    assert_status(fw_bullets_get(pool, ids[0], three), FW_STALE);
    assert_status(fw_bullets_get(pool, ids[1], three), FW_STALE);
    assert_status(fw_bullets_remove(pool, 0), FW_STALE);
    assert_status(fw_bullets_remove(pool, UINT64_MAX), FW_STALE);
    fw_bullets_destroy(pool);
}

TEST(a_fast_bullet_hits_even_when_it_ends_the_frame_out_of_bounds) {
    fw_bullets *pool = make_pool(4);
    fw_hitbox ship = {{200, 280}, .radius = 5};
    fw_bullet_hit hit;
    int32_t count;
    add(pool, (fw_bullet){{200, 175}, {0, 1000}, .kind = 7});
    assert_ok(fw_bullets_step(pool, middle));
    assert_int_equal(fw_bullets_totals(pool).bullets, 0);
    assert_ok(fw_bullets_hits(pool, &ship, 1, &hit, 1, &count));
    assert_int_equal(count, 1);
    assert_int_equal(hit.kind, 7);
    assert_near(hit.time, 0.1, 1e-6);
    assert_near(hit.position.y, 275, 1e-3);
    assert_status(fw_bullets_hits(pool, &ship, 1, NULL, 0, &count), FW_BUFFER_TOO_SMALL);
    assert_int_equal(count, 1);
    fw_bullets_destroy(pool);
}

TEST(a_bullet_that_has_not_moved_yet_hits_nothing_behind_it) {
    fw_bullets *pool = make_pool(4);
    int32_t count;
    add(pool, (fw_bullet){{200, 100}, {0, 50}});
    assert_ok(fw_bullets_hits(pool, &(fw_hitbox){{200, 70}, .radius = 5}, 1, NULL, 0, &count));
    assert_int_equal(count, 0);
    fw_bullets_destroy(pool);
}

/* How far apart the two are at `time` through the frame; negative when they overlap. */
static double plain_gap(const fw_bullet *start, const fw_hitbox *box, double time) {
    double x =
        start->position.x + start->velocity.x * time - box->center.x + box->moved.x * (1 - time);
    double y =
        start->position.y + start->velocity.y * time - box->center.y + box->moved.y * (1 - time);
    return hypot(fmax(fabs(x) - box->size.x / 2, 0), fmax(fabs(y) - box->size.y / 2, 0)) -
           box->radius - start->radius;
}

static void check_hits_against_sampling(int32_t box_count) {
    enum { BULLETS = 120, MOST_BOXES = 300, SAMPLES = 100 };
    static fw_bullet_hit hits[BULLETS * MOST_BOXES];
    fw_random random = fw_random_seed((uint64_t)box_count);
    fw_bullets *pool = make_pool(BULLETS);
    fw_bullet bullets[BULLETS];
    fw_hitbox boxes[MOST_BOXES];
    for (int32_t i = 0; i < BULLETS; i++) {
        bullets[i] = (fw_bullet){point_in(&random, field), .kind = i, .radius = (float)(1 + i % 5)};
        bullets[i].velocity = point_in(&random, (fw_rect){-40, -40, 80, 80});
        add(pool, bullets[i]);
    }
    for (int32_t i = 0; i < box_count; i++) {
        boxes[i] = (fw_hitbox){point_in(&random, field), .radius = i % 3 ? 12 : 0};
        boxes[i].size = i % 3 == 1 ? (fw_vec2){0} : point_in(&random, (fw_rect){0, 0, 60, 60});
        boxes[i].moved = point_in(&random, (fw_rect){-20, -20, 40, 40});
    }
    int32_t count;
    assert_ok(fw_bullets_step(pool, middle));
    assert_ok(fw_bullets_hits(pool, boxes, box_count, hits, BULLETS * MOST_BOXES, &count));
    assert_true(count > 0);
    bool found[BULLETS][MOST_BOXES] = {0};
    for (int32_t i = 0; i < count; i++) {
        double gap = plain_gap(&bullets[hits[i].kind], &boxes[hits[i].hitbox], hits[i].time);
        assert_true(gap < 1e-2 && (gap > -1e-2 || hits[i].time == 0));
        assert_true(i == 0 || hits[i - 1].time <= hits[i].time);
        assert_false(found[hits[i].kind][hits[i].hitbox]);
        found[hits[i].kind][hits[i].hitbox] = true;
    }
    fw_bullet_hit first[3];
    int32_t again;
    assert_status(fw_bullets_hits(pool, boxes, box_count, first, 3, &again), FW_BUFFER_TOO_SMALL);
    assert_int_equal(again, count);
    for (int i = 0; i < 3; i++) {
        assert_true(first[i].bullet == hits[i].bullet && first[i].hitbox == hits[i].hitbox);
    }
    for (int32_t pair = 0; pair < BULLETS * box_count; pair++) {
        int32_t i = pair / box_count, box = pair % box_count;
        for (int k = 0; k <= SAMPLES && !found[i][box]; k++) {
            assert_true(plain_gap(&bullets[i], &boxes[box], (double)k / SAMPLES) > -1e-2);
        }
    }
    fw_bullets_destroy(pool);
}

TEST(swept_hits_match_sampling_and_a_short_array_gets_the_earliest) {
    check_hits_against_sampling(5);
    check_hits_against_sampling(70);
    check_hits_against_sampling(260);
    check_hits_against_sampling(300);
}

TEST(bad_arguments_give_a_status) {
    fw_bullets *pool = make_pool(4), *other;
    int32_t count;
    assert_status(fw_bullets_create(&(fw_bullets_desc){-1}, &other), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_create(&(fw_bullets_desc){FW_MAX_BULLETS + 1}, &other), FW_OVER_LIMIT);
    assert_status(fw_bullets_create(&(fw_bullets_desc){.pattern_count = 1}, &other),
                  FW_BAD_ARGUMENT);
    assert_status(fw_bullets_add(pool, &(fw_bullet){{NAN, 0}}, 1, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_add(pool, &(fw_bullet){.radius = -1}, 1, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_add(pool, &(fw_bullet){.motion.turn = INFINITY}, 1, NULL),
                  FW_BAD_ARGUMENT);
    assert_status(fw_bullets_fire(pool, &(fw_volley){-1}, middle, middle), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_step(pool, (fw_vec2){NAN, 0}), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_step(NULL, middle), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_start(pool, &(fw_emitter){0}, NULL), FW_BAD_ARGUMENT);
    assert_status(fw_bullets_stop(pool, 1), FW_STALE);
    assert_status(fw_bullets_hits(pool, &(fw_hitbox){.radius = NAN}, 1, NULL, 0, &count),
                  FW_BAD_ARGUMENT);
    assert_int_equal(fw_bullets_totals(pool).fired, 0);
    fw_bullets_destroy(pool);
}

static fw_status make_busy_pool(fw_allocator allocator, fw_pattern **patterns, fw_bullets **pool) {
    fw_source source = {SOURCE_FOLDER "/content/invaders/patterns/rain.xml",
                        .allocator = allocator};
    fw_pattern_part spiral = {.volley = {.speed = 2, .noise = 1, .motion = {0.01f, .frames = 50}},
                              .wait = 3,
                              .repeat = 7,
                              .spin = 1};
    fw_status status = fw_bulletml_load(&source, &patterns[0], NULL);
    if (status == FW_OK) {
        status = fw_pattern_create(&(fw_pattern_desc){&spiral, .allocator = allocator},
                                   &patterns[1], NULL);
    }
    if (status == FW_OK) {
        fw_bullets_desc desc = {64, field, (const fw_pattern *const *)patterns, 2,
                                .allocator = allocator};
        status = fw_bullets_create(&desc, pool);
    }
    for (int32_t i = 0; i < 2 && status == FW_OK; i++) {
        status = fw_bullets_start(*pool, &(fw_emitter){i, middle, .loops = true}, NULL);
    }
    return status;
}

static void destroy_busy_pool(fw_pattern **patterns, fw_bullets *pool) {
    fw_bullets_destroy(pool);
    fw_pattern_destroy(patterns[0]);
    fw_pattern_destroy(patterns[1]);
}

static uint64_t play(fw_bullets *pool, int frames) {
    while (frames-- > 0) {
        fw_bullets_step(pool, middle);
    }
    return fw_bullets_hash(pool);
}

TEST(a_restored_pool_plays_on_as_the_original_did_and_steps_allocate_nothing) {
    allocation_count allocations = {0};
    fw_pattern *patterns[2] = {0}, *twins[2] = {0};
    fw_bullets *pool = NULL, *twin = NULL, *stranger = make_pool(64);
    fw_stream *stream, *cut;
    assert_ok(make_busy_pool(counting_allocator(&allocations), patterns, &pool));
    assert_ok(make_busy_pool((fw_allocator){0}, twins, &twin));
    assert_ok(fw_stream_create(NULL, &stream));
    int64_t calls = allocations.calls;
    for (int round = 0; round < 10; round++) {
        uint64_t before = play(pool, 37);
        fw_stream_clear(stream);
        assert_ok(fw_bullets_snapshot(pool, stream));
        uint64_t after = play(pool, 90);
        assert_true(after != before);
        assert_ok(fw_bullets_restore(twin, stream));
        assert_int_equal(fw_stream_remaining(stream), 0);
        assert_int_equal(fw_bullets_hash(twin), before);
        assert_int_equal(play(twin, 90), after);
    }
    assert_int_equal(allocations.calls, calls);
    fw_stream_rewind(stream);
    assert_status(fw_bullets_restore(stranger, stream), FW_BAD_DATA);
    assert_ok(fw_stream_create(&(fw_stream_desc){fw_stream_data(stream), 300}, &cut));
    assert_status(fw_bullets_restore(twin, cut), FW_BAD_DATA);
    assert_int_equal(fw_bullets_hash(twin), fw_bullets_hash(pool));
    fw_stream_destroy(stream);
    fw_stream_destroy(cut);
    fw_bullets_destroy(stranger);
    destroy_busy_pool(patterns, pool);
    destroy_busy_pool(twins, twin);
}

static fw_status busy_scene(fw_allocator allocator) {
    fw_pattern *patterns[2] = {0};
    fw_bullets *pool = NULL;
    fw_status status = make_busy_pool(allocator, patterns, &pool);
    destroy_busy_pool(patterns, pool);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(busy_scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_motion_matches_a_plain_reference_through_adds_removes_and_edits),
        cmocka_unit_test(a_volley_from_rest_gains_speed_along_its_heading),
        cmocka_unit_test(a_full_pool_says_so_and_an_old_id_never_names_a_new_bullet),
        cmocka_unit_test(a_fast_bullet_hits_even_when_it_ends_the_frame_out_of_bounds),
        cmocka_unit_test(a_bullet_that_has_not_moved_yet_hits_nothing_behind_it),
        cmocka_unit_test(swept_hits_match_sampling_and_a_short_array_gets_the_earliest),
        cmocka_unit_test(bad_arguments_give_a_status),
        cmocka_unit_test(a_restored_pool_plays_on_as_the_original_did_and_steps_allocate_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
