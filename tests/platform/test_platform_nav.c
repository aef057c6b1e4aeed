#include "platform/sketch.h"

#include "foewit/platform_nav.h"

#include <math.h>

enum { ALL_SHAPES = FW_TILE_FALL_LOW + 1, MAX_INPUTS = 8192 };

typedef struct guide {
    fw_nav_graph_desc desc;
    fw_gait gait;
    fw_nav_graph *graph;
    fw_nav_search *search;
} guide;

static void guide_open(guide *guide, const fw_level *level, fw_gait gait, fw_vec2 size) {
    guide->gait = gait;
    guide->desc = (fw_nav_graph_desc){level, &guide->gait, size};
    assert_ok(fw_nav_graph_create(&guide->desc, &guide->graph));
    assert_ok(fw_nav_search_create(&(fw_nav_search_desc){guide->graph}, &guide->search));
}

static void guide_close(guide *guide) {
    fw_nav_search_destroy(guide->search);
    fw_nav_graph_destroy(guide->graph);
}

/* Levels of every shape of tile, for characters of several sizes and gaits. */
static void guide_at_random(guide *guide, sketch *sketch, fw_random *random, int round) {
    static const fw_vec2 sizes[] = {{24, 32}, {24, 64}, {10, 12}, {32, 32}, {44, 40}};
    static fw_platform crate;
    sketch_scatter(sketch, random, (fw_cell){48, 12}, round % 2 ? ALL_SHAPES : FW_TILE_SOLID + 1,
                   0.14f);
    crate.box = fw_box_from_rect((fw_rect){300, 205, 150, 20});
    sketch->level.platforms = &crate;
    sketch->level.platform_count = round % 7 == 0;
    fw_gait gait = round % 3 ? fw_gait_default() : fw_gait_classic();
    if (round % 4 == 3) {
        gait.acceleration = 0.2f + 2 * fw_random_float(random);
        gait.sprint_speed = 2 + 6 * fw_random_float(random);
        gait.jump_speed = 8 + 6 * fw_random_float(random);
        gait.coyote_ticks = 0;
    }
    guide_open(guide, &sketch->level, gait, sizes[round % 5]);
}

static fw_cell cell_number(const fw_level *level, int32_t number) {
    return (fw_cell){number % level->width, number / level->width - 1};
}

static void assert_stands_at(const fw_character *character, fw_cell cell) {
    fw_rect box = fw_box_to_rect(character->body.box);
    assert_true(character->body.contacts & FW_CONTACT_BELOW);
    assert_near(box.x + box.width / 2, (cell.x + 0.5) * SKETCH_TILE, 2);
    assert_near(box.y + box.height, (cell.y + 0.5) * SKETCH_TILE, SKETCH_TILE / 2.0 + 2);
}

TEST(every_edge_lands_where_it_says) {
    int counts[FW_NAV_LINK] = {0};
    fw_random random = fw_random_seed(1);
    for (int round = 0; round < 70; round++) {
        sketch sketch;
        guide guide;
        guide_at_random(&guide, &sketch, &random, round);
        for (int32_t number = 0; number < 48 * 13; number++) {
            fw_cell cell = cell_number(&sketch.level, number);
            fw_nav_edge edge;
            for (int32_t i = 0; fw_nav_graph_edge(guide.graph, cell, i, &edge) == FW_OK; i++) {
                fw_character character;
                assert_ok(fw_nav_graph_stand(guide.graph, edge.from, &character));
                for (int32_t tick = 0; tick < edge.ticks + 45; tick++) {
                    uint8_t input = fw_nav_graph_steer(guide.graph, &edge, tick, &character);
                    assert_ok(fw_character_step(&sketch.level, &guide.gait, &character, input));
                }
                assert_stands_at(&character, edge.to);
                counts[edge.kind]++;
            }
        }
        guide_close(&guide);
    }
    for (int kind = 0; kind < FW_NAV_LINK; kind++) {
        assert_in_range(counts[kind], 100, 100000);
    }
}

static fw_cell random_node(const guide *guide, fw_random *random, fw_character *character) {
    const fw_level *level = guide->desc.level;
    fw_cell cell;
    do {
        cell = cell_number(level, fw_random_between(random, 0, level->width * level->height));
    } while (fw_nav_graph_stand(guide->graph, cell, character) != FW_OK);
    return cell;
}

