#include "tanks/firing_range.h"
#include "tanks/tank_scene.h"

#include <string.h>

enum { SLOTS = 1 + ENEMIES_AT_ONCE, FLICKER_TICKS = 10, STUCK_TICKS = 6 * TICKS_PER_SECOND };

static tanks_match *start(match_setup setup) {
    void *match;
    assert_ok(match_create(&tanks_game, &setup, &match, NULL));
    assert_non_null(match);
    return match;
}

typedef struct conduct {
    int32_t born, idle;
    fw_cell stand;
    enemy_state state, former;
    role role;
    int32_t state_changed_at, role_changed_at;
} conduct;

/* A tank that has neither moved nor fired for a long while is stuck. One that goes straight back to
 * the state it left flickers, unless a new shot is the cause. */
static void check_conduct(const tanks_match *match, int32_t slot, conduct *conduct) {
    const tank *tank = &match->world.tanks[slot];
    const mind *mind = &match->minds.each[slot];
    int32_t now = match->world.now.tick;
    if (conduct->born != tank->born) {
        *conduct = (struct conduct){tank->born, .role = mind->role};
    }
    bool busy = !same_cell(conduct->stand, tank->stand) || tank->fired_at == now ||
                match->world.now.frozen > 0;
    conduct->idle = busy ? 0 : conduct->idle + 1;
    if (conduct->idle > STUCK_TICKS) {
        fail_msg("tank %d is stuck at tick %d of %s", slot, now, match->world.stage.name);
    }
    if (mind->state != conduct->state) {
        bool new_shot = mind->state == STATE_EVADE && (mind->senses.percepts & PERCEPT_SHOT ||
                                                       tank->hit_at >= conduct->state_changed_at);
        if (mind->state == conduct->former && !new_shot &&
            now - conduct->state_changed_at < FLICKER_TICKS) {
            fail_msg("tank %d flickers from %s at tick %d of %s", slot,
                     tanks_state_names[conduct->state], now, match->world.stage.name);
        }
        conduct->former = conduct->state;
        conduct->state_changed_at = now;
    }
    if (mind->role != conduct->role) {
        assert_true(now - conduct->role_changed_at >= ROLE_TICKS);
        conduct->role_changed_at = now;
    }
    conduct->stand = tank->stand;
    conduct->state = mind->state;
    conduct->role = mind->role;
}

static void check_matches(enemy_ai ai) {
    uint32_t states = 0, roles = 0;
    for (uint64_t seed = 1; seed <= 64; seed++) {
        tanks_match *match = start((match_setup){seed, "all", .enemy = ai});
        conduct conducts[SLOTS] = {{0}};
        while (match->world.now.outcome == OUTCOME_PLAYING) {
            tanks_game.tick(match, &(game_input){0});
            assert_null(tanks_game.check(match));
            assert_true(match->world.now.tick < MATCH_TICK_LIMIT);
            for (int32_t slot = ENEMY; slot < SLOTS; slot++) {
                if (is_active(&match->world.tanks[slot])) {
                    check_conduct(match, slot, &conducts[slot]);
                    states |= 1u << conducts[slot].state;
                    roles |= 1u << conducts[slot].role;
                }
            }
        }
        tanks_game.destroy(match);
    }
    assert_int_equal(states, (1 << STATE_COUNT) - 1);
    assert_int_equal(roles, ai == AI_SOLO ? 1 << ROLE_REST : (1 << ROLE_COUNT) - 1);
}

TEST(all_states_and_roles_occur_and_no_tank_sticks_or_flickers) {
    check_matches(AI_SOLO);
    check_matches(AI_SQUAD);
    check_matches(AI_TREE);
}

/* Checks the first habit, and the second once it has settled. Index 1 of `totals` is
 * with learning. */
