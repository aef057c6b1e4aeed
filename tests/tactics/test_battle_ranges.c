/* Ranges, routes, threat and odds, each against the plainest way to work it out. */
#include "tactics/battle_scene.h"

#include <math.h>

static fw_cell cell_of(const battle_scene *scene, int32_t index) {
    return (fw_cell){index % scene->width, index / scene->width};
}

static int32_t team_at(const battle_scene *scene, fw_cell cell, int32_t absent) {
    for (int32_t i = 0; i < scene->desc.unit_count; i++) {
        if (i != absent && scene->now[i].cell.x == cell.x && scene->now[i].cell.y == cell.y) {
            return scene->now[i].team;
        }
    }
    return FW_NOBODY;
}

static bool in_zone(const battle_scene *scene, const fw_unit *unit, fw_cell cell, int32_t absent) {
    for (int32_t i = 0; scene->desc.zones_of_control && i < scene->desc.unit_count; i++) {
        if (i != absent && scene->now[i].team != unit->team &&
            fw_grid_distance(scene->grid, scene->now[i].cell, cell) == 1) {
            return true;
        }
    }
    return false;
}

/* Relaxes every step until nothing improves. Cells where the unit cannot stop end as infinity. */
static void plain_range(const battle_scene *scene, int32_t index, int32_t absent, double *costs) {
    const fw_unit *unit = &scene->now[index];
    int32_t count = scene->width * scene->height,
            start = unit->cell.y * scene->width + unit->cell.x;
    for (int32_t i = 0; i < SCENE_MAX_CELLS; i++) {
        costs[i] = i == start ? 0 : INFINITY;
    }
    for (bool improved = true; improved;) {
        improved = false;
        for (int32_t i = 0; i < count; i++) {
            fw_cell from = cell_of(scene, i), next[8];
            bool leaves =
                costs[i] < unit->move && (i == start || !in_zone(scene, unit, from, absent));
            for (int32_t k = leaves ? fw_grid_neighbors(scene->grid, from, next) - 1 : -1; k >= 0;
                 k--) {
                double step = fw_grid_step_cost(scene->grid, unit->movement, from, next[k]);
                double *known = &costs[next[k].y * scene->width + next[k].x];
                if (step > 0 && costs[i] + step < *known && costs[i] + step <= unit->move &&
                    team_at(scene, next[k], absent) != 1 - unit->team) {
                    *known = costs[i] + step;
                    improved = true;
                }
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        costs[i] = i != start && team_at(scene, cell_of(scene, i), absent) != FW_NOBODY ? INFINITY
                                                                                        : costs[i];
    }
}

static void check_route(battle_scene *scene, int32_t unit, fw_cell to, double cost) {
    fw_cell route[16];
    int32_t length;
    assert_ok(fw_battle_route(scene->battle, unit, to, route, 16, &length));
    assert_true(fw_battle_can_follow(scene->battle, unit, route, length));
    assert_memory_equal(&route[length - 1], &to, sizeof to);
    for (int32_t i = 1; i < length; i++) {
        cost -= fw_grid_step_cost(scene->grid, scene->now[unit].movement, route[i - 1], route[i]);
    }
    assert_near(cost, 0, 1e-4);
}

TEST(ranges_and_routes_equal_a_plain_reference_on_weighted_boards) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        battle_scene scene;
        scene_randomize(&scene, seed);
        scene_start(&scene);
        for (int32_t unit = 0; unit < scene.desc.unit_count; unit++) {
            double costs[SCENE_MAX_CELLS];
            fw_cell cells[SCENE_MAX_CELLS];
            int32_t count, expected = 0;
            plain_range(&scene, unit, FW_NOBODY, costs);
            assert_ok(fw_battle_moves(scene.battle, unit, cells, SCENE_MAX_CELLS, &count));
            for (int32_t i = 0; i < SCENE_MAX_CELLS; i++) {
                expected += isfinite(costs[i]) != 0;
            }
            assert_int_equal(count, expected);
            for (int32_t i = 0; i < count; i++) {
                check_route(&scene, unit, cells[i], costs[cells[i].y * scene.width + cells[i].x]);
            }
        }
        scene_end(&scene);
    }
}

static bool can_move_to(battle_scene *scene, int32_t unit, fw_cell to) {
    fw_cell route[16];
    int32_t length;
    return fw_battle_route(scene->battle, unit, to, route, 16, &length) == FW_OK;
}

TEST(trap_a_cell_first_met_by_a_dear_way_is_still_reached_by_the_cheap_one) {
    battle_scene scene;
    scene_draw(&scene, "A3..#b/"
                       "....##/");
    scene.units[0].move = 5;
    scene_start(&scene);
    assert_true(can_move_to(&scene, 0, (fw_cell){3, 1}));
    check_route(&scene, 0, (fw_cell){2, 1}, 3);
    check_route(&scene, 0, (fw_cell){3, 0}, 5);
    scene_end(&scene);
}

