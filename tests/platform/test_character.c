#include "platform/sketch.h"

#include <math.h>

static const char shaft[] = "...#..........................\n"
                            "...#..........................\n"
                            "...#..........................\n"
                            "...#..........................\n"
                            "...#..........................\n"
                            "...#..........................\n"
                            "############################..\n";
enum { FLOOR = 192, BRINK = 28 * 32 };

typedef struct runner {
    sketch sketch;
    fw_gait gait;
    fw_character character;
    float highest; /* of its feet */
    int jumps;
} runner;

static void hold(runner *runner, uint8_t input, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(
            fw_character_step(&runner->sketch.level, &runner->gait, &runner->character, input));
        runner->highest = fminf(runner->highest, sketch_feet(&runner->character.body));
        runner->jumps += runner->character.jumped;
    }
}

static fw_body *start(runner *runner, const char *rows, float x) {
    *runner = (struct runner){.gait = fw_gait_default(), .highest = FLOOR};
    sketch_draw(&runner->sketch, rows);
    runner->character.body = sketch_body(x, FLOOR - 32, 24, 32);
    hold(runner, 0, 1);
    return &runner->character.body;
}

static int ticks_to_land(runner *runner, uint8_t input) {
    int ticks = 0;
    do {
        hold(runner, input, 1);
    } while (++ticks < 200 && !(runner->character.body.contacts & FW_CONTACT_BELOW));
    return ticks;
}

/* A jump at speed v under gravity g rises v + (v - g) + ... = v (v + g) / 2g. */
TEST(jump_heights_match_the_constants) {
    runner runner;
    start(&runner, shaft, 200);
    hold(&runner, FW_INPUT_JUMP, 60);
    assert_near(FLOOR - runner.highest, 12.6 * 13.2 / 1.2, 0.02);
    start(&runner, shaft, 200);
    runner.gait = fw_gait_classic();
    hold(&runner, FW_INPUT_JUMP, 60);
    assert_near((FLOOR - runner.highest) / 32, 3.9375, 0.001);
}

TEST(jump_distances_match_the_constants) {
    for (int sprints = 0; sprints < 2; sprints++) {
        uint8_t input = FW_INPUT_RIGHT | (sprints ? FW_INPUT_SPRINT : 0);
        runner runner;
        const fw_body *body = start(&runner, shaft, 130);
        runner.gait = fw_gait_classic();
        hold(&runner, input, 16);
        float from = sketch_left(body);
        assert_int_equal(ticks_to_land(&runner, input | FW_INPUT_JUMP), 2 * 20 + 1);
        assert_near(sketch_left(body) - from, 41 * (sprints ? 8 : 5), 0);
    }
}

TEST(speeds_follow_the_constants) {
    runner runner;
    const fw_body *body = start(&runner, shaft, 130);
    hold(&runner, FW_INPUT_RIGHT, 4);
    assert_near(body->velocity.x, 2, 0);
    hold(&runner, 0, 1);
    assert_near(body->velocity.x, 2 * 0.85, 1e-6);
    hold(&runner, FW_INPUT_JUMP, 2);
    assert_near(body->velocity.x, 2 * 0.85 * 0.85 * 0.98, 1e-6);
    start(&runner, shaft, BRINK);
    hold(&runner, 0, 100);
    assert_near(body->velocity.y, 12, 0);
}

TEST(a_jump_along_a_wall_gains_its_whole_height) {
    runner runner;
    start(&runner, shaft, 96 - 24);
    hold(&runner, FW_INPUT_JUMP | FW_INPUT_RIGHT | FW_INPUT_SPRINT, 60);
    assert_near(FLOOR - runner.highest, 138.6, 0.02);
    assert_int_equal(runner.character.body.contacts, FW_CONTACT_RIGHT | FW_CONTACT_BELOW);
}

TEST(a_longer_press_jumps_higher) {
    float last = FLOOR;
    for (int ticks = 1; ticks < 20; ticks++) {
        runner runner;
        start(&runner, shaft, 200);
        hold(&runner, FW_INPUT_JUMP, ticks);
        hold(&runner, 0, 60);
        assert_true(runner.highest < last);
        last = runner.highest;
    }
}

