#include "tactics/battle_scene.h"

#include <math.h>

static const fw_commander_desc planner = {.kind = FW_COMMANDER_PLANNER};
static const fw_commander_desc greedy = {.kind = FW_COMMANDER_GREEDY};

/* Starts the scene, and plays it for a number of turns of either side or to its end. */
static void play(battle_scene *scene, fw_commander_desc first, fw_commander_desc second,
                 int32_t turns) {
    scene_start(scene);
    fw_commander *commanders[] = {scene_commander(scene, first), scene_commander(scene, second)};
    for (; turns > 0 && !scene->turn->ending; turns--) {
        scene_play_turn(scene, commanders[scene->turn->team]);
    }
    fw_commander_destroy(commanders[0]);
    fw_commander_destroy(commanders[1]);
}

TEST(every_kind_plays_only_legal_actions_to_the_end_of_any_battle) {
    for (uint64_t seed = 0; seed < 96; seed++) {
        battle_scene scene;
        scene_randomize(&scene, seed);
        scene.units[0].leader = seed % 5 == 0;
        scene.desc.objectives[1] = (fw_objective){seed % 7 == 0, scene.units[0].cell};
        play(&scene, (fw_commander_desc){.kind = (fw_commander_kind)(seed % 4), .budget = 40},
             (fw_commander_desc){.kind = (fw_commander_kind)(seed / 4 % 4), .budget = 1}, 9999);
        assert_int_not_equal(scene.turn->ending, FW_ENDING_NONE);
        scene_end(&scene);
    }
}

TEST(greedy_takes_the_strongest_that_it_can_kill_and_shuns_a_counter) {
    battle_scene scene;
    scene_draw(&scene, ".b./cAd/.e./");
    scene.units[1].hp = 2;
    scene.units[2].hp = 4;
    scene.units[3].hp = 5;
    play(&scene, greedy, greedy, 1);
    assert_int_equal(scene.now[2].hp, 0);
    scene_end(&scene);

    scene_draw(&scene, "b.A.c/");
    scene.units[2].min_range = 2;
    play(&scene, greedy, greedy, 1);
    assert_int_equal(scene.now[2].hp, 6);
    assert_int_equal(scene.now[0].hp, 10);
    scene_end(&scene);
}

TEST(a_unit_goes_round_ground_that_costs_more_than_its_move) {
    for (int32_t i = 0; i < 4; i++) {
        battle_scene scene;
        scene_draw(&scene, "A.3.c/B.3../..3../..3../..3../...../");
        scene.units[0].move = 2;
        scene.units[1].move = i < 2 ? 2 : 3;
        scene.units[2].attack = scene.units[2].move = 0;
        scene.units[2].hp = 60;
        scene.desc.round_limit = 30;
        play(&scene, i % 2 ? greedy : planner, greedy, 99);
        assert_int_equal(scene.turn->winner, 0);
        assert_true(scene.now[0].cell.x > 2 && scene.now[1].cell.x > 2);
        scene_end(&scene);
    }
}

TEST(greedy_advances_by_path_and_not_in_a_straight_line) {
    battle_scene scene;
    scene_draw(&scene, "A#b/.#./.#./.#./.../");
    play(&scene, greedy, greedy, 1);
    assert_int_equal(scene.now[0].cell.y, 3);
    scene_end(&scene);
}

/* The baseline's rule, from the public odds alone. */
static double plain_attack_score(const battle_scene *scene, const fw_action *attack) {
    enum { KILL_BONUS = 6 };
    fw_forecast odds;
    assert_ok(fw_battle_forecast(scene->battle, attack, &odds));
    double dealt = scene->now[attack->target].hp - odds.defender.mean_hp;
    double taken = scene->now[attack->unit].hp - odds.attacker.mean_hp;
    return dealt + KILL_BONUS * odds.defender.death - taken;
}

/* Of every attack from every place, or minus infinity. */
static double plain_best_attack(const battle_scene *scene, int32_t unit) {
    fw_cell places[SCENE_MAX_CELLS];
    fw_action actions[SCENE_MAX_UNITS + FW_UNIT_ITEMS];
    int32_t place_count, count;
    double best = -INFINITY;
    assert_ok(fw_battle_moves(scene->battle, unit, places, SCENE_MAX_CELLS, &place_count));
    for (int32_t place = 0; place < place_count; place++) {
        assert_ok(fw_battle_actions(scene->battle, unit, places[place], actions,
                                    SCENE_MAX_UNITS + FW_UNIT_ITEMS, &count));
        for (int32_t i = 0; i < count; i++) {
            best = actions[i].kind == FW_ACTION_ATTACK
                       ? fmax(best, plain_attack_score(scene, &actions[i]))
                       : best;
        }
    }
    return best;
}

