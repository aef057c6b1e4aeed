/* Turns, endings, undo and stored battles. */
#include "tactics/battle_scene.h"

static void end_turn(battle_scene *scene) {
    scene_act(scene, FW_ACTION_END_TURN, 0, 0, 0, 0);
}

static fw_action any_legal_action(battle_scene *scene, fw_random *random) {
    int32_t unit, count;
    do {
        unit = fw_random_between(random, 0, scene->desc.unit_count - 1);
    } while (!fw_battle_is_ready(scene->battle, unit));
    fw_cell cells[SCENE_MAX_CELLS];
    fw_action actions[SCENE_MAX_UNITS];
    assert_ok(fw_battle_moves(scene->battle, unit, cells, SCENE_MAX_CELLS, &count));
    fw_cell to = cells[fw_random_between(random, 0, count - 1)];
    assert_ok(fw_battle_actions(scene->battle, unit, to, actions, SCENE_MAX_UNITS, &count));
    fw_action action = actions[fw_random_between(random, 0, count - 1)];
    action.kind = fw_random_chance(random, 0.05f) ? FW_ACTION_END_TURN : action.kind;
    return action;
}

TEST(trap_undo_restores_everything_and_never_rerolls_the_dice) {
    enum { MOST = 600 };
    for (uint64_t seed = 0; seed < 40; seed++) {
        battle_scene scene;
        scene_randomize(&scene, seed);
        scene_start(&scene);
        fw_random random = fw_random_seed(seed);
        fw_action actions[MOST];
        uint64_t hashes[MOST + 1] = {fw_battle_hash(scene.battle)};
        int32_t count = 0;
        for (; count < MOST && !scene.turn->ending; count++) {
            actions[count] = any_legal_action(&scene, &random);
            assert_ok(fw_battle_apply(scene.battle, &actions[count], NULL));
            hashes[count + 1] = fw_battle_hash(scene.battle);
            assert_int_not_equal(hashes[count + 1], hashes[count]);
        }
        for (int32_t i = count - 1; i >= 0; i--) {
            assert_ok(fw_battle_undo(scene.battle));
            assert_int_equal(fw_battle_hash(scene.battle), hashes[i]);
        }
        assert_status(fw_battle_undo(scene.battle), FW_STALE);
        for (int32_t i = 0; i < count; i++) {
            assert_ok(fw_battle_apply(scene.battle, &actions[i], NULL));
        }
        assert_int_equal(fw_battle_hash(scene.battle), hashes[count]);
        scene_end(&scene);
    }
}

TEST(damage_counts_defence_cover_and_the_aura_and_range_decides_the_counter) {
    battle_scene scene;
    scene_draw(&scene, "BA.c/"
                       "...2/");
    scene.units[1].aura = scene.units[1].aura_range = 2;
    scene.units[0].max_range = 2;
    scene.units[2].cell.y = 1;
    scene.units[2].defence = 1;
    scene_start(&scene);
    fw_forecast near_hero, beside_foe;
    assert_ok(
        fw_battle_forecast(scene.battle, &(fw_action){FW_ACTION_ATTACK, 0, {2, 0}, 2}, &near_hero));
    assert_ok(fw_battle_forecast(scene.battle, &(fw_action){FW_ACTION_ATTACK, 0, {3, 0}, 2},
                                 &beside_foe));
    assert_int_equal(near_hero.attacker.strike.damage, 4 + 2 - 1 - 1);
    assert_int_equal(near_hero.defender.strike.blows, 0);
    assert_int_equal(beside_foe.attacker.strike.damage, 4 - 1 - 1);
    assert_near(beside_foe.attacker.mean_hp, 6, 0);
    scene_end(&scene);
}

TEST(healing_and_items_stop_at_full_health) {
    battle_scene scene;
    scene_draw(&scene, "AB......c/");
    scene.units[0].healing = 4;
    scene.units[1].hp = 3;
    scene.units[1].items[2] = 1;
    scene_start(&scene);
    scene_act(&scene, FW_ACTION_HEAL, 0, 2, 0, 1);
    assert_int_equal(scene.now[1].hp, 7);
    fw_action_result result;
    assert_ok(fw_battle_apply(scene.battle, &(fw_action){FW_ACTION_ITEM, 1, {0, 0}, 2}, &result));
    assert_int_equal(result.healed, 3);
    assert_int_equal(scene.now[1].items[2], 0);
    assert_int_equal(scene.turn->team, 1);
    scene_end(&scene);
}

