#include "support/test.h"

#include "bullets/firing_log.h"
#include "foewit/maths.h"

#include <math.h>

#define DEGREES (FW_PI / 180)

static const char *play(fw_pattern_part part, bool loops, int32_t frames) {
    fw_pattern *pattern;
    assert_ok(fw_pattern_create(&(fw_pattern_desc){&part}, &pattern, NULL));
    return firing_log(pattern, loops, frames);
}

static const char *fire(fw_volley volley) {
    return play((fw_pattern_part){.volley = volley}, false, 3);
}

TEST(a_fan_spreads_about_its_heading_and_a_fan_of_one_flies_along_it) {
    assert_string_equal(fire((fw_volley){3, 90 * DEGREES, 40 * DEGREES, .speed = 4}),
                        "0:160@4 0:180@4 0:200@4");
    assert_string_equal(fire((fw_volley){1, 90 * DEGREES, 40 * DEGREES, .speed = 4}), "0:180@4");
}

TEST(a_ring_does_not_fire_twice_along_its_seam) {
    assert_string_equal(fire((fw_volley){4, 0, 2 * FW_PI, .speed = 3}),
                        "0:90@3 0:180@3 0:270@3 0:0@3");
}

TEST(an_aimed_shot_strays_no_further_than_its_noise) {
    assert_string_equal(fire((fw_volley){.heading = 10 * DEGREES, .aimed = true, .speed = 2}),
                        "0:190@2");
    fw_bullets *pool;
    assert_ok(fw_bullets_create(&(fw_bullets_desc){0}, &pool));
    float least = 0, most = 0;
    for (int32_t i = 0; i < 500; i++) {
        fw_volley volley = {.aimed = true, .noise = 0.2f, .speed = 1};
        assert_ok(fw_bullets_fire(pool, &volley, (fw_vec2){0, 0}, (fw_vec2){50, 0}));
        float angle = asinf(fw_bullets_arrays(pool).vy[i]);
        least = fminf(least, angle);
        most = fmaxf(most, angle);
    }
    assert_near(least, -0.195, 0.005);
    assert_near(most, 0.195, 0.005);
    fw_bullets_destroy(pool);
}

static const fw_pattern_part strands[] = {
    {.volley = {.speed = 1}, .wait = 2, .repeat = 3, .spin = 10 * DEGREES},
    {.volley = {.speed = 2}, .wait = 3, .repeat = 2},
};

TEST(a_sequence_a_layer_and_a_weave_order_the_same_parts_differently) {
    assert_string_equal(play((fw_pattern_part){FW_PATTERN_SEQUENCE, {0}, strands, 2}, false, 20),
                        "0:90@1 2:100@1 4:110@1 6:90@2 9:90@2");
    assert_string_equal(play((fw_pattern_part){FW_PATTERN_LAYER, {0}, strands, 2}, false, 20),
                        "0:90@1 0:90@2 2:100@1 3:90@2 4:110@1");
    assert_string_equal(play((fw_pattern_part){FW_PATTERN_WEAVE, {0}, strands, 2}, false, 20),
                        "0:90@1 2:90@2 5:100@1 7:90@2 10:110@1");
}

TEST(spins_add_up_and_a_loop_keeps_the_beat) {
    fw_pattern_part parts[] = {{FW_PATTERN_PAUSE, .wait = 1}, strands[1]};
    fw_pattern_part twice = {FW_PATTERN_SEQUENCE, {0}, parts, 2, .repeat = 2, .spin = 5 * DEGREES};
    assert_string_equal(play(twice, true, 16), "1:90@2 4:90@2 8:95@2 11:95@2 15:90@2");
}

TEST(an_emitter_follows_its_holder_and_goes_when_its_pattern_ends) {
    fw_pattern *pattern;
    fw_bullets *pool;
    fw_emitter_id id;
    assert_ok(fw_pattern_create(&(fw_pattern_desc){&strands[1]}, &pattern, NULL));
    fw_bullets_desc desc = {8, {0}, (const fw_pattern *const *)&pattern, 1, .emitter_capacity = 1};
    assert_ok(fw_bullets_create(&desc, &pool));
    assert_ok(fw_bullets_start(pool, &(fw_emitter){0}, &id));
    assert_status(fw_bullets_start(pool, &(fw_emitter){0}, NULL), FW_OVER_LIMIT);
    assert_ok(fw_bullets_move_emitter(pool, id, (fw_vec2){5, 7}));
    for (int frame = 0; frame < 6; frame++) {
        assert_ok(fw_bullets_step(pool, (fw_vec2){0}));
    }
    assert_near(fw_bullets_arrays(pool).y[1], 7, 0);
    assert_status(fw_bullets_stop(pool, id), FW_STALE);
    assert_ok(fw_bullets_start(pool, &(fw_emitter){0}, NULL));
    assert_status(fw_bullets_stop(pool, id), FW_STALE);
    fw_bullets_destroy(pool);
    fw_pattern_destroy(pattern);
}

TEST(endless_or_broken_parts_are_refused) {
    fw_pattern *pattern;
    fw_pattern_part cycle = {FW_PATTERN_SEQUENCE, .parts = &cycle, .part_count = 1};
    const fw_pattern_part over[] = {
        cycle, {.repeat = INT32_MAX}, {FW_PATTERN_PAUSE, .repeat = INT32_MAX}};
    const fw_pattern_part bad[] = {
        {.wait = -1}, {.volley.speed = NAN}, {FW_PATTERN_LAYER, .part_count = 1}};
    for (int i = 0; i < 3; i++) {
        assert_status(fw_pattern_create(&(fw_pattern_desc){&over[i]}, &pattern, NULL),
                      FW_OVER_LIMIT);
        assert_status(fw_pattern_create(&(fw_pattern_desc){&bad[i]}, &pattern, NULL),
                      FW_BAD_ARGUMENT);
    }
    assert_status(fw_pattern_create(&(fw_pattern_desc){0}, &pattern, NULL), FW_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fan_spreads_about_its_heading_and_a_fan_of_one_flies_along_it),
        cmocka_unit_test(a_ring_does_not_fire_twice_along_its_seam),
        cmocka_unit_test(an_aimed_shot_strays_no_further_than_its_noise),
        cmocka_unit_test(a_sequence_a_layer_and_a_weave_order_the_same_parts_differently),
        cmocka_unit_test(spins_add_up_and_a_loop_keeps_the_beat),
        cmocka_unit_test(an_emitter_follows_its_holder_and_goes_when_its_pattern_ends),
        cmocka_unit_test(endless_or_broken_parts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