/* Flies routes between random nodes of a random level, and counts those that reach their goals. */
static int fly_routes(int round) {
    static uint8_t inputs[MAX_INPUTS];
    fw_random random = fw_random_seed((uint64_t)round);
    sketch sketch;
    guide guide;
    int whole = 0;
    guide_at_random(&guide, &sketch, &random, round);
    for (int trip = 0; trip < 10; trip++) {
        fw_character character;
        fw_cell goal = random_node(&guide, &random, &character);
        fw_cell start = random_node(&guide, &random, &character);
        fw_nav_reach reach;
        fw_nav_route route = {inputs, MAX_INPUTS};
        assert_ok(fw_nav_search_aim(guide.search, &(fw_nav_goal){goal}));
        fw_status promised = fw_nav_search_reach(guide.search, start, &reach);
        assert_status(fw_nav_search_route(guide.search, &character, &route), promised);
        for (int32_t tick = 0; tick < route.count; tick++) {
            fw_character_step(&sketch.level, &guide.gait, &character, inputs[tick]);
        }
        assert_stands_at(&character, reach.end);
        whole += promised == FW_OK;
    }
    guide_close(&guide);
    return whole;
}

TEST(a_route_is_the_inputs_that_fly_it) {
    int whole = 0;
    for (int round = 0; round < 70; round++) {
        whole += fly_routes(round);
    }
    assert_in_range(whole, 300, 690);
}

TEST(narrow_flights_and_slopes_under_planks_are_flown) {
    static const int rounds[] = {289,  469,  1669, 1947, 2348, 2963,
                                 4068, 4205, 5287, 5739, 8107, 10189};
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        assert_in_range(fly_routes(rounds[i]), 1, 10);
    }
}

TEST(a_sliced_search_keeps_its_budget_and_never_changes_an_answer) {
    enum { CELLS = 48 * 13, BUDGET = 37 };
    fw_random random = fw_random_seed(4);
    for (int round = 0; round < 10; round++) {
        sketch sketch;
        guide guide;
        fw_character character;
        fw_nav_search *sliced;
        guide_at_random(&guide, &sketch, &random, round);
        fw_nav_goal goal = {random_node(&guide, &random, &character)};
        assert_ok(fw_nav_search_aim(guide.search, &goal));
        assert_ok(fw_nav_search_create(&(fw_nav_search_desc){guide.graph}, &sliced));
        assert_status(fw_nav_search_step(sliced, 1), FW_STALE);
        assert_ok(fw_nav_search_begin(sliced, &goal));
        assert_status(fw_nav_search_step(sliced, -1), FW_BAD_ARGUMENT);
        assert_status(fw_nav_search_route(sliced, &character, &(fw_nav_route){0}), FW_PENDING);
        fw_status status = FW_PENDING;
        for (int32_t spent = BUDGET; status == FW_PENDING; spent += BUDGET) {
            status = fw_nav_search_step(sliced, BUDGET);
            int32_t nodes = 0, known = 0;
            for (int32_t number = 0; number < CELLS; number++) {
                fw_cell cell = cell_number(&sketch.level, number);
                fw_nav_reach whole = {0}, early = {0};
                fw_status expected = fw_nav_search_reach(guide.search, cell, &whole);
                nodes += expected != FW_UNREACHABLE;
                if (fw_nav_search_reach(sliced, cell, &early) != FW_PENDING) {
                    assert_memory_equal(&early, &whole, sizeof whole);
                    known += expected != FW_UNREACHABLE;
                }
            }
            assert_int_equal(known, status == FW_OK ? nodes : spent > CELLS ? spent - CELLS : 0);
            uint8_t input;
            random_node(&guide, &random, &character);
            assert_true(fw_nav_search_follow(sliced, &(fw_nav_pilot){0}, &character, &input) >= 0);
        }
        fw_nav_search_destroy(sliced);
        guide_close(&guide);
    }
}

static void assert_same_edges(const fw_level *level, const fw_nav_graph *a, const fw_nav_graph *b) {
    for (int32_t number = 0; number < level->width * (level->height + 1); number++) {
        fw_status status = FW_OK;
        for (int32_t i = 0; status == FW_OK; i++) {
            fw_nav_edge ours = {0}, theirs = {0};
            status = fw_nav_graph_edge(a, cell_number(level, number), i, &ours);
            assert_status(fw_nav_graph_edge(b, cell_number(level, number), i, &theirs), status);
            assert_memory_equal(&ours, &theirs, offsetof(fw_nav_edge, jump_ticks) + 1);
        }
    }
}

TEST(a_repaired_graph_is_the_one_that_a_new_build_gives) {
    fw_random random = fw_random_seed(3);
    for (int round = 0; round < 20; round++) {
        sketch sketch;
        guide guide;
        guide_at_random(&guide, &sketch, &random, round);
        for (int edit = 0; edit < 4; edit++) {
            int32_t index = fw_random_between(&random, 0, 48 * 12 - 1);
            while (edit % 2 && !sketch.tiles[index]) {
                index = fw_random_between(&random, 0, 48 * 12 - 1);
            }
            sketch.tiles[index] = edit % 2 ? FW_TILE_EMPTY : FW_TILE_SOLID;
            fw_cell cell = {index % 48, index / 48};
            assert_ok(fw_nav_graph_set_tile(guide.graph, cell, (fw_tile)sketch.tiles[index]));
            fw_nav_graph *fresh;
            assert_ok(fw_nav_graph_create(&guide.desc, &fresh));
            assert_same_edges(&sketch.level, guide.graph, fresh);
            fw_nav_graph_destroy(fresh);
        }
        guide_close(&guide);
    }
}