TEST(illegal_actions_change_nothing) {
    battle_scene scene;
    scene_draw(&scene, "AB.c./");
    scene_start(&scene);
    const fw_action refused[] = {
        {FW_ACTION_WAIT, 0, {1, 0}},      {FW_ACTION_WAIT, 1, {4, 0}},
        {FW_ACTION_WAIT, 2, {4, 0}},      {FW_ACTION_WAIT, 9, {0, 0}},
        {FW_ACTION_WAIT, 0, {-1, 0}},     {FW_ACTION_ATTACK, 0, {0, 0}, 1},
        {FW_ACTION_ATTACK, 0, {0, 0}, 2}, {FW_ACTION_ATTACK, 0, {2, 0}, -1},
        {FW_ACTION_HEAL, 0, {0, 0}, 1},   {FW_ACTION_ITEM, 0, {0, 0}, 0},
        {FW_ACTION_ITEM, 0, {0, 0}, 3},   {(fw_action_kind)7, 0, {0, 0}},
    };
    uint64_t hash = fw_battle_hash(scene.battle);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_status(fw_battle_apply(scene.battle, &refused[i], NULL), FW_BAD_ARGUMENT);
    }
    assert_status(fw_battle_apply(NULL, refused, NULL), FW_BAD_ARGUMENT);
    assert_int_equal(fw_battle_hash(scene.battle), hash);
    scene_end(&scene);
}

TEST(trap_a_death_does_not_skip_the_next_unit_in_the_order_of_priority) {
    battle_scene scene;
    scene_draw(&scene, "Ab.c.D/");
    scene.desc.by_priority = true;
    scene.units[0].priority = 9;
    scene.units[1].priority = 8;
    scene.units[2].priority = 7;
    scene.units[1].hp = 1;
    scene_start(&scene);
    assert_false(fw_battle_is_ready(scene.battle, 3));
    scene_act(&scene, FW_ACTION_ATTACK, 0, 0, 0, 1);
    const int32_t order[] = {2, 3, 0, 2};
    for (int32_t i = 0; i < 4; i++) {
        assert_int_equal(scene.turn->unit, order[i]);
        assert_int_equal(scene.turn->round, 1 + i / 2);
        end_turn(&scene);
    }
    scene_end(&scene);
}

TEST(each_kind_of_ending_names_its_winner) {
    for (fw_ending ending = FW_ENDING_ROUT; ending <= FW_ENDING_DRAW; ending++) {
        battle_scene scene;
        scene_draw(&scene, ending == FW_ENDING_ROUT ? "A.b../" : "A.b.c/");
        scene.units[1].hp = 1;
        scene.units[1].leader = ending == FW_ENDING_LEADER;
        scene.desc.objectives[0] =
            (fw_objective){ending == FW_ENDING_SEIZE, {1, 0}, ending == FW_ENDING_HOLD ? 2 : 0};
        scene.desc.round_limit = 3;
        scene_start(&scene);
        scene_act(&scene, FW_ACTION_ATTACK, 0, 1, 0, 1);
        while (!scene.turn->ending) {
            end_turn(&scene);
        }
        assert_int_equal(scene.turn->ending, ending);
        assert_int_equal(scene.turn->winner, ending == FW_ENDING_DRAW ? FW_NOBODY : 0);
        assert_int_equal(scene.turn->round, ending < FW_ENDING_HOLD    ? 1
                                            : ending == FW_ENDING_HOLD ? 2
                                                                       : 3);
        assert_false(fw_battle_is_ready(scene.battle, 0));
        scene_end(&scene);
    }
}

TEST(a_group_wakes_together_when_one_of_it_can_reach_an_enemy) {
    battle_scene scene;
    scene_draw(&scene, "A.....b.....c..d/");
    for (int32_t i = 1; i < 4; i++) {
        scene.units[i].stance = FW_STANCE_REACTIVE;
        scene.units[i].group = i < 3 ? 1 : 2;
    }
    scene_start(&scene);
    scene_act(&scene, FW_ACTION_WAIT, 0, 1, 0, 0);
    assert_int_equal(scene.now[1].stance, FW_STANCE_REACTIVE);
    end_turn(&scene);
    scene_act(&scene, FW_ACTION_WAIT, 0, 2, 0, 0);
    assert_int_equal(scene.now[1].stance, FW_STANCE_ACTIVE);
    assert_int_equal(scene.now[2].stance, FW_STANCE_ACTIVE);
    assert_int_equal(scene.now[3].stance, FW_STANCE_REACTIVE);
    scene_end(&scene);
}

TEST(bad_battles_are_refused_with_the_unit_named) {
    battle_scene scene;
    scene_draw(&scene, "A#b/");
    const fw_unit bad[] = {{.cell = {1, 0}, .team = 1},
                           {.team = 1},
                           {.cell = {2, 0}, .team = 2},
                           {.cell = {2, 0}, .team = 1, .min_range = 3, .max_range = 2},
                           {.cell = {2, 0}, .team = 1, .items = {3}},
                           {.cell = {2, 0}, .team = 1, .movement = 5}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        fw_error error;
        scene.units[1] = bad[i];
        assert_status(fw_battle_create(&scene.desc, &scene.battle, &error), FW_BAD_ARGUMENT);
        assert_contains(error.message, "unit 1 ");
        assert_null(scene.battle);
    }
    scene_end(&scene);
}

