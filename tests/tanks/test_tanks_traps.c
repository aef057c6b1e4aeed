/* Mistakes that simple versions of this enemy make. */
#include "tanks/tank_scene.h"

static const enemy_ai thinking_enemies[] = {AI_SOLO, AI_SQUAD, AI_TREE};

#define FOR_EACH_AI(ai)                                                                            \
    for (const enemy_ai *(ai) = thinking_enemies; (ai) < thinking_enemies + 3; (ai)++)

static tanks_match *scene_with_player_sealed_off(enemy_ai ai) {
    tanks_match *scene = scene_create(ai, (fw_cell){0, 24});
    scene_fill(scene, (fw_cell){0, 22}, 4, 2, GROUND_STEEL);
    scene_fill(scene, (fw_cell){2, 24}, 2, 2, GROUND_STEEL);
    return scene;
}

static tanks_match *scene_with_safe_player(enemy_ai ai, fw_cell player) {
    tanks_match *scene = scene_create(ai, player);
    scene->world.tanks[PLAYER].shielded = INT32_MAX;
    scene->world.now.base_health = INT32_MAX;
    return scene;
}

static int32_t ticks_until(tanks_match *scene, enemy_state state) {
    int32_t ticks = 0;
    for (; scene->minds.each[ENEMY].state != state && ticks < 1000; ticks++) {
        scene_play(scene, 1, 0);
    }
    return ticks;
}

TEST(the_base_is_attacked_although_no_path_enters_it) {
    FOR_EACH_AI(ai) {
        tanks_match *scene = scene_with_player_sealed_off(*ai);
        scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){24, 0});
        scene_play(scene, 1500, 0);
        assert_int_equal(scene->world.now.outcome, OUTCOME_LOSS);
        assert_int_equal(scene->world.now.base_health, 0);
        tanks_game.destroy(scene);
    }
}

TEST(a_tank_beyond_the_siege_field_still_finds_the_base) {
    tanks_match *scene = scene_with_player_sealed_off(AI_SQUAD);
    scene->world.stage.siege_reach = 4;
    scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){24, 0});
    scene_play(scene, 1500, 0);
    assert_int_equal(scene->world.now.base_health, 0);
    tanks_game.destroy(scene);
}

static int32_t easternmost_on_the_way(int32_t thickness, int32_t gap) {
    tanks_match *scene = scene_with_player_sealed_off(AI_SOLO);
    scene_fill(scene, (fw_cell){0, 8}, gap, thickness, GROUND_BRICK);
    scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){12, 0});
    fw_cell cells[100];
    fw_path path = {cells, COUNT_OF(cells)};
    assert_ok(
        tanks_find_route(&scene->minds, ENEMY, (fw_cell){12, 0}, (errand){ERRAND_SIEGE}, &path));
    int32_t east = 0;
    for (int32_t i = 0; i < path.count; i++) {
        east = max_int(east, cells[i].x);
    }
    tanks_game.destroy(scene);
    return east;
}

TEST(a_route_goes_through_brick_only_when_that_is_quicker) {
    assert_int_equal(easternmost_on_the_way(1, 22), 12);
    assert_int_equal(easternmost_on_the_way(8, 22), 22);
}

TEST(every_kind_is_wounded_before_it_dies) {
    for (int32_t kind = 0; kind < ENEMY_KINDS; kind++) {
        assert_true(is_wounded(&(tank){.kind = (tank_kind)kind, .health = 1}));
        assert_false(is_wounded(&(tank){.kind = (tank_kind)kind, .health = 2}));
    }
}

