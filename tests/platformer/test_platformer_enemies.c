#include "platformer/rig.h"

#include <math.h>

/* The hero starts out of reach, on the shelf. */
#define YARD(row)                                                                                  \
    "@.........................E\n"                                                                \
    "X.........................X\n"                                                                \
    "...........................\n"                                                                \
    "...........................\n"                                                                \
    "...........................\n" row "\n"                                                       \
    "XXXXXXXXXXXXXXXXXXXX...XXXX\n"
enum { FLOOR = 6 * TILE };

static actor *the(platformer *match, actor_kind kind) {
    actor *found = rig_find(match, kind);
    assert_non_null(found);
    return found;
}

static void retreat(platformer *match) {
    rig_put_hero(match, 16, TILE);
}

/* Ends on the tick of the bounce. */
static void drop_on(platformer *match, const actor *enemy) {
    rig_put_hero(match, rig_middle(&enemy->character),
                 fw_box_to_rect(enemy->character.body.box).y - 1);
    for (int tick = 0; tick < 6 && (tick == 0 || !match->world.hero.bounced); tick++) {
        rig_hold(match, 0, 1);
    }
}

static float pace_of(platformer *match, const actor *enemy) {
    float before = rig_middle(&enemy->character);
    rig_hold(match, 0, 1);
    return rig_middle(&enemy->character) - before;
}

TEST(a_patrol_turns_at_walls_and_ledges_and_never_leaves_the_floor) {
    platformer *match = rig_open(YARD("..............X..G........."));
    const actor *walker = the(match, ACTOR_WALKER);
    float least = 1e9f, most = 0;
    for (int tick = 0; tick < 700; tick++) {
        assert_near(pace_of(match, walker), 0, PATROL_SPEED);
        assert_near(rig_feet(&walker->character), FLOOR, 0);
        least = fminf(least, rig_middle(&walker->character));
        most = fmaxf(most, rig_middle(&walker->character));
    }
    assert_near(least, 15 * TILE + 13, 0);
    assert_near(most, 20 * TILE - 13, LEDGE_PROBE);
    platformer_game.destroy(match);
}

TEST(a_chase_starts_within_150_by_64_and_ends_beyond_225) {
    static const struct {
        float across, up;
        enemy_state state;
    } steps[] = {{152, 0, STATE_PATROL},
                 {100, 66, STATE_PATROL},
                 {149, 63, STATE_CHASE},
                 {224, 0, STATE_CHASE},
                 {227, 0, STATE_PATROL}};
    platformer *match = rig_open(YARD(".............G............."));
    const actor *walker = the(match, ACTOR_WALKER);
    rig_hold(match, 0, 40);
    for (int i = 0; i < 5; i++) {
        rig_put_hero(match, rig_middle(&walker->character) - steps[i].across, FLOOR - steps[i].up);
        assert_near(pace_of(match, walker), steps[i].state == STATE_CHASE ? -2.5 : -1, 0);
        assert_int_equal(walker->state, steps[i].state);
    }
    platformer_game.destroy(match);
}

TEST(a_chaser_gives_up_at_a_ledge_without_flickering) {
    platformer *match = rig_open(YARD("...................G......."));
    const actor *walker = the(match, ACTOR_WALKER);
    rig_put_hero(match, 23 * TILE, FLOOR);
    int changes = 0;
    for (int tick = 0; tick < 300; tick++) {
        uint8_t before = walker->state;
        rig_hold(match, 0, 1);
        changes += walker->state != before;
        assert_near(rig_feet(&walker->character), FLOOR, 0);
    }
    assert_in_range(changes, 2, 20);
    platformer_game.destroy(match);
}

TEST(a_stomp_flattens_a_walker_for_half_a_second_and_bounces_at_half_a_jump) {
    platformer *match = rig_open(YARD("..........G................"));
    drop_on(match, the(match, ACTOR_WALKER));
    assert_near(match->world.hero.character.body.velocity.y, -6.3, 1e-5);
    rig_hold(match, 0, TICKS_PER_SECOND / 2 - 1);
    assert_int_equal(the(match, ACTOR_WALKER)->state, STATE_DYING);
    assert_true(the(match, ACTOR_WALKER)->flattened);
    rig_hold(match, 0, 1);
    assert_null(rig_find(match, ACTOR_WALKER));
    assert_int_equal(match->world.hits, 0);
    platformer_game.destroy(match);
}

