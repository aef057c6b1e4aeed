#include "support/program.h"

#include "common/match.h"
#include "invaders/match.h"

#include <math.h>

static const game_input hands_off = {.manual = true};

static invaders_match *start(match_setup setup) {
    void *match;
    fw_error error;
    if (match_create(&invaders_game, &setup, &match, &error) != FW_OK) {
        fail_msg("%s", error.message);
    }
    return match;
}

static void run(invaders_match *match, const game_input *input, int ticks) {
    while (ticks-- > 0) {
        invaders_game.tick(match, input);
        assert_null(invaders_game.check(match));
    }
}

/* Whether a bullet that comes straight down, `offset` beside the ship, costs a life. */
static bool hurts(float offset, float speed) {
    invaders_match *match = start((match_setup){0});
    fw_bullet bullet = {{match->world.now.ship.x + offset, 300}, {0, speed}, BULLET_RADIUS};
    assert_ok(fw_bullets_add(match->world.bullets, &bullet, 1, NULL));
    run(match, &hands_off, 60);
    bool hurt = match->world.now.lives < STARTING_LIVES;
    invaders_game.destroy(match);
    return hurt;
}

TEST(the_hull_reaches_half_its_width_from_its_centre) {
    assert_true(hurts(SHIP_WIDTH / 2.0f + BULLET_RADIUS - 1, 6));
    assert_false(hurts(SHIP_WIDTH / 2.0f + BULLET_RADIUS + 1, 6));
}

TEST(a_fast_bullet_does_not_pass_through_the_ship) {
    assert_true(hurts(0, 100));
    assert_true(hurts(0, 5000));
}

TEST(staying_is_not_moving_right) {
    invaders_match *match = start((match_setup){0});
    run(match, &hands_off, 20);
    run(match, &(game_input){true, {{BUTTON_LEFT | BUTTON_RIGHT | BUTTON_UP}}}, 20);
    assert_near(match->world.now.ship.x, FIELD_WIDTH / 2.0, 0);
    run(match, &(game_input){true, {{BUTTON_RIGHT | BUTTON_UP}}}, 10);
    assert_near(match->world.now.ship.x, FIELD_WIDTH / 2.0 + 10 * SHIP_SPEED, 0);
    invaders_game.destroy(match);

    match = start((match_setup){.level = "bloom", .player = PILOT_REFLEX});
    run(match, &(game_input){0}, BANNER_TICKS);
    assert_near(match->world.now.ship.x, FIELD_WIDTH / 2.0, 0);
    invaders_game.destroy(match);
}

TEST(a_drone_fires_a_fan_of_one_straight_down_at_three_times_the_difficulty) {
    invaders_match *match = start((match_setup){.level = "shoals"});
    match->world.now.aliens[MAX_ALIENS - 1].at.y = FORMATION_TOP;
    commands orders = {.aliens[MAX_ALIENS - 1].fire = true};
    for (int tick = 0; tick < 10; tick++) {
        invaders_step_world(&match->world, &orders);
    }
    fw_bullet_arrays bullets = fw_bullets_arrays(match->world.bullets);
    assert_int_equal(bullets.count, 1);
    assert_near(bullets.vx[0], 0, 1e-6);
    assert_near(bullets.vy[0], 3 * 1.4, 1e-6);
    invaders_game.destroy(match);
}

TEST(aliens_change_state_only_as_the_table_says) {
    static const struct {
        int32_t least, most;
    } stays[ALIEN_STATES][ALIEN_STATES] = {
        [STATE_PATROL] = {[STATE_AIMING] = {30, INT32_MAX}, [STATE_DIVE] = {1, INT32_MAX}},
        [STATE_AIMING] = {[STATE_SHOOTING] = {20, 60}, [STATE_PATROL] = {60, 60}},
        [STATE_SHOOTING][STATE_RETREAT] = {10, 10},
        [STATE_RETREAT][STATE_PATROL] = {40, 40},
        [STATE_DIVE][STATE_PATROL] = {1, 100},
    };
    invaders_match *match = start((match_setup){.seed = 5});
    int32_t was[MAX_ALIENS] = {0}, since[MAX_ALIENS] = {0};
    int changes = 0;
    for (int32_t tick = 1; tick < 2500; tick++) {
        match->world.now.safe_ticks = 2;
        run(match, &hands_off, 1);
        for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
            int32_t is = fw_agents_behavior(match->brains.aliens, slot);
            if (is != was[slot]) {
                assert_in_range(tick - since[slot], stays[was[slot]][is].least,
                                stays[was[slot]][is].most);
                was[slot] = is;
                since[slot] = tick;
                changes++;
            }
        }
    }
    assert_true(changes > 200);
    invaders_game.destroy(match);
}