static fw_status reach_of(guide *guide, fw_cell start, fw_cell goal, fw_nav_reach *reach) {
    assert_ok(fw_nav_search_aim(guide->search, &(fw_nav_goal){goal}));
    return fw_nav_search_reach(guide->search, start, reach);
}

static const char high_wall[] = "..........\n"
                                ".....#....\n"
                                ".....#....\n"
                                ".....#....\n"
                                ".....#....\n"
                                "##########\n";

TEST(a_repair_in_a_tower_reaches_the_longest_falls) {
    enum { WIDTH = 10, HEIGHT = 200 };
    fw_random random = fw_random_seed(4);
    for (int round = 0; round < 6; round++) {
        sketch sketch;
        guide guide;
        sketch_scatter(&sketch, &random, (fw_cell){WIDTH, HEIGHT},
                       round % 2 ? ALL_SHAPES : FW_TILE_SOLID + 1, round < 4 ? 0.015f : 0.1f);
        guide_open(&guide, &sketch.level, fw_gait_default(), (fw_vec2){24, round % 3 ? 32 : 120});
        for (int edit = 0; edit < 12; edit++) {
            int32_t index = fw_random_between(&random, 0, WIDTH * HEIGHT - 1);
            sketch.tiles[index] = sketch.tiles[index] ? FW_TILE_EMPTY : FW_TILE_SOLID;
            assert_ok(fw_nav_graph_set_tile(guide.graph, (fw_cell){index % WIDTH, index / WIDTH},
                                            (fw_tile)sketch.tiles[index]));
            fw_nav_graph *fresh;
            assert_ok(fw_nav_graph_create(&guide.desc, &fresh));
            assert_same_edges(&sketch.level, guide.graph, fresh);
            fw_nav_graph_destroy(fresh);
        }
        guide_close(&guide);
    }
}

TEST(the_classic_jump_stops_at_a_wall_of_four_tiles_until_a_brick_breaks) {
    sketch sketch;
    guide guide;
    fw_nav_reach reach;
    fw_cell start = {0, 4}, goal = {9, 4};
    guide_open(&guide, sketch_draw(&sketch, high_wall), fw_gait_default(), (fw_vec2){24, 32});
    assert_ok(reach_of(&guide, start, goal, &reach));
    guide_close(&guide);
    guide_open(&guide, &sketch.level, fw_gait_classic(), (fw_vec2){24, 32});
    assert_status(reach_of(&guide, start, goal, &reach), FW_PARTIAL);
    assert_int_equal(reach.end.x, 4);
    assert_int_equal(reach.miss, 5);
    assert_ok(fw_nav_graph_set_tile(guide.graph, (fw_cell){5, 1}, FW_TILE_EMPTY));
    assert_status(fw_nav_search_reach(guide.search, start, &reach), FW_STALE);
    assert_ok(reach_of(&guide, start, goal, &reach));
    guide_close(&guide);
}

/* 43 ticks in the air and 5 of coyote time, at 8 pixels, with a body 24 wide: 12 tiles. */
TEST(the_widest_gap_is_what_the_constants_allow) {
    for (int32_t gap = 1; gap <= 14; gap++) {
        sketch sketch = {{sketch.tiles, NULL, 24, 1, SKETCH_TILE}};
        for (int32_t x = 0; x < 24; x++) {
            sketch.tiles[x] = x < 4 || x >= 4 + gap ? FW_TILE_SOLID : FW_TILE_EMPTY;
        }
        guide guide;
        fw_nav_reach reach;
        guide_open(&guide, &sketch.level, fw_gait_default(), (fw_vec2){24, 32});
        assert_status(reach_of(&guide, (fw_cell){0, -1}, (fw_cell){23, -1}, &reach),
                      gap <= 12 ? FW_OK : FW_PARTIAL);
        guide_close(&guide);
    }
}

TEST(a_character_gets_around_an_overhang_both_ways) {
    sketch sketch;
    guide guide;
    fw_nav_reach reach;
    guide_open(&guide, sketch_draw(&sketch, "......\n###...\n......\n......\n###...\n"),
               fw_gait_default(), (fw_vec2){24, 32});
    assert_ok(reach_of(&guide, (fw_cell){0, 3}, (fw_cell){0, 0}, &reach));
    assert_ok(reach_of(&guide, (fw_cell){0, 0}, (fw_cell){0, 3}, &reach));
    guide_close(&guide);
}