TEST(the_patrol_timer_starts_again_each_time) {
    FOR_EACH_AI(ai) {
        tanks_match *scene = scene_with_player_sealed_off(*ai);
        const tank *enemy = scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){20, 0});
        assert_in_range(ticks_until(scene, STATE_ATTACK_BASE), 179, 182);
        fw_cell near = {enemy->stand.x, enemy->stand.y + 4};
        scene_put(scene, PLAYER, KIND_PLAYER, near)->shielded = INT32_MAX;
        assert_in_range(ticks_until(scene, STATE_CHASE), 1, COMMIT_TICKS + 1);
        scene_put(scene, PLAYER, KIND_PLAYER, (fw_cell){0, 24});
        assert_in_range(ticks_until(scene, STATE_PATROL), 1, MEMORY_TICKS + 2);
        assert_in_range(ticks_until(scene, STATE_ATTACK_BASE), 179, 182);
        tanks_game.destroy(scene);
    }
}

TEST(a_wounded_tank_backs_off_without_flipping) {
    FOR_EACH_AI(ai) {
        tanks_match *scene = scene_with_safe_player(*ai, (fw_cell){2, 2});
        tank *enemy = scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){7, 5});
        scene_play(scene, 2, 0);
        enemy->health = 1;
        assert_in_range(ticks_until(scene, STATE_EVADE), 1, 2);
        int32_t changes = 0;
        for (int i = 0; i < 400; i++) {
            enemy_state before = scene->minds.each[ENEMY].state;
            scene_play(scene, 1, 0);
            changes += scene->minds.each[ENEMY].state != before;
        }
        assert_in_range(changes, 1, 2);
        assert_true(scene->minds.each[ENEMY].senses.distance > 5);
        tanks_game.destroy(scene);
    }
}

TEST(a_tank_steps_out_of_a_distant_shot) {
    FOR_EACH_AI(ai) {
        tanks_match *scene = scene_with_safe_player(*ai, (fw_cell){6, 22});
        tank *enemy = scene_put(scene, ENEMY, KIND_FAST, (fw_cell){6, 2});
        enemy->reloading = 100;
        scene_play(scene, 1, BUTTON_A);
        scene_play(scene, 70, 0);
        assert_true(scene->minds.shared.state_ticks[STATE_EVADE] > 0);
        assert_int_equal(enemy->health, tank_models[KIND_FAST].health);
        tanks_game.destroy(scene);
    }
}

TEST(a_route_follows_a_target_that_moves) {
    tanks_match *scene = scene_with_safe_player(AI_SOLO, (fw_cell){2, 18});
    scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){12, 2});
    scene_play(scene, 10, 0);
    scene_put(scene, PLAYER, KIND_PLAYER, (fw_cell){22, 18});
    scene_play(scene, REPLAN_TICKS + 20, 0);
    assert_true(same_cell(scene->minds.each[ENEMY].route.errand.place, (fw_cell){22, 18}));
    tanks_game.destroy(scene);
}

TEST(a_route_uses_a_gap_as_soon_as_bricks_fall) {
    tanks_match *scene = scene_with_player_sealed_off(AI_SOLO);
    scene_fill(scene, (fw_cell){0, 6}, 24, 10, GROUND_BRICK);
    const tank *enemy = scene_put(scene, ENEMY, KIND_BASIC, (fw_cell){10, 0});
    ticks_until(scene, STATE_ATTACK_BASE);
    scene_play(scene, 20, 0);
    int32_t gap = enemy->stand.x - 1;
    scene_fill(scene, (fw_cell){gap, 6}, TILE, 10, GROUND_EMPTY);
    while (enemy->stand.y < 10 && scene->world.now.tick < 1000) {
        scene_play(scene, 1, 0);
    }
    assert_true(same_cell(enemy->stand, (fw_cell){gap, 10}));
    tanks_game.destroy(scene);
}