TEST(greedy_always_makes_the_best_attack_that_there_is) {
    const double tie = 0.02; /* within this, cover decides */
    int32_t attacks = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        battle_scene scene;
        scene_randomize(&scene, seed);
        for (int32_t i = 0; i < scene.desc.unit_count; i++) {
            scene.units[i].stance = FW_STANCE_ACTIVE;
            scene.units[i].healing = 0;
        }
        scene_start(&scene);
        fw_commander *commander = scene_commander(&scene, greedy);
        for (fw_action action; fw_commander_think(commander, 0, &action) == FW_OK;) {
            double best = plain_best_attack(&scene, action.unit);
            assert_int_equal(action.kind == FW_ACTION_ATTACK, !isinf(best));
            if (action.kind == FW_ACTION_ATTACK) {
                assert_near(plain_attack_score(&scene, &action), best, tie);
                attacks++;
            }
            assert_ok(fw_battle_apply(scene.battle, &action, NULL));
        }
        fw_commander_destroy(commander);
        scene_end(&scene);
    }
    assert_true(attacks > 1000);
}

TEST(greedy_finds_the_best_attack_in_a_large_army_too) {
    enum { WIDTH = 70, HEIGHT = 24, UNITS = 200 };
    static fw_unit units[UNITS];
    for (int32_t i = 0; i < UNITS; i++) {
        int32_t at = i * 611 % (WIDTH * HEIGHT);
        units[i] = (fw_unit){
            {at % WIDTH, at / WIDTH}, i % 2,     .move = i % 5,          .attack = 5,
            .defence = i % 4,         .hit = 80, .max_range = 1 + i % 3, .priority = i % 11};
    }
    for (int32_t round = 0; round < 4; round++) {
        battle_scene scene = {0};
        fw_moves moves = round % 2 ? FW_MOVES_HEX_ODD_COLUMNS : FW_MOVES_8;
        assert_ok(fw_grid_create(&(fw_grid_desc){.width = WIDTH, .height = HEIGHT, .moves = moves},
                                 &scene.grid));
        scene.desc =
            (fw_battle_desc){scene.grid, units, UNITS, .by_priority = round / 2, .round_limit = 3};
        assert_ok(fw_battle_create(&scene.desc, &scene.battle, NULL));
        scene.now = fw_battle_units(scene.battle, NULL);
        fw_commander *commander = scene_commander(&scene, greedy);
        for (fw_action action; fw_commander_think(commander, 0, &action) == FW_OK;) {
            double best = plain_best_attack(&scene, action.unit);
            assert_int_equal(action.kind == FW_ACTION_ATTACK, isfinite(best));
            assert_true(!isfinite(best) || plain_attack_score(&scene, &action) > best - 1e-3);
            assert_ok(fw_battle_apply(scene.battle, &action, NULL));
        }
        fw_commander_destroy(commander);
        scene_end(&scene);
    }
}

TEST(the_measured_rate_of_fuzzy_choices_matches_the_setting) {
    const float settings[] = {0, 0.05f, 0.4f}, rates[] = {0.15f, 0.05f, 0.4f};
    for (int32_t i = 0; i < 3; i++) {
        int32_t strays = 0, choices = 0;
        for (uint64_t seed = 0; choices < 6000; seed++) {
            battle_scene scene;
            scene_draw(&scene, "A.....2...e/B..2......f/C.....3...g/D.........h/");
            scene_start(&scene);
            fw_commander *plain = scene_commander(&scene, greedy);
            fw_commander *fuzzy = scene_commander(
                &scene, (fw_commander_desc){
                            .kind = FW_COMMANDER_FUZZY, .chooser = {settings[i]}, .seed = seed});
            fw_action best, taken;
            for (; fw_commander_think(fuzzy, 0, &taken) == FW_OK; choices++) {
                assert_ok(fw_commander_think(plain, 0, &best));
                strays += memcmp(&best, &taken, sizeof best) != 0;
                assert_ok(fw_battle_apply(scene.battle, &taken, NULL));
            }
            fw_commander_destroy(plain);
            fw_commander_destroy(fuzzy);
            scene_end(&scene);
        }
        assert_near((double)strays / choices, rates[i], 0.018);
    }
}