static fw_status route_through_a_link(fw_allocator allocator) {
    sketch sketch;
    fw_gait gait = fw_gait_classic();
    fw_nav_link pipe = {{2, 4}, {7, 4}, 30};
    fw_nav_graph_desc desc = {
        sketch_draw(&sketch, high_wall), &gait, {24, 32}, &pipe, 1, allocator};
    fw_nav_graph *graph;
    fw_nav_search *search = NULL;
    fw_status status = fw_nav_graph_create(&desc, &graph);
    if (status == FW_OK) {
        status = fw_nav_search_create(&(fw_nav_search_desc){graph, allocator}, &search);
    }
    if (status == FW_OK) {
        fw_character character;
        fw_nav_reach reach;
        fw_nav_route route = {0};
        assert_ok(fw_nav_graph_stand(graph, (fw_cell){0, 4}, &character));
        assert_status(fw_nav_search_route(search, &character, &route), FW_STALE);
        assert_ok(fw_nav_search_aim(search, &(fw_nav_goal){{9, 4}}));
        assert_ok(fw_nav_search_reach(search, (fw_cell){0, 4}, &reach));
        assert_int_equal(reach.ticks, 4 * 4 + 30);
        assert_status(fw_nav_search_route(search, &character, &route), FW_BUFFER_TOO_SMALL);
        assert_int_equal(route.end.x, 2);
        assert_ok(fw_nav_search_aim(search, &(fw_nav_goal){{9, 4}, .range = 3}));
        assert_status(fw_nav_search_reach(search, (fw_cell){0, 4}, &reach), FW_UNREACHABLE);
    }
    fw_nav_search_destroy(search);
    fw_nav_graph_destroy(graph);
    return status;
}

TEST(links_ranges_and_failed_allocations) {
    fail_each_allocation(route_through_a_link);
}

TEST(a_repair_that_ran_out_of_memory_is_finished_by_the_next) {
    sketch sketch = {{sketch.tiles, NULL, 60, 12, SKETCH_TILE}};
    allocation_count count = {0};
    fw_nav_graph_desc desc = {
        &sketch.level, NULL, {24, 32}, .allocator = counting_allocator(&count)};
    fw_nav_graph *graph, *fresh;
    assert_ok(fw_nav_graph_create(&desc, &graph));
    count.failing = count.calls + 1;
    int failures = 0;
    for (int32_t index = 0; index < 60 * 12; index += 7) {
        sketch.tiles[index] = FW_TILE_ONE_WAY;
        fw_cell cell = {index % 60, index / 60};
        failures += fw_nav_graph_set_tile(graph, cell, FW_TILE_ONE_WAY) == FW_OUT_OF_MEMORY;
    }
    assert_int_equal(failures, 1);
    assert_ok(fw_nav_graph_create(&desc, &fresh));
    assert_same_edges(&sketch.level, graph, fresh);
    fw_nav_graph_destroy(graph);
    fw_nav_graph_destroy(fresh);
    assert_int_equal(count.live, 0);
}

TEST(bad_descs_are_refused) {
    sketch sketch;
    fw_nav_graph *graph;
    fw_gait weightless = fw_gait_default();
    weightless.gravity = 0;
    const fw_level *level = sketch_draw(&sketch, high_wall);
    fw_nav_link stray = {{0, 0}, {10, 0}, 1};
    const fw_nav_graph_desc descs[] = {
        {NULL, NULL, {8, 8}}, {level, NULL, {NAN, 8}}, {level, &weightless, {8, 8}}};
    for (int i = 0; i < 3; i++) {
        assert_status(fw_nav_graph_create(&descs[i], &graph), FW_BAD_ARGUMENT);
    }
    assert_status(fw_nav_graph_create(&(fw_nav_graph_desc){level, NULL, {8, 8}, &stray, 1}, &graph),
                  FW_OUT_OF_BOUNDS);
    assert_null(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edge_lands_where_it_says),
        cmocka_unit_test(a_route_is_the_inputs_that_fly_it),
        cmocka_unit_test(narrow_flights_and_slopes_under_planks_are_flown),
        cmocka_unit_test(a_sliced_search_keeps_its_budget_and_never_changes_an_answer),
        cmocka_unit_test(a_repaired_graph_is_the_one_that_a_new_build_gives),
        cmocka_unit_test(a_repair_in_a_tower_reaches_the_longest_falls),
        cmocka_unit_test(the_classic_jump_stops_at_a_wall_of_four_tiles_until_a_brick_breaks),
        cmocka_unit_test(the_widest_gap_is_what_the_constants_allow),
        cmocka_unit_test(a_character_gets_around_an_overhang_both_ways),
        cmocka_unit_test(links_ranges_and_failed_allocations),
        cmocka_unit_test(a_repair_that_ran_out_of_memory_is_finished_by_the_next),
        cmocka_unit_test(bad_descs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