TEST(a_snapshot_and_a_save_both_bring_back_the_position) {
    battle_scene scene, other;
    scene_randomize(&scene, 3);
    scene_randomize(&other, 4);
    scene_start(&scene);
    scene_start(&other);
    fw_random random = fw_random_seed(1);
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    uint64_t hash = 0;
    for (int32_t i = 0; i < 40 && !scene.turn->ending; i++) {
        fw_action action = any_legal_action(&scene, &random);
        assert_ok(fw_battle_apply(scene.battle, &action, NULL));
        if (i == 20) {
            hash = fw_battle_hash(scene.battle);
            assert_ok(fw_battle_snapshot(scene.battle, stream));
            assert_ok(fw_battle_save(scene.battle, stream));
        }
    }
    assert_status(fw_battle_restore(other.battle, stream), FW_BAD_DATA);
    fw_stream_rewind(stream);
    fw_battle *loaded;
    assert_ok(fw_battle_restore(scene.battle, stream));
    assert_ok(fw_battle_load(&scene.desc, stream, &loaded, NULL));
    assert_int_equal(fw_battle_hash(scene.battle), hash);
    assert_int_equal(fw_battle_hash(loaded), hash);
    fw_battle_destroy(loaded);
    fw_stream_destroy(stream);
    scene_end(&scene);
    scene_end(&other);
}

/* After any failure the battle must be as it was. */
static fw_status play_a_little(fw_battle *battle, fw_commander *commander) {
    fw_status status = FW_OK;
    for (int32_t i = 0; i < 24 && status == FW_OK; i++) {
        uint64_t hash = fw_battle_hash(battle);
        fw_action action;
        status = fw_commander_think(commander, 0, &action);
        status = status == FW_OK ? fw_battle_apply(battle, &action, NULL) : status;
        if (status != FW_OK) {
            assert_int_equal(fw_battle_hash(battle), hash);
            assert_ok(fw_commander_think(commander, 0, &action));
            assert_ok(fw_battle_apply(battle, &action, NULL));
        }
    }
    return status;
}

static fw_status make_play_and_load(fw_allocator allocator) {
    battle_scene scene;
    scene_randomize(&scene, 7);
    scene.desc.allocator = allocator;
    fw_commander *commander = NULL;
    fw_battle *loaded = NULL;
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    fw_status status = fw_battle_create(&scene.desc, &scene.battle, NULL);
    if (status == FW_OK) {
        status = fw_commander_create(
            &(fw_commander_desc){scene.battle, .budget = 20, .allocator = allocator}, &commander);
    }
    status = status == FW_OK ? play_a_little(scene.battle, commander) : status;
    status = status == FW_OK ? fw_battle_save(scene.battle, stream) : status;
    status = status == FW_OK ? fw_battle_load(&scene.desc, stream, &loaded, NULL) : status;
    fw_battle_destroy(loaded);
    fw_commander_destroy(commander);
    fw_stream_destroy(stream);
    scene_end(&scene);
    return status;
}

TEST(running_out_of_memory_leaks_nothing_and_harms_nothing) {
    fail_each_allocation(make_play_and_load);
}

TEST(too_many_units_covers_or_items_are_over_the_limit) {
    static const fw_unit units[FW_MAX_UNITS + 1];
    fw_grid *grid;
    fw_battle *battle;
    assert_ok(fw_grid_create(&(fw_grid_desc){4, 4}, &grid));
    const fw_battle_desc descs[] = {{grid, units, FW_MAX_UNITS + 1},
                                    {grid, units, 2, .cover_count = 257},
                                    {grid, units, 2, .item_count = FW_MAX_STAT + 1}};
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        assert_status(fw_battle_create(&descs[i], &battle, NULL), FW_OVER_LIMIT);
    }
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trap_undo_restores_everything_and_never_rerolls_the_dice),
        cmocka_unit_test(damage_counts_defence_cover_and_the_aura_and_range_decides_the_counter),
        cmocka_unit_test(healing_and_items_stop_at_full_health),
        cmocka_unit_test(illegal_actions_change_nothing),
        cmocka_unit_test(trap_a_death_does_not_skip_the_next_unit_in_the_order_of_priority),
        cmocka_unit_test(each_kind_of_ending_names_its_winner),
        cmocka_unit_test(a_group_wakes_together_when_one_of_it_can_reach_an_enemy),
        cmocka_unit_test(bad_battles_are_refused_with_the_unit_named),
        cmocka_unit_test(a_snapshot_and_a_save_both_bring_back_the_position),
        cmocka_unit_test(running_out_of_memory_leaks_nothing_and_harms_nothing),
        cmocka_unit_test(too_many_units_covers_or_items_are_over_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