TEST(sleeping_units_hold_patrol_or_wander) {
    battle_scene scene;
    scene_draw(&scene, "A.......#.d/B.......###/....C...###/");
    scene.units[0].stance = FW_STANCE_REACTIVE;
    scene.units[1].stance = FW_STANCE_PATROL;
    scene.units[1].waypoint = (fw_cell){3, 1};
    scene.units[2].stance = FW_STANCE_WANDER;
    scene.units[2].cell.x = 7;
    scene_start(&scene);
    fw_commander *commander = scene_commander(&scene, planner);
    int32_t strolled = 0;
    for (int32_t round = 0; round < 4; round++) {
        fw_cell before = scene.now[2].cell;
        scene_play_turn(&scene, commander);
        scene_play_turn(&scene, commander);
        assert_int_equal(scene.now[0].cell.x, 0);
        assert_int_equal(scene.now[1].cell.x, round % 2 ? 0 : 3);
        assert_in_range(fw_grid_distance(scene.grid, before, scene.now[2].cell), 0, 2);
        strolled += fw_grid_distance(scene.grid, before, scene.now[2].cell);
    }
    assert_true(strolled > 0);
    fw_commander_destroy(commander);
    scene_end(&scene);
}

TEST(the_planner_orders_its_units_so_that_all_can_strike_one_target) {
    /* A must leave the near side of d to B, which can reach no other. */
    const char *rows = "....A..e/"
                       "B..d..../"
                       "###.####/"
                       "###C####/";
    battle_scene scene;
    for (int32_t plans = 0; plans < 2; plans++) {
        scene_draw(&scene, rows);
        scene.units[4].attack = 1;
        play(&scene, plans ? planner : greedy, greedy, 1);
        assert_int_equal(scene.now[3].hp == 0, plans);
        scene_end(&scene);
    }
}

TEST(the_planner_holds_a_chokepoint_against_greater_numbers) {
    const char *rows = "....#......c./"
                       "...A#.....d../"
                       ".B........e../"
                       "....#......f./"
                       "....#......g./";
    for (int32_t plans = 0; plans < 2; plans++) {
        battle_scene scene;
        scene_draw(&scene, rows);
        scene.units[0].max_hp = 16;

        scene.units[1].healing = 5;
        scene.units[1].attack = 0;
        scene.units[1].leader = true;
        scene.desc.objectives[0].hold_rounds = 8;
        play(&scene, plans ? planner : greedy, greedy, 99);
        assert_int_equal(scene.turn->winner, plans ? 0 : 1);
        scene_end(&scene);
    }
}

TEST(trap_the_planner_does_not_throw_its_leader_away_for_a_kill) {
    for (int32_t plans = 0; plans < 2; plans++) {
        battle_scene scene;
        scene_draw(&scene, "........c./"
                           "....A..b.d/"
                           "........e./");
        scene.units[0].leader = true;
        scene.units[1].hp = 1;
        play(&scene, plans ? planner : greedy, greedy, 2);
        assert_int_equal(scene.now[0].hp > 0, plans);
        scene_end(&scene);
    }
}

TEST(trap_the_planner_advances_on_a_foe_that_waits_and_on_another_planner) {
    for (int32_t waits = 0; waits < 2; waits++) {
        battle_scene scene;
        scene_draw(&scene, "A...................d/B........2..........e/C...................f/");
        for (int32_t i = 3; waits && i < 6; i++) {
            scene.units[i].stance = FW_STANCE_REACTIVE;
        }
        play(&scene, (fw_commander_desc){.budget = 300}, (fw_commander_desc){.budget = 300},
             2 * 50);
        assert_int_equal(scene.turn->ending, FW_ENDING_ROUT);
        scene_end(&scene);
    }
}

TEST(two_planners_that_face_each_other_come_to_blows_by_the_third_round) {
    battle_scene scene;
    scene_draw(&scene, "A.........d/B.........e/C.........f/");
    play(&scene, planner, planner, 2 * 3);
    int32_t hp = 0;
    for (int32_t i = 0; i < scene.desc.unit_count; i++) {
        hp += scene.now[i].hp;
    }
    assert_true(hp < 10 * scene.desc.unit_count);
    scene_end(&scene);
}

TEST(the_alarm_wakes_those_whom_nobody_provokes) {
    for (int32_t rounds = 2; rounds <= 3; rounds++) {
        battle_scene scene;
        scene_draw(&scene, "A...........b/");
        scene.units[0].stance = scene.units[1].stance = FW_STANCE_REACTIVE;
        scene.desc.alarm_round = 3;
        play(&scene, greedy, greedy, 2 * rounds);
        assert_int_equal(scene.now[1].cell.x, rounds == 3 ? 9 : 12);
        scene_end(&scene);
    }
}