TEST(a_shell_wakes_after_five_seconds) {
    platformer *match = rig_open(YARD("..........K................"));
    const actor *snail = the(match, ACTOR_SHELLED);
    drop_on(match, snail);
    retreat(match);
    rig_hold(match, 0, 5 * TICKS_PER_SECOND - 1);
    assert_near(pace_of(match, snail), 0, 0);
    assert_int_equal(snail->state, STATE_SHELL);
    rig_hold(match, 0, 1);
    assert_int_equal(snail->state, STATE_PATROL);
    platformer_game.destroy(match);
}

/* Stomps a snail, and touches its shell from one side. */
static void kick(platformer *match, const actor *snail, float side) {
    drop_on(match, snail);
    retreat(match);
    rig_hold(match, 0, 20);
    rig_put_hero(match, rig_middle(&snail->character) + side * 20, rig_feet(&snail->character));
    rig_hold(match, 0, 2);
    retreat(match);
}

TEST(a_kicked_shell_slides_away_kills_rebounds_and_stops_for_a_stomp) {
    platformer *match = rig_open(YARD("..X.Y.....K................"));
    kick(match, the(match, ACTOR_SHELLED), 1);
    assert_near(pace_of(match, the(match, ACTOR_SHELLED)), -5, 0);
    while (the(match, ACTOR_SPIKED)->state != STATE_DYING) {
        rig_hold(match, 0, 1);
    }
    assert_near(the(match, ACTOR_SPIKED)->character.body.velocity.y, -5, 0);
    rig_hold(match, 0, 40);
    const actor *shell = the(match, ACTOR_SHELLED);
    assert_near(pace_of(match, shell), 5, 0);
    drop_on(match, shell);
    rig_hold(match, 0, 2);
    assert_int_equal(shell->state, STATE_SHELL);
    assert_int_equal(match->world.hits, 0);
    platformer_game.destroy(match);
}

TEST(a_falling_shell_goes_on_as_it_was_and_does_not_wake) {
    for (int slides = 0; slides < 2; slides++) {
        platformer *match = rig_open("@.....................E\nX.....................X\n"
                                     "......K................\n....====...............\n"
                                     ".......................\nXXXXXXXXXXXXXXXXXXXXXXX\n");
        const actor *snail = the(match, ACTOR_SHELLED);
        if (slides) {
            kick(match, snail, -1);
        } else {
            drop_on(match, snail);
            retreat(match);
            memset(&match->stage.cells[3 * 23], TERRAIN_AIR, 23);
        }
        rig_hold(match, 0, 45);
        assert_true(match->scenery.state_ticks[STATE_FALLING] > 10);
        assert_near(rig_feet(&snail->character), 5 * TILE, 0);
        assert_int_equal(snail->state, slides ? STATE_SLIDE : STATE_SHELL);
        platformer_game.destroy(match);
    }
}

TEST(spikes_hurt_a_stomper_and_wings_come_off_first) {
    platformer *match = rig_open(YARD(".....g.........Y..........."));
    const actor *flyer = the(match, ACTOR_WALKER);
    drop_on(match, flyer);
    retreat(match);
    rig_hold(match, 0, 40);
    assert_false(flyer->winged);
    assert_int_equal(flyer->state, STATE_PATROL);
    drop_on(match, the(match, ACTOR_SPIKED));
    assert_true(match->world.hero.dead > 0);
    platformer_game.destroy(match);
}

TEST(a_plant_stays_in_beside_the_hero_and_a_cannon_fires_at_it) {
    platformer *match = rig_open(YARD("....TP............C........"));
    rig_put_hero(match, 5 * TILE, FLOOR - TILE);
    rig_hold(match, 0, PLANT_CYCLE);
    assert_int_equal(the(match, ACTOR_PLANT)->character.body.box.height, 0);
    assert_near(pace_of(match, the(match, ACTOR_CANNONBALL)), -CANNONBALL_SPEED, 0);
    retreat(match);
    rig_hold(match, 0, PLANT_CYCLE / 4);
    assert_int_equal(the(match, ACTOR_PLANT)->character.body.box.height,
                     PLANT_HEIGHT * FW_SUBPIXELS);
    platformer_game.destroy(match);
}