TEST(holding_jump_does_not_repeat_it) {
    runner runner;
    start(&runner, shaft, 200);
    hold(&runner, FW_INPUT_JUMP, 200);
    assert_int_equal(runner.jumps, 1);
}

TEST(a_jump_works_for_the_coyote_time_and_only_once) {
    for (int late = 0; late < 9; late++) {
        runner runner;
        const fw_body *body = start(&runner, shaft, BRINK - 10);
        while (body->contacts & FW_CONTACT_BELOW) {
            hold(&runner, FW_INPUT_RIGHT, 1);
        }
        hold(&runner, FW_INPUT_RIGHT, late);
        for (int press = 0; press < 6; press++) {
            hold(&runner, press % 2 ? 0 : FW_INPUT_JUMP, 1);
        }
        assert_int_equal(runner.jumps, late < runner.gait.coyote_ticks);
    }
}

TEST(a_press_of_jump_does_not_slow_a_bounce) {
    runner calm, eager;
    start(&calm, shaft, 300);
    start(&eager, shaft, 300);
    hold(&calm, 0, 2);
    hold(&eager, 0, 2);
    calm.character.body.velocity.y = eager.character.body.velocity.y = -20;
    assert_int_equal(ticks_to_land(&eager, FW_INPUT_JUMP), ticks_to_land(&calm, 0));
    assert_true(eager.highest == calm.highest);
}

TEST(a_press_just_before_landing_is_kept) {
    runner runner;
    start(&runner, shaft, 200);
    hold(&runner, FW_INPUT_JUMP, 25);
    fw_character falling = runner.character;
    int ticks = ticks_to_land(&runner, 0);
    for (int early = 1; early < 10; early++) {
        runner.character = falling;
        runner.jumps = 0;
        hold(&runner, 0, ticks - early);
        hold(&runner, FW_INPUT_JUMP, 20);
        assert_int_equal(runner.jumps, early <= runner.gait.buffer_ticks);
    }
}

TEST(a_head_that_clips_a_corner_slips_around_it) {
    static const char overhang[] = "....\n....\n....\n#...\n....\n....\n####\n";
    for (int overlap = 1; overlap < 10; overlap++) {
        runner runner;
        const fw_body *body = start(&runner, overhang, (float)(32 - overlap));
        hold(&runner, FW_INPUT_JUMP, 22);
        bool slips = (float)overlap <= runner.gait.corner_nudge;
        assert_near(FLOOR - runner.highest, slips ? 138.6 : 32, 0.02);
        assert_near(sketch_left(body), slips ? 32 : 32 - overlap, 0);
    }
}

TEST(a_bad_gait_is_refused_and_a_batch_equals_single_steps) {
    runner runner;
    start(&runner, shaft, 200);
    fw_character pair[] = {runner.character, runner.character};
    const uint8_t inputs[] = {FW_INPUT_LEFT, FW_INPUT_JUMP};
    assert_ok(fw_character_step_many(&runner.sketch.level, &runner.gait, pair, inputs, 2));
    hold(&runner, FW_INPUT_JUMP, 1);
    assert_int_equal(fw_character_hash(0, &pair[1]), fw_character_hash(0, &runner.character));
    assert_int_not_equal(fw_character_hash(0, &pair[0]), fw_character_hash(0, &pair[1]));
    runner.gait.gravity = NAN;
    assert_status(fw_character_step(&runner.sketch.level, &runner.gait, pair, 0), FW_BAD_ARGUMENT);
    assert_status(fw_character_step(&runner.sketch.level, NULL, pair, 0), FW_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jump_heights_match_the_constants),
        cmocka_unit_test(jump_distances_match_the_constants),
        cmocka_unit_test(speeds_follow_the_constants),
        cmocka_unit_test(a_jump_along_a_wall_gains_its_whole_height),
        cmocka_unit_test(a_longer_press_jumps_higher),
        cmocka_unit_test(holding_jump_does_not_repeat_it),
        cmocka_unit_test(a_jump_works_for_the_coyote_time_and_only_once),
        cmocka_unit_test(a_press_of_jump_does_not_slow_a_bounce),
        cmocka_unit_test(a_press_just_before_landing_is_kept),
        cmocka_unit_test(a_head_that_clips_a_corner_slips_around_it),
        cmocka_unit_test(a_bad_gait_is_refused_and_a_batch_equals_single_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