TEST(the_planner_makes_for_the_place_to_seize_and_guards_its_own) {
    battle_scene scene;
    scene_draw(&scene, "..........A.....b/");
    scene.units[1].move = 1;
    scene.desc.objectives[0] = (fw_objective){true, {0, 0}};
    play(&scene, planner, greedy, 7);
    assert_int_equal(scene.turn->ending, FW_ENDING_SEIZE);
    scene_end(&scene);

    scene_draw(&scene, "...A......../............/...........b/");
    scene.units[0].attack = 0;
    scene.units[0].defence = 3;
    scene.desc.objectives[0].hold_rounds = 8;
    scene.desc.objectives[1] = (fw_objective){true, {0, 2}};
    play(&scene, planner, planner, 99);
    assert_int_equal(scene.turn->ending, FW_ENDING_HOLD);
    scene_end(&scene);
}

static float prize_kind_one(void *user, const fw_unit *unit, int32_t hp) {
    return (float)hp * (unit->kind == 1 ? *(const float *)user : 1);
}

TEST(a_game_s_own_scoring_changes_the_target) {
    for (int32_t prized = 1; prized < 3; prized++) {
        battle_scene scene;
        scene_draw(&scene, "b.A.c/");
        scene.units[prized].kind = 1;
        scene.units[1].attack = scene.units[2].attack = 0;
        play(&scene, (fw_commander_desc){.worth = prize_kind_one, .user = &(float){50}}, greedy, 1);
        assert_int_equal(scene.now[prized].hp, 6);
        scene_end(&scene);
    }
}

static void check_explanation(const fw_commander *commander, const fw_action *chosen) {
    fw_candidate options[FW_MAX_CANDIDATES];
    fw_action plan[FW_MAX_PLAN];
    int32_t count = fw_commander_explain(commander, chosen->unit, options);
    assert_true(fw_commander_plan(commander, plan) > 0);
    assert_memory_equal(plan, chosen, sizeof *chosen);
    assert_true(count > 0);
    assert_memory_equal(&options[0].action, chosen, sizeof *chosen);
    for (int32_t i = 1; i < count; i++) {
        assert_true(options[i].score <= options[i - 1].score);
    }
}

/* Thinks in slices, with each slice done by a commander that knows only the last one's snapshot. */
static fw_action think_in_relay(fw_commander *relay[2], fw_stream *stream) {
    fw_action action;
    for (fw_status status = FW_PENDING; status == FW_PENDING;) {
        status = fw_commander_think(relay[0], 150, &action);
        assert_true(status >= 0);
        fw_stream_clear(stream);
        assert_ok(fw_commander_snapshot(relay[0], stream));
        assert_ok(fw_commander_restore(relay[1], stream));
        fw_commander *rested = relay[1];
        relay[1] = relay[0];
        relay[0] = rested;
    }
    return action;
}

TEST(slices_and_snapshots_change_no_choice_and_the_choice_heads_its_explanation) {
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    for (uint64_t seed = 1; seed < 8; seed++) {
        battle_scene scene;
        scene_randomize(&scene, seed);
        scene_start(&scene);
        fw_commander_desc desc = {.budget = 200};
        fw_commander *whole = scene_commander(&scene, desc);
        fw_commander *relay[] = {scene_commander(&scene, desc), scene_commander(&scene, desc)};
        fw_action action;
        for (int32_t i = 0; i < 50 && fw_commander_think(whole, 0, &action) == FW_OK; i++) {
            fw_action sliced = think_in_relay(relay, stream);
            assert_memory_equal(&sliced, &action, sizeof action);
            if (scene.now[action.unit].stance == FW_STANCE_ACTIVE) {
                check_explanation(whole, &action);
            }
            assert_ok(fw_battle_apply(scene.battle, &action, NULL));
        }
        fw_commander_destroy(whole);
        fw_commander_destroy(relay[0]);
        fw_commander_destroy(relay[1]);
        scene_end(&scene);
    }
    fw_stream_destroy(stream);
}

static int32_t slices_to_decide(fw_commander *commander, fw_action *action) {
    int32_t slices = 1;
    while (fw_commander_think(commander, 64, action) == FW_PENDING) {
        slices++;
    }
    return slices;
}