static void check_learning(range_trial trial, double gain, marksmanship totals[2][PHASES]) {
    memset(totals, 0, 2 * sizeof totals[0]);
    for (uint64_t run = 0; run < 20; run++) {
        tanks_match *match = start((match_setup){run / 2});
        range_play(match, &trial, run % 2, totals[run % 2]);
        tanks_game.destroy(match);
    }
    for (int32_t phase = 0; phase < PHASES; phase += 2) {
        assert_true(hit_rate(totals[1][phase]) > gain * hit_rate(totals[0][phase]));
        assert_true(totals[1][phase].hits > totals[0][phase].hits);
    }
}

TEST(learning_raises_the_hit_rate_and_recovers_from_a_change_of_habit) {
    const habit habits[] = {loop_habit, zigzag_habit};
    for (int32_t first = 0; first < 2; first++) {
        marksmanship totals[2][PHASES];
        range_trial trial = {range_hold_posts, FAR_ROW, habits[first], habits[1 - first]};
        check_learning(trial, 1.5, totals);
        trial.think = range_fight;
        check_learning(trial, 1.3, totals);
        assert_true(hit_rate(totals[1][0]) > 1.5 * hit_rate(totals[0][0]));
    }
}

TEST(the_battle_has_500_tanks_that_never_overlap) {
    tanks_match *match = start((match_setup){1, "battle"});
    for (int32_t slot = 0; slot < 500; slot++) {
        assert_true(match->world.tanks[slot].health > 0);
    }
    scene_play(match, 900, 0);
    assert_true(match->world.now.enemies_destroyed > 0);
    tanks_game.destroy(match);
}

TEST(reloading_the_brain_keeps_each_tank_in_its_state) {
    for (int32_t ai = AI_SQUAD; ai <= AI_CLASSIC; ai++) {
        tanks_match *reloaded = start((match_setup){3, .enemy = ai});
        tanks_match *unbroken = start((match_setup){3, .enemy = ai});
        for (int round = 0; round < 10; round++) {
            scene_play(reloaded, 70, 0);
            scene_play(unbroken, 70, 0);
            assert_ok(tanks_game.reload(reloaded, NULL));
        }
        assert_int_equal(tanks_hash_world(&reloaded->world), tanks_hash_world(&unbroken->world));
        tanks_game.destroy(reloaded);
        tanks_game.destroy(unbroken);
    }
}

TEST(each_enemy_watches_only_the_file_that_it_runs) {
    static const char *const files[] = {"tanks/enemy.scxml", "tanks/enemy-tree.xml",
                                        "tanks/enemy.scxml", "none"};
    const game *tanks = game_find("tanks");
    for (int32_t enemy = AI_SQUAD; enemy <= AI_CLASSIC; enemy++) {
        void *match;
        assert_ok(match_create(tanks, &(match_setup){.enemy = enemy}, &match, NULL));
        const char *const *watched = tanks->brains(match);
        assert_int_equal(name_count(watched), enemy != AI_CLASSIC);
        assert_string_equal(watched ? watched[0] : "none", files[enemy]);
        tanks->destroy(match);
    }
}

TEST(the_autopilot_breaks_a_standoff_with_the_last_enemy) {
    static const uint64_t seeds[] = {4, 30, 196};
    for (int32_t i = 0; i < COUNT_OF(seeds); i++) {
        tanks_match *match = start((match_setup){seeds[i], "all", .difficulty = DIFFICULTY_EASY});
        assert_int_not_equal(match_play(&tanks_game, match, 0).outcome, OUTCOME_DRAW);
        tanks_game.destroy(match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_states_and_roles_occur_and_no_tank_sticks_or_flickers),
        cmocka_unit_test(learning_raises_the_hit_rate_and_recovers_from_a_change_of_habit),
        cmocka_unit_test(the_battle_has_500_tanks_that_never_overlap),
        cmocka_unit_test(reloading_the_brain_keeps_each_tank_in_its_state),
        cmocka_unit_test(each_enemy_watches_only_the_file_that_it_runs),
        cmocka_unit_test(the_autopilot_breaks_a_standoff_with_the_last_enemy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