TEST(trap_a_range_keeps_its_last_row_and_column) {
    battle_scene scene;
    scene_draw(&scene, "b....../......./......./...A.../......./......./......./");
    scene_start(&scene);
    int32_t count;
    assert_status(fw_battle_moves(scene.battle, 0, NULL, 0, &count), FW_BUFFER_TOO_SMALL);
    assert_int_equal(count, 25);
    fw_cell first = {0};
    assert_status(fw_battle_moves(scene.battle, 0, &first, 1, &count), FW_BUFFER_TOO_SMALL);
    assert_true(first.x == 3 && first.y == 3);
    assert_true(can_move_to(&scene, 0, (fw_cell){3, 6}));
    assert_true(can_move_to(&scene, 0, (fw_cell){6, 3}));
    scene_end(&scene);
}

TEST(a_trail_is_refused_when_it_is_too_dear_broken_or_barred) {
    battle_scene scene;
    scene_draw(&scene, "AB.../"
                       "2.c../");
    scene.desc.zones_of_control = true;
    scene_start(&scene);
    assert_true(fw_battle_can_follow(scene.battle, 0, (fw_cell[]){{0, 0}, {1, 0}, {2, 0}}, 3));
    assert_false(
        fw_battle_can_follow(scene.battle, 0, (fw_cell[]){{0, 0}, {1, 0}, {2, 0}, {3, 0}}, 4));
    assert_false(
        fw_battle_can_follow(scene.battle, 0, (fw_cell[]){{0, 0}, {0, 1}, {0, 0}, {1, 0}}, 4));
    assert_false(fw_battle_can_follow(scene.battle, 0, (fw_cell[]){{0, 0}, {2, 0}}, 2));
    assert_false(fw_battle_can_follow(scene.battle, 0, (fw_cell[]){{0, 0}, {-1, 0}}, 2));
    scene_end(&scene);
}

static bool plain_threatens(const battle_scene *scene, const fw_unit *unit, const double *costs,
                            fw_cell cell) {
    for (int32_t i = 0; unit->attack > 0 && i < scene->width * scene->height; i++) {
        int32_t distance =
            isfinite(costs[i]) ? fw_grid_distance(scene->grid, cell_of(scene, i), cell) : 0;
        if (distance >= unit->min_range && distance <= unit->max_range) {
            return true;
        }
    }
    return false;
}

static void check_threat(battle_scene *scene) {
    static const int32_t cover[] = {0, 0, 1, 2};
    uint8_t counts[SCENE_MAX_CELLS], plain_counts[SCENE_MAX_CELLS] = {0};
    float danger[SCENE_MAX_CELLS];
    double plain_danger[SCENE_MAX_CELLS] = {0}, costs[SCENE_MAX_CELLS],
           costs_alone[SCENE_MAX_CELLS];
    int32_t cells = scene->width * scene->height;
    for (int32_t foe = 1; foe < scene->desc.unit_count; foe += 2) {
        const fw_unit *unit = &scene->now[foe];
        plain_range(scene, foe, FW_NOBODY, costs);
        plain_range(scene, foe, 0, costs_alone);
        for (int32_t i = 0; i < cells; i++) {
            fw_cell cell = cell_of(scene, i);
            double damage = fmax(1, unit->attack - scene->now[0].defence -
                                        cover[fw_grid_terrain(scene->grid, cell)]);
            plain_counts[i] += plain_threatens(scene, unit, costs, cell);
            plain_danger[i] += plain_threatens(scene, unit, costs_alone, cell) * damage *
                               unit->hit * (100 + unit->critical) / 1e4;
        }
    }
    assert_ok(fw_battle_threat(scene->battle, 1, FW_NOBODY, counts));
    assert_ok(fw_battle_danger(scene->battle, 0, danger));
    assert_memory_equal(counts, plain_counts, (size_t)cells);
    for (int32_t i = 0; i < cells; i++) {
        assert_near(danger[i], plain_danger[i], 1e-4);
    }
}

TEST(threat_and_danger_equal_a_plain_reference) {
    for (uint64_t seed = 0; seed < 36; seed++) {
        battle_scene scene;
        scene_randomize(&scene, seed);
        for (int32_t i = 0; i < scene.desc.unit_count; i++) {
            scene.units[i].aura = 0;
        }
        scene_start(&scene);
        check_threat(&scene);
        scene_end(&scene);
    }
}

enum { MOST_HP = 24 };

static void given_strike(void *user, const fw_battle *battle, const fw_clash *clash,
                         fw_strike *strike) {
    (void)battle;
    *strike = ((const fw_strike *)user)[clash->is_counter];
}