TEST(divers_rejoin_and_only_a_few_attack_at_once) {
    invaders_match *match = start((match_setup){.seed = 3});
    scene *now = &match->world.now;
    int32_t away_since[MAX_ALIENS] = {0};
    int rejoined = 0;
    for (int tick = 0; tick < 2500; tick++) {
        now->safe_ticks = 2;
        run(match, &hands_off, 1);
        int in_state[ALIEN_STATES] = {0};
        for (int32_t slot = 0; slot < MAX_ALIENS; slot++) {
            int32_t its_state = fw_agents_behavior(match->brains.aliens, slot);
            fw_vec2 home = invaders_slot(now, slot), at = now->aliens[slot].at;
            in_state[its_state] += now->aliens[slot].health > 0;
            if (its_state == STATE_DIVE) {
                away_since[slot] = tick;
            } else if (away_since[slot] && hypotf(at.x - home.x, at.y - home.y) < 30) {
                away_since[slot] = 0;
                rejoined++;
            }
            assert_true(!away_since[slot] || tick - away_since[slot] < 300);
        }
        assert_true(in_state[STATE_DIVE] <= 1);
        assert_true(in_state[STATE_AIMING] + in_state[STATE_SHOOTING] <= 3);
    }
    assert_true(rejoined >= 10);
    invaders_game.destroy(match);
}

static float sweep_speed(int32_t aliens_left) {
    invaders_match *match = start((match_setup){0});
    scene *now = &match->world.now;
    for (int32_t slot = 0; now->aliens_left > aliens_left; slot++) {
        now->aliens_left -= now->aliens[slot].health > 0;
        now->aliens[slot].health = 0;
    }
    for (float top = now->formation.y; now->formation.y == top; now->safe_ticks = 2) {
        run(match, &hands_off, 1);
    }
    float speed = -now->formation_moved.x;
    invaders_game.destroy(match);
    return speed;
}

TEST(the_formation_drops_and_turns_at_the_edge_and_speeds_up_as_it_thins) {
    assert_near(sweep_speed(MAX_ALIENS), FORMATION_FULL_SPEED, 0.01);
    assert_near(sweep_speed(1), FORMATION_LAST_SPEED, 0.01);
}

TEST(a_shield_stops_bullets_until_it_wears_through) {
    invaders_match *match = start((match_setup){0});
    fw_rect top = invaders_block(3);
    match->world.now.ship.x = top.x + top.width / 2;
    for (int i = 0; i <= 2 * BLOCK_STRENGTH; i++) {
        assert_int_equal(match->world.now.lives, STARTING_LIVES);
        fw_bullet bullet = {{match->world.now.ship.x, 400}, {0, 200}};
        assert_ok(fw_bullets_add(match->world.bullets, &bullet, 1, NULL));
        run(match, &hands_off, 1);
    }
    assert_int_equal(match->world.now.lives, STARTING_LIVES - 1);
    invaders_game.destroy(match);
}

TEST(auto_meets_every_state_rising_waves_and_three_phases_and_wins) {
    invaders_match *match = start((match_setup){.seed = 1});
    const scene *now = &match->world.now;
    const char *phases[] = {"watchful", "angry", "frantic"};
    int phase = 0;
    while (now->outcome == OUTCOME_PLAYING && now->tick < MATCH_TICK_LIMIT) {
        float difficulty = now->difficulty;
        int32_t wave = now->wave;
        run(match, &(game_input){0}, 1);
        assert_true(now->wave == wave || now->difficulty > difficulty);
        phase += phase < 3 &&
                 fw_agents_is_active(match->brains.boss, 0,
                                     fw_brain_find_part(match->brains.boss_brain, phases[phase]));
    }
    assert_int_equal(now->outcome, OUTCOME_WIN);
    assert_int_equal(phase, 3);
    assert_int_equal(fw_bullets_arrays(match->world.shots).count, 0); /* none hangs in the air */
    for (int32_t i = 0; i < ALIEN_STATES; i++) {
        assert_true(match->brains.memories.state_ticks[i] > 0);
    }
    invaders_game.destroy(match);
}

TEST(practice_flies_against_any_file) {
    write_scratch_file("ring.xml", "<bulletml><action label='top'><repeat><times>30</times><action>"
                                   "<fire><direction type='sequence'>12</direction><speed>3</speed>"
                                   "<bullet/></fire></action></repeat><wait>20</wait></action>"
                                   "</bulletml>");
    assert_contains(run_foewit("sim invaders --level ring.xml --json").out, "\"win\"");
    write_scratch_file("broken.xml", "<bulletml>\n<oops/></bulletml>");
    program_run refused = run_foewit("sim invaders --level broken.xml");
    assert_int_equal(refused.exit_code, 2);
    assert_contains(refused.err, "broken.xml:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hull_reaches_half_its_width_from_its_centre),
        cmocka_unit_test(a_fast_bullet_does_not_pass_through_the_ship),
        cmocka_unit_test(staying_is_not_moving_right),
        cmocka_unit_test(a_drone_fires_a_fan_of_one_straight_down_at_three_times_the_difficulty),
        cmocka_unit_test(aliens_change_state_only_as_the_table_says),
        cmocka_unit_test(divers_rejoin_and_only_a_few_attack_at_once),
        cmocka_unit_test(the_formation_drops_and_turns_at_the_edge_and_speeds_up_as_it_thins),
        cmocka_unit_test(a_shield_stops_bullets_until_it_wears_through),
        cmocka_unit_test(auto_meets_every_state_rising_waves_and_three_phases_and_wins),
        cmocka_unit_test(practice_flies_against_any_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
