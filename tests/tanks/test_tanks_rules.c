#include "tanks/tank_scene.h"

/* Frozen enemies make steady targets. */
static tanks_match *still_scene(fw_cell player) {
    tanks_match *scene = scene_create(AI_SOLO, player);
    scene->world.now.frozen = INT32_MAX;
    return scene;
}

TEST(each_ground_stops_tanks_shots_and_sight_as_it_should) {
    static const struct {
        ground kind;
        bool tanks, shots, sight; /* whether they pass */
    } cases[] = {
        {GROUND_BRICK, false, false, false}, {GROUND_STEEL, false, false, false},
        {GROUND_RIVER, false, true, true},   {GROUND_GRASS, true, true, true},
        {GROUND_MUD, true, true, true},      {GROUND_ICE, true, true, true},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        tanks_match *scene = still_scene((fw_cell){4, 12});
        const tank *enemy = scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){4, 0});
        scene_fill(scene, (fw_cell){0, 8}, STAGE_SIDE, 2, cases[i].kind);
        scene_play(scene, 1, BUTTON_A);
        scene_play(scene, 150, BUTTON_UP);
        assert_int_equal(scene->world.tanks[PLAYER].stand.y < 8, cases[i].tanks);
        assert_int_equal(enemy->health < 3, cases[i].shots);
        assert_int_equal(scene->minds.each[ENEMY].senses.sees_foe, cases[i].sight);
        assert_int_equal(tanks_ground_at(scene->world.stage.grid, (fw_cell){5, 9}),
                         cases[i].kind == GROUND_BRICK ? GROUND_EMPTY : cases[i].kind);
        tanks_game.destroy(scene);
    }
}

static int32_t cells_driven_on(ground kind) {
    tanks_match *scene = still_scene((fw_cell){4, 20});
    scene_fill(scene, (fw_cell){0, 0}, STAGE_SIDE, 22, kind);
    scene_play(scene, 60, BUTTON_UP);
    scene_play(scene, 60, 0);
    int32_t cells = 20 - scene->world.tanks[PLAYER].stand.y;
    tanks_game.destroy(scene);
    return cells;
}

TEST(mud_is_slow_and_ice_slides) {
    assert_int_equal(cells_driven_on(GROUND_EMPTY), 6);
    assert_int_equal(cells_driven_on(GROUND_MUD), 3);
    assert_int_equal(cells_driven_on(GROUND_ICE), 7);
}

TEST(grass_hides_a_tank_until_it_fires) {
    tanks_match *scene = still_scene((fw_cell){4, 12});
    scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){12, 12});
    scene_fill(scene, (fw_cell){4, 12}, TILE, TILE, GROUND_GRASS);
    scene_play(scene, 2, 0);
    assert_false(scene->minds.each[ENEMY].senses.sees_foe);
    scene_play(scene, 2, BUTTON_A);
    assert_true(scene->minds.each[ENEMY].senses.sees_foe);
    tanks_game.destroy(scene);
}

TEST(the_edge_is_steel_and_a_tank_stops_at_another) {
    tanks_match *scene = still_scene((fw_cell){0, 8});
    scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){1, 2});
    scene_play(scene, 40, BUTTON_LEFT | BUTTON_A);
    assert_int_equal(scene->world.now.shot_count, 0);
    scene_play(scene, 100, BUTTON_UP);
    assert_true(same_cell(scene->world.tanks[PLAYER].stand, (fw_cell){0, 4}));
    tanks_game.destroy(scene);
}

TEST(each_kind_takes_its_hits_and_gives_its_score) {
    for (int32_t kind = 0; kind < ENEMY_KINDS; kind++) {
        tanks_match *scene = still_scene((fw_cell){4, 8});
        const tank *enemy = scene_put(scene, ENEMY, (tank_kind)kind, (fw_cell){5, 2});
        int32_t shots = 0;
        for (; enemy->health > 0; shots++) {
            scene_play(scene, 1, BUTTON_A);
            scene_play(scene, 30, 0);
        }
        assert_int_equal(shots, tank_models[kind].health);
        assert_int_equal(scene->world.now.score, 100 * (kind + 1));
        tanks_game.destroy(scene);
    }
}

static tanks_match *collect(bonus_kind kind) {
    tanks_match *scene = scene_create(AI_SOLO, (fw_cell){4, 12});
    scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){4, 2});
    scene->world.now.bonus = (bonus){kind, {5, 11}, BONUS_TICKS};
    scene_play(scene, 1, 0);
    return scene;
}

TEST(the_six_power_ups_work) {
    tanks_match *scenes[BONUS_KINDS];
    for (int32_t kind = 0; kind < BONUS_KINDS; kind++) {
        scenes[kind] = collect((bonus_kind)kind);
        scene_play(scenes[kind], 150, 0);
    }
    assert_int_equal(scenes[BONUS_SHIELD]->world.tanks[PLAYER].health, 3);
    assert_true(scenes[BONUS_SHIELD]->world.now.enemy_hits > 0);
    assert_true(scenes[BONUS_FREEZE]->world.now.enemy_shots <= 1);
    assert_int_equal(scenes[BONUS_BOMB]->world.now.enemies_destroyed, 1);
    assert_int_equal(scenes[BONUS_LIFE]->world.now.lives, FIRST_LIVES + 1);
    assert_true(tanks_shot_speed(&scenes[BONUS_UPGRADE]->world, PLAYER) >
                tank_models[KIND_PLAYER].shot_speed);
    tanks_match *fortified = scenes[BONUS_FORTIFY];
    assert_int_equal(tanks_ground_at(fortified->world.stage.grid, (fw_cell){12, 23}), GROUND_STEEL);
    tanks_destroy_tank(&fortified->world, ENEMY);
    scene_play(fortified, FORTIFY_TICKS, 0);
    assert_int_equal(tanks_ground_at(fortified->world.stage.grid, (fw_cell){12, 23}), GROUND_BRICK);
    for (int32_t kind = 0; kind < BONUS_KINDS; kind++) {
        tanks_game.destroy(scenes[kind]);
    }
}

TEST(two_people_drive_their_own_tanks) {
    void *handle;
    assert_ok(match_create(&tanks_game, &(match_setup){.two_players = true}, &handle, NULL));
    const tanks_match *match = handle;
    assert_non_null(match);
    for (int i = 0; i < ARRIVAL_TICKS + 20; i++) {
        tanks_game.tick(handle, &(game_input){true, {{.held = BUTTON_LEFT}, {.held = BUTTON_UP}}});
    }
    assert_int_equal(match->world.tanks[0].facing, HEADING_LEFT);
    assert_true(same_cell(match->world.tanks[1].stand, (fw_cell){16, 22}));
    tanks_game.destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ground_stops_tanks_shots_and_sight_as_it_should),
        cmocka_unit_test(mud_is_slow_and_ice_slides),
        cmocka_unit_test(grass_hides_a_tank_until_it_fires),
        cmocka_unit_test(the_edge_is_steel_and_a_tank_stops_at_another),
        cmocka_unit_test(each_kind_takes_its_hits_and_gives_its_score),
        cmocka_unit_test(the_six_power_ups_work),
        cmocka_unit_test(two_people_drive_their_own_tanks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