TEST(a_hunter_jumps_a_pit_and_climbs_two_platforms_to_reach_the_hero) {
    platformer *match = rig_open(".@............E\n===...........X\n...............\n"
                                 "...............\n....BB.........\n...............\n"
                                 "...........H...\nXXXXXXX...XXXXX\n");
    for (int tick = 0; tick < 400 && !match->world.hero.dead; tick++) {
        rig_hold(match, 0, 1);
    }
    assert_int_equal(match->world.hits, 1);
    assert_true(rig_feet(&the(match, ACTOR_HUNTER)->character) <= 2 * TILE);
    platformer_game.destroy(match);
}

TEST(the_boss_goes_through_three_phases_and_bars_the_goal_until_it_falls) {
    static const char *const phases[] = {"calm", "calm", "angry", "angry", "furious", "furious"};
    platformer *match = rig_open(YARD(".......Z..................."));
    const fw_brain *chart = match->brains.charts[CHART_BOSS].brain;
    rig_hold(match, 0, 5);
    rig_put_hero(match, 26.5f * TILE, TILE);
    rig_hold(match, 0, 1);
    assert_int_equal(match->world.outcome, OUTCOME_PLAYING);
    for (int stomp = 0; stomp < 6; stomp++) {
        actor *boss = the(match, ACTOR_BOSS);
        fw_agents *agent = platformer_agent_of(&match->brains, boss);
        assert_true(fw_agents_is_active(agent, 0, fw_brain_find_part(chart, phases[stomp])));
        drop_on(match, boss);
        retreat(match);
        rig_hold(match, 0, 100);
        if (stomp < 5) { /* one that comes too soon glances off */
            drop_on(match, boss);
            assert_int_equal(match->world.boss_health, BOSS_HEALTH - (stomp + 1) * STOMP_DAMAGE);
            retreat(match);
            rig_hold(match, 0, BOSS_GUARD_TICKS - 100);
        }
    }
    assert_null(rig_find(match, ACTOR_BOSS));
    rig_put_hero(match, 26.5f * TILE, TILE);
    rig_hold(match, 0, 1);
    assert_int_equal(match->world.outcome, OUTCOME_WIN);
    platformer_game.destroy(match);
}

TEST(a_new_chart_does_not_revive_the_dying) {
    platformer *match = rig_open(YARD(".......G..................."));
    rig_hold(match, 0, 5);
    drop_on(match, the(match, ACTOR_WALKER));
    retreat(match);
    rig_hold(match, 0, 2);
    assert_int_equal(the(match, ACTOR_WALKER)->state, STATE_DYING);
    assert_ok(platformer_game.reload(match, NULL));
    rig_hold(match, 0, DYING_TICKS);
    assert_null(rig_find(match, ACTOR_WALKER));
    platformer_game.destroy(match);
}

TEST(a_boss_that_is_left_behind_returns_to_bar_the_goal) {
    platformer *match = rig_open("............................................................\n"
                                 "............................................................\n"
                                 ".......................................@.........Z.........E\n"
                                 "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX\n");
    the(match, ACTOR_BOSS)->character.body.box.x = 22 * SUBTILE;
    rig_put_hero(match, 58.5f * TILE, 3 * TILE);
    rig_hold(match, 0, 1);
    assert_near(rig_middle(&the(match, ACTOR_BOSS)->character), 49.5f * TILE, 0);
    platformer_game.destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patrol_turns_at_walls_and_ledges_and_never_leaves_the_floor),
        cmocka_unit_test(a_chase_starts_within_150_by_64_and_ends_beyond_225),
        cmocka_unit_test(a_chaser_gives_up_at_a_ledge_without_flickering),
        cmocka_unit_test(a_stomp_flattens_a_walker_for_half_a_second_and_bounces_at_half_a_jump),
        cmocka_unit_test(a_shell_wakes_after_five_seconds),
        cmocka_unit_test(a_kicked_shell_slides_away_kills_rebounds_and_stops_for_a_stomp),
        cmocka_unit_test(a_falling_shell_goes_on_as_it_was_and_does_not_wake),
        cmocka_unit_test(spikes_hurt_a_stomper_and_wings_come_off_first),
        cmocka_unit_test(a_plant_stays_in_beside_the_hero_and_a_cannon_fires_at_it),
        cmocka_unit_test(a_hunter_jumps_a_pit_and_climbs_two_platforms_to_reach_the_hero),
        cmocka_unit_test(the_boss_goes_through_three_phases_and_bars_the_goal_until_it_falls),
        cmocka_unit_test(a_new_chart_does_not_revive_the_dying),
        cmocka_unit_test(a_boss_that_is_left_behind_returns_to_bar_the_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