/* Three tanks come from one side, and each must end on a side of its own. */
static void check_surrounding(enemy_ai ai, bool walled) {
    fw_cell player = {12, 10};
    tanks_match *scene = scene_with_safe_player(ai, player);
    if (walled) {
        scene_fill(scene, (fw_cell){14, 0}, 2, 20, GROUND_STEEL);
    }
    for (int32_t i = 0; i < 3; i++) {
        scene_put(scene, ENEMY + i, KIND_BASIC, (fw_cell){3, 7 + 3 * i});
    }
    scene_play(scene, 600, 0);
    uint32_t sides = 0;
    for (int32_t i = 0; i < 3; i++) {
        fw_cell stand = scene->world.tanks[ENEMY + i].stand;
        assert_int_equal(scene->minds.each[ENEMY + i].state, STATE_SURROUND);
        fw_cell place = scene->minds.each[ENEMY + i].flank.cell;
        assert_int_equal(manhattan(place, player), FLANK_TILES * TILE);
        assert_true(same_cell(place, stand));
        assert_false(sides >> heading_to(player, stand) & 1);
        sides |= 1u << heading_to(player, stand);
    }
    tanks_game.destroy(scene);
}

TEST(flankers_take_different_sides_even_beside_a_wall) {
    FOR_EACH_AI(ai) {
        check_surrounding(*ai, false);
        check_surrounding(*ai, true);
    }
}

TEST(a_route_round_corners_has_only_steps_that_a_tank_can_drive) {
    tanks_match *scene = scene_with_player_sealed_off(AI_SOLO);
    scene_fill(scene, (fw_cell){0, 5}, 20, 1, GROUND_STEEL);
    scene_fill(scene, (fw_cell){21, 5}, 3, 1, GROUND_STEEL); /* leaves a slit too narrow to use */
    scene_fill(scene, (fw_cell){4, 10}, 22, 1, GROUND_RIVER);
    const tank *enemy = scene_put(scene, ENEMY, KIND_FAST, (fw_cell){0, 0});
    while (scene->world.now.outcome == OUTCOME_PLAYING && scene->world.now.tick < 2000) {
        fw_cell before = tank_center(enemy);
        scene_play(scene, 1, 0);
        assert_true(tank_center(enemy).x == before.x || tank_center(enemy).y == before.y);
    }
    assert_int_equal(scene->world.now.base_health, 0);
    tanks_game.destroy(scene);
}

TEST(roles_go_by_distance_from_the_player) {
    tanks_match *scene = scene_create(AI_SQUAD, (fw_cell){0, 0});
    static const fw_cell stands[] = {{20, 20}, {4, 4}, {14, 14}, {9, 9}};
    static const role expected[] = {ROLE_REST, ROLE_LEADER, ROLE_DEFENDER, ROLE_FLANKER};
    scene->world.now.frozen = INT32_MAX;
    for (int32_t i = 0; i < SQUAD_SIZE; i++) {
        scene_put(scene, ENEMY + i, KIND_BASIC, stands[i]);
    }
    scene_play(scene, ROLE_TICKS, 0);
    for (int32_t i = 0; i < SQUAD_SIZE; i++) {
        assert_int_equal(scene->minds.each[ENEMY + i].role, expected[i]);
    }
    tanks_game.destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_base_is_attacked_although_no_path_enters_it),
        cmocka_unit_test(a_tank_beyond_the_siege_field_still_finds_the_base),
        cmocka_unit_test(a_route_goes_through_brick_only_when_that_is_quicker),
        cmocka_unit_test(every_kind_is_wounded_before_it_dies),
        cmocka_unit_test(the_patrol_timer_starts_again_each_time),
        cmocka_unit_test(a_wounded_tank_backs_off_without_flipping),
        cmocka_unit_test(a_tank_steps_out_of_a_distant_shot),
        cmocka_unit_test(a_route_follows_a_target_that_moves),
        cmocka_unit_test(a_route_uses_a_gap_as_soon_as_bricks_fall),
        cmocka_unit_test(flankers_take_different_sides_even_beside_a_wall),
        cmocka_unit_test(a_route_round_corners_has_only_steps_that_a_tank_can_drive),
        cmocka_unit_test(roles_go_by_distance_from_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