TEST(the_way_to_a_far_enemy_is_found_in_slices_and_a_rollback_takes_as_many) {
    battle_scene scene;
    fw_stream *stream;
    fw_action first, again;
    scene_draw(&scene, "Ab/");
    fw_grid_destroy(scene.grid);
    assert_ok(fw_grid_create(&(fw_grid_desc){.width = 300, .height = 300}, &scene.grid));
    scene.desc.grid = scene.grid;
    scene.units[1].cell = (fw_cell){299, 299};
    scene_start(&scene);
    fw_commander *commander = scene_commander(&scene, greedy);
    assert_status(fw_commander_think(commander, 320, &first), FW_PENDING);
    assert_ok(fw_stream_create(NULL, &stream));
    assert_ok(fw_commander_snapshot(commander, stream));
    int32_t slices = slices_to_decide(commander, &first);
    assert_true(slices > 10);
    assert_ok(fw_commander_restore(commander, stream));
    assert_int_equal(slices_to_decide(commander, &again), slices);
    assert_memory_equal(&first, &again, sizeof first);
    fw_stream_destroy(stream);
    fw_commander_destroy(commander);
    scene_end(&scene);
}

TEST(no_kind_sees_future_rolls) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        fw_action plans[2][FW_MAX_PLAN] = {{{0}}};
        for (uint64_t dice = 0; dice < 2; dice++) {
            battle_scene scene;
            scene_randomize(&scene, seed);
            scene.desc.seed = dice;
            for (int32_t i = 0; i < scene.desc.unit_count; i++) {
                scene.units[i].stance = FW_STANCE_ACTIVE;
            }
            scene_start(&scene);
            fw_commander *commander = scene_commander(
                &scene, (fw_commander_desc){.kind = (fw_commander_kind)(seed % 4), .budget = 200});
            assert_ok(fw_commander_think(commander, 0, plans[dice]));
            fw_commander_plan(commander, plans[dice]);
            fw_commander_destroy(commander);
            scene_end(&scene);
        }
        assert_memory_equal(plans[0], plans[1], sizeof plans[0]);
    }
}

TEST(a_committed_battle_and_its_commander_never_allocate) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        allocation_count count = {0};
        battle_scene scene;
        scene_randomize(&scene, seed);
        scene.desc.allocator = counting_allocator(&count);
        scene_start(&scene);
        fw_commander *commander = scene_commander(
            &scene, (fw_commander_desc){.budget = 40, .allocator = scene.desc.allocator});
        int64_t calls = count.calls;
        for (fw_action action; fw_commander_think(commander, 0, &action) == FW_OK;) {
            assert_ok(fw_battle_apply(scene.battle, &action, NULL));
            fw_battle_commit(scene.battle);
        }
        assert_int_equal(count.calls, calls);
        fw_commander_destroy(commander);
        scene_end(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_plays_only_legal_actions_to_the_end_of_any_battle),
        cmocka_unit_test(greedy_takes_the_strongest_that_it_can_kill_and_shuns_a_counter),
        cmocka_unit_test(a_unit_goes_round_ground_that_costs_more_than_its_move),
        cmocka_unit_test(greedy_advances_by_path_and_not_in_a_straight_line),
        cmocka_unit_test(greedy_always_makes_the_best_attack_that_there_is),
        cmocka_unit_test(greedy_finds_the_best_attack_in_a_large_army_too),
        cmocka_unit_test(the_measured_rate_of_fuzzy_choices_matches_the_setting),
        cmocka_unit_test(sleeping_units_hold_patrol_or_wander),
        cmocka_unit_test(the_planner_orders_its_units_so_that_all_can_strike_one_target),
        cmocka_unit_test(the_planner_holds_a_chokepoint_against_greater_numbers),
        cmocka_unit_test(trap_the_planner_does_not_throw_its_leader_away_for_a_kill),
        cmocka_unit_test(trap_the_planner_advances_on_a_foe_that_waits_and_on_another_planner),
        cmocka_unit_test(two_planners_that_face_each_other_come_to_blows_by_the_third_round),
        cmocka_unit_test(the_alarm_wakes_those_whom_nobody_provokes),
        cmocka_unit_test(the_planner_makes_for_the_place_to_seize_and_guards_its_own),
        cmocka_unit_test(a_game_s_own_scoring_changes_the_target),
        cmocka_unit_test(
            slices_and_snapshots_change_no_choice_and_the_choice_heads_its_explanation),
        cmocka_unit_test(the_way_to_a_far_enemy_is_found_in_slices_and_a_rollback_takes_as_many),
        cmocka_unit_test(no_kind_sees_future_rolls),
        cmocka_unit_test(a_committed_battle_and_its_commander_never_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