/* Walks every sequence of misses, hits and criticals. */
static void enumerate(const fw_strike *strikes, int32_t turn, const int32_t hp[2], double chance,
                      double fates[2][MOST_HP + 1]) {
    int32_t side = turn % 2;
    const fw_strike *strike = &strikes[side];
    if (hp[0] == 0 || hp[1] == 0 || turn == 2 * FW_MAX_BLOWS) {
        fates[0][hp[0]] += chance;
        fates[1][hp[1]] += chance;
        return;
    }
    double hit = turn / 2 < strike->blows ? strike->hit / 100.0 : 0,
           critical = strike->critical / 100.0;
    const double chances[] = {1 - hit, hit * (1 - critical), hit * critical};
    const int32_t damages[] = {0, strike->damage, strike->critical_damage};
    for (int32_t kind = 0; kind < 3; kind++) {
        int32_t after[] = {hp[0], hp[1]};
        after[1 - side] = hp[1 - side] > damages[kind] ? hp[1 - side] - damages[kind] : 0;
        if (chances[kind] > 0) {
            enumerate(strikes, turn + 1, after, chance * chances[kind], fates);
        }
    }
}

static void start_duel(battle_scene *scene, fw_strike strikes[2], uint64_t seed) {
    fw_random random = fw_random_seed(seed);
    scene_draw(scene, "Ab/");
    for (int32_t i = 0; i < 2; i++) {
        strikes[i].blows = fw_random_between(&random, 0, FW_MAX_BLOWS);
        strikes[i].hit = fw_random_between(&random, 0, 10) * 10;
        strikes[i].damage = fw_random_between(&random, 0, 6);
        strikes[i].critical = fw_random_between(&random, 0, 4) * 25;
        strikes[i].critical_damage = fw_random_between(&random, 0, 9);
        scene->units[i].max_hp = fw_random_between(&random, 1, MOST_HP);
    }
    scene->desc.strike = given_strike;
    scene->desc.user = strikes;
    scene->desc.seed = seed;
    scene_start(scene);
}

static void check_odds(const fw_odds *odds, const double *fates, double tolerance) {
    double covered = 0, mean = 0;
    for (int32_t i = 0; i < odds->count; i++) {
        assert_true(i == 0 || odds->hp[i] < odds->hp[i - 1]);
        assert_near(odds->chance[i], fates[odds->hp[i]], tolerance);
        covered += fates[odds->hp[i]];
        mean += odds->hp[i] * odds->chance[i];
    }
    assert_near(covered, 1, 1e-9);
    assert_near(odds->death, fates[0], tolerance);
    assert_near(odds->mean_hp, mean, 1e-12);
}

static const fw_action duel_attack = {FW_ACTION_ATTACK, 0, {0, 0}, 1};

TEST(odds_equal_exhaustive_enumeration) {
    for (uint64_t seed = 0; seed < 1500; seed++) {
        battle_scene scene;
        fw_strike strikes[2];
        fw_forecast forecast;
        double fates[2][MOST_HP + 1] = {{0}};
        start_duel(&scene, strikes, seed);
        enumerate(strikes, 0, (int32_t[]){scene.now[0].hp, scene.now[1].hp}, 1, fates);
        assert_ok(fw_battle_forecast(scene.battle, &duel_attack, &forecast));
        check_odds(&forecast.attacker, fates[0], 1e-12);
        check_odds(&forecast.defender, fates[1], 1e-12);
        scene_end(&scene);
    }
}

TEST(the_dice_fall_as_forecast) {
    enum { ROLLS = 2500 };
    for (uint64_t seed = 0; seed < 6; seed++) {
        battle_scene scene;
        fw_strike strikes[2];
        fw_forecast forecast;
        double fates[2][MOST_HP + 1] = {{0}};
        start_duel(&scene, strikes, seed);
        assert_ok(fw_battle_forecast(scene.battle, &duel_attack, &forecast));
        for (int32_t i = 0; i < ROLLS; i++) {
            fw_battle_destroy(scene.battle);
            scene.desc.seed++;
            scene_start(&scene);
            assert_ok(fw_battle_apply(scene.battle, &duel_attack, NULL));
            fates[0][scene.now[0].hp] += 1.0 / ROLLS;
            fates[1][scene.now[1].hp] += 1.0 / ROLLS;
        }
        check_odds(&forecast.attacker, fates[0], 0.035);
        check_odds(&forecast.defender, fates[1], 0.035);
        scene_end(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_and_routes_equal_a_plain_reference_on_weighted_boards),
        cmocka_unit_test(trap_a_cell_first_met_by_a_dear_way_is_still_reached_by_the_cheap_one),
        cmocka_unit_test(trap_a_range_keeps_its_last_row_and_column),
        cmocka_unit_test(a_trail_is_refused_when_it_is_too_dear_broken_or_barred),
        cmocka_unit_test(threat_and_danger_equal_a_plain_reference),
        cmocka_unit_test(odds_equal_exhaustive_enumeration),
        cmocka_unit_test(the_dice_fall_as_forecast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
