#include "support/test.h"

#include "foewit/field.h"
#include "foewit/influence.h"

#include "grid/grid_model.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 11, CELLS = SIDE * SIDE, MOST_SOURCES = 3 };

static grid_model model;

static fw_field *make_field(const fw_grid *grid) {
    fw_field *field;
    assert_ok(fw_field_create(&(fw_field_desc){.grid = grid}, &field));
    return field;
}

/* `.` costs 1, a digit that much, and `#` blocks. */
static fw_grid *make_grid(const char *cells, int32_t width, fw_moves moves) {
    uint8_t terrain[256];
    int32_t count = (int32_t)strlen(cells);
    for (int32_t i = 0; i < count; i++) {
        terrain[i] = cells[i] == '.' ? 1 : cells[i] == '#' ? FW_BLOCKED : cells[i] - '0';
    }
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){width, count / width, terrain, moves}, &grid));
    return grid;
}

static fw_cell end_of_flow(const fw_field *field, fw_cell from) {
    fw_cell cells[MODEL_CELLS];
    fw_path path = {cells, MODEL_CELLS};
    assert_in_range(fw_field_route(field, from, &path), FW_OK, FW_PARTIAL);
    return cells[path.count - 1];
}

/* Stops at random places, and goes on each time in another field restored from a snapshot. */
static fw_field *build_in_slices(const fw_field_query *query) {
    fw_field *field = make_field(model.grid), *spare = make_field(model.grid);
    fw_stream *stream;
    assert_ok(fw_stream_create(NULL, &stream));
    assert_ok(fw_field_begin(field, query));
    while (fw_field_step(field, fw_random_between(&model.random, 1, 30)) == FW_PENDING) {
        fw_stream_clear(stream);
        assert_ok(fw_field_snapshot(field, stream));
        assert_ok(fw_field_restore(spare, stream));
        fw_field *held = field;
        field = spare;
        spare = held;
    }
    fw_stream_destroy(stream);
    fw_field_destroy(spare);
    return field;
}

/* With no source in reach, the flow must end at least as near to the aim as anywhere that the unit
 * could go and come back from. */
static void check_shortfall(const fw_field *field, const fw_field_query *query, fw_cell from,
                            const double *costs) {
    fw_cell end = end_of_flow(field, from), aim = query->sources[0];
    assert_true(costs[model_index(&model, end)] < HUGE_VAL);
    for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
        fw_cell cell = model_cell(&model, i);
        assert_true(costs[i] == HUGE_VAL || hypot(cell.x - aim.x, cell.y - aim.y) + 1e-9 >=
                                                hypot(end.x - aim.x, end.y - aim.y));
    }
}

static void check_cell(const fw_field *field, const fw_field_query *query, fw_cell from) {
    double costs[MODEL_CELLS], expected = HUGE_VAL;
    fw_query walk = {.start = from, .movement = query->movement};
    model_dijkstra(&model, &walk, 0, costs);
    for (int32_t i = 0; i < query->source_count; i++) {
        expected =
            fmin(expected, costs[model_index(&model, query->sources[i])] + query->source_costs[i]);
    }
    fw_cell cells[CELLS];
    fw_path path = {cells, CELLS};
    fw_status status = fw_field_route(field, from, &path);
    if (expected == HUGE_VAL || (query->limit > 0 && expected > query->limit + 1e-6)) {
        bool led = query->partial && model_cost(&model, query->movement, from) > 0;
        assert_true(isinf(fw_field_distance(field, from)));
        assert_status(status, led ? FW_PARTIAL : FW_UNREACHABLE);
        if (led) {
            check_shortfall(field, query, from, costs);
        }
        return;
    }
    assert_ok(status);
    assert_near(fw_field_distance(field, from), expected, 1e-5);
    assert_near(model_walk(&model, &walk, &path), path.cost, 1e-5);
    assert_near(path.cost + fw_field_distance(field, cells[path.count - 1]), expected, 1e-5);
    bool ends_on_source = false;
    for (int32_t i = 0; i < query->source_count; i++) {
        ends_on_source |= !memcmp(&query->sources[i], &cells[path.count - 1], sizeof(fw_cell));
    }
    assert_true(ends_on_source);
}

TEST(fields_match_a_plain_dijkstra_over_every_mix_of_features) {
    for (uint64_t seed = 0; seed < 900; seed++) {
        model_create(&model, seed, seed % 3 ? seed % MODEL_FEATURES : seed / 3 % 2, SIDE);
        fw_cell sources[MOST_SOURCES];
        float handicaps[MOST_SOURCES];
        fw_field_query query = {sources, 1 + (int32_t)(seed % 7 % MOST_SOURCES), handicaps};
        for (int32_t i = 0; i < query.source_count; i++) {
            sources[i] = model_any_cell(&model);
            handicaps[i] = model_chance(&model, 30) ? (float)(seed % 5 ? seed % 9 : 2000) : 0;
        }
        query.movement = model_chance(&model, 50);
        query.limit = model_chance(&model, 25) ? (float)(1 + seed % 12) : 0;
        query.partial = query.limit == 0 && model_chance(&model, 50);
        fw_field *field = build_in_slices(&query);
        if (seed % 2) {
            assert_ok(fw_field_build(field, &query));
        }
        for (int32_t i = 0; i < 10; i++) {
            check_cell(field, &query, model_any_cell(&model));
        }
        fw_field_destroy(field);
        fw_grid_destroy(model.grid);
    }
}

/* A source with a handicap makes the flood try every step. This one repeats another. */
TEST(pruning_on_even_ground_loses_no_cell) {
    static float pruned[MODEL_CELLS], full[MODEL_CELLS];
    for (uint64_t seed = 0; seed < 600; seed++) {
        model_create(&model, seed, seed % 4 ? 0 : MODEL_SIZES, MODEL_SIDE);
        fw_cell sources[3];
        sources[0] = sources[2] = model_any_cell(&model);
        sources[1] = model_any_cell(&model);
        fw_field *field = make_field(model.grid);
        assert_ok(fw_field_build(field, &(fw_field_query){sources, 2}));
        assert_ok(fw_field_distances(field, pruned));
        assert_ok(fw_field_build(field, &(fw_field_query){sources, 3, (float[]){0, 0, 1}}));
        assert_ok(fw_field_distances(field, full));
        assert_memory_equal(pruned, full, sizeof(float) * model.desc.width * model.desc.height);
        fw_field_destroy(field);
        fw_grid_destroy(model.grid);
    }
}

TEST(edits_between_slices_never_give_a_forbidden_step) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES, 16);
        fw_field *field = make_field(model.grid);
        fw_cell source = model_any_cell(&model), next;
        assert_ok(fw_field_begin(field, &(fw_field_query){&source, 1, .partial = true}));
        uint64_t hash = fw_grid_hash(model.grid);
        do {
            model_edit(&model);
        } while (fw_field_step(field, 9) == FW_PENDING);
        assert_int_equal(fw_field_is_stale(field), hash != fw_grid_hash(model.grid));
        for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
            fw_cell from = model_cell(&model, i);
            assert_true(fw_field_next(field, from, &next) >= 0);
            assert_true(model_index(&model, next) == i ||
                        fw_grid_step_cost(model.grid, 0, from, next) > 0);
        }
        fw_field_destroy(field);
        fw_grid_destroy(model.grid);
    }
}

/* The edit is sealed in a corner, so it changes the method and not the answer. */
TEST(an_edit_between_slices_on_even_ground_loses_no_cell) {
    enum { WIDE = 24 };
    for (uint32_t seed = 0; seed < 300; seed++) {
        fw_random random = fw_random_seed(seed);
        uint8_t terrain[WIDE * WIDE], cost = seed % 5 ? 1 : FW_MAX_COST;
        for (int i = 0; i < WIDE * WIDE; i++) {
            bool corner = i % WIDE < 2 && i / WIDE < 2;
            terrain[i] = corner || fw_random_chance(&random, 0.2f) ? FW_BLOCKED : cost;
        }
        fw_grid *grid;
        fw_field *whole, *sliced;
        assert_ok(fw_grid_create(&(fw_grid_desc){WIDE, WIDE, terrain, seed % 2, seed % 3}, &grid));
        assert_ok(fw_field_create(&(fw_field_desc){grid}, &whole));
        assert_ok(fw_field_create(&(fw_field_desc){grid}, &sliced));
        fw_field_query query = {(fw_cell[]){{9, 9}, {20, 3}}, 2};
        assert_ok(fw_field_build(whole, &query));
        assert_ok(fw_field_begin(sliced, &query));
        fw_field_step(sliced, (int32_t)seed);
        assert_ok(fw_grid_set(grid, (fw_cell){0, 0}, 7));
        assert_ok(fw_field_step(sliced, INT32_MAX));
        for (int i = 0; i < WIDE * WIDE; i++) {
            fw_cell cell = {i % WIDE, i / WIDE};
            assert_true(fw_field_distance(whole, cell) == fw_field_distance(sliced, cell));
        }
        fw_field_destroy(whole);
        fw_field_destroy(sliced);
        fw_grid_destroy(grid);
    }
}

TEST(very_long_distances_stay_right_or_are_refused) {
    enum { WIDTH = 16000, HEIGHT = 5 };
    static uint8_t terrain[HEIGHT][WIDTH];
    memset(terrain, FW_MAX_COST, sizeof terrain);
    memset(&terrain[1][0], FW_BLOCKED, WIDTH - 1);
    memset(&terrain[3][1], FW_BLOCKED, WIDTH - 1);
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){WIDTH, HEIGHT, (uint8_t *)terrain}, &grid));
    fw_field *field = make_field(grid);
    assert_ok(fw_field_build(field, &(fw_field_query){&(fw_cell){WIDTH / 2, 2}, 1}));
    assert_near(fw_field_distance(field, (fw_cell){0, 0}), 255.0 * (WIDTH * 1.5), 1e-6);
    assert_status(fw_field_build(field, &(fw_field_query){&(fw_cell){0, 0}, 1}), FW_OVER_LIMIT);
    assert_true(isinf(fw_field_distance(field, (fw_cell){0, 0})));
    fw_field_destroy(field);
    fw_grid_destroy(grid);
}

TEST(a_flee_field_finds_the_best_of_every_refuge) {
    for (uint64_t seed = 0; seed < 256; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES, SIDE);
        fw_field *threat = make_field(model.grid), *flight = make_field(model.grid);
        fw_cell hunter = model_any_cell(&model), from = model_any_cell(&model);
        assert_ok(fw_field_build(threat, &(fw_field_query){&hunter, 1, .limit = seed % 3 * 7}));
        assert_ok(fw_field_build(flight, &(fw_field_query){.flee = threat, .daring = 1.5f}));
        double costs[MODEL_CELLS], farthest = 0, best = HUGE_VAL, haven = HUGE_VAL;
        model_dijkstra(&model, &(fw_query){.start = from}, 0, costs);
        for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
            double away = fw_field_distance(threat, model_cell(&model, i));
            farthest = isinf(away) ? farthest : fmax(farthest, away);
            best = isinf(away) ? best : fmin(best, costs[i] - 1.5 * away);
            haven = isinf(away) && seed % 3 ? fmin(haven, costs[i]) : haven;
        }
        best = fmin(best + 1.5 * farthest, haven);
        assert_near(fmin(fw_field_distance(flight, from), 1e6), fmin(best, 1e6), 1e-3);
        fw_field_destroy(flight);
        fw_field_destroy(threat);
        fw_grid_destroy(model.grid);
    }
}

TEST(a_daring_unit_runs_past_the_threat_and_a_timid_one_cowers) {
    fw_grid *grid = make_grid("........................................", 40, FW_MOVES_4);
    fw_field *threat = make_field(grid), *flight = make_field(grid);
    assert_ok(fw_field_build(threat, &(fw_field_query){&(fw_cell){4, 0}, 1}));
    assert_ok(fw_field_build(flight, &(fw_field_query){.flee = threat, .daring = 1}));
    assert_int_equal(end_of_flow(flight, (fw_cell){2, 0}).x, 0);
    assert_int_equal(end_of_flow(flight, (fw_cell){6, 0}).x, 39);
    assert_ok(fw_field_build(flight, &(fw_field_query){.flee = threat, .daring = 2}));
    assert_int_equal(end_of_flow(flight, (fw_cell){2, 0}).x, 39);
    assert_status(fw_field_build(flight, &(fw_field_query){.flee = flight}), FW_BAD_ARGUMENT);
    fw_field_destroy(flight);
    fw_field_destroy(threat);
    fw_grid_destroy(grid);
}

TEST(nobody_beyond_a_bounded_threat_flees_toward_it) {
    fw_grid *grid;
    assert_ok(fw_grid_create(&(fw_grid_desc){30, 30}, &grid));
    assert_ok(fw_grid_set(grid, (fw_cell){25, 25}, FW_BLOCKED));
    fw_field *threat = make_field(grid), *escape = make_field(grid), *whole = make_field(grid);
    fw_cell hunter = {12, 14};
    assert_ok(fw_field_build(whole, &(fw_field_query){&hunter, 1}));
    assert_ok(fw_field_build(threat, &(fw_field_query){&hunter, 1, .limit = 6}));
    assert_ok(fw_field_build(escape, &(fw_field_query){.flee = threat}));
    for (int i = 0; i < 30 * 30; i++) {
        fw_cell cell = {i % 30, i / 30}, next;
        double distance = fw_field_distance(whole, cell);
        assert_status(fw_field_next(escape, cell, &next), isinf(distance) ? FW_UNREACHABLE : FW_OK);
        assert_true(fw_field_distance(whole, next) >= distance + (distance < 4 ? 0.1 : 0));
        assert_true(distance <= 6 || (next.x == cell.x && next.y == cell.y));
    }
    fw_field_destroy(whole);
    fw_field_destroy(escape);
    fw_field_destroy(threat);
    fw_grid_destroy(grid);
}

TEST(a_potential_field_leads_out_of_a_dead_end_and_round_a_repeller) {
    fw_grid *grid = make_grid("........."
                              "..####..."
                              ".....#..."
                              "..####..."
                              ".........",
                              9, FW_MOVES_4);
    fw_field *field = make_field(grid);
    fw_influence *danger;
    assert_ok(fw_influence_create(&(fw_influence_desc){.grid = grid}, &danger));
    for (int32_t side = 0; side <= 4; side += 4) {
        assert_ok(fw_influence_fade(danger, 0));
        assert_ok(fw_influence_add(danger, &(fw_charge){{4, side}, 50, 3}, 1));
        assert_ok(
            fw_field_build(field, &(fw_field_query){&(fw_cell){8, 2}, 1,
                                                    .repulsion = fw_influence_values(danger)}));
        fw_cell cells[45];
        fw_path path = {cells, 45};
        assert_ok(fw_field_route(field, (fw_cell){4, 2}, &path));
        assert_near(path.cost, 14, 0);
        assert_int_equal(cells[8].y, 4 - side);
        assert_int_equal(end_of_flow(field, (fw_cell){4, side}).x, 8);
    }
    fw_influence_destroy(danger);
    fw_field_destroy(field);
    fw_grid_destroy(grid);
}

TEST(dodging_leaves_a_lane_and_waits_to_cross_one) {
    fw_grid *grid = make_grid(".....................", 7, FW_MOVES_4);
    fw_field *field = make_field(grid);
    assert_ok(fw_field_build(field, &(fw_field_query){&(fw_cell){6, 1}, 1}));
    fw_cell from = {1, 1}, next;
    assert_ok(fw_field_dodge(field, from, NULL, 0, &next));
    assert_true(next.x == 2 && next.y == 1);
    assert_ok(fw_field_dodge(field, from, &(fw_hazard){{0, 1}, {6, 1}, 10}, 1, &next));
    assert_true(next.x == 1 && next.y != 1);
    assert_ok(fw_field_dodge(field, from, &(fw_hazard){{2, 0}, {2, 2}, 10}, 1, &next));
    assert_true(next.x == 1 && next.y == 1);
    assert_status(fw_field_dodge(field, from, &(fw_hazard){.strength = NAN}, 1, &next),
                  FW_BAD_ARGUMENT);
    fw_field_destroy(field);
    fw_grid_destroy(grid);
}

TEST(bad_queries_leave_the_field_as_it_was_and_short_snapshots_empty_it) {
    fw_grid *grid = make_grid("......", 3, FW_MOVES_8);
    fw_field *field = make_field(grid);
    fw_cell source = {1, 0};
    assert_status(fw_field_step(field, 1), FW_STALE);
    assert_ok(fw_field_build(field, &(fw_field_query){&source, 1}));
    assert_status(fw_field_build(field, &(fw_field_query){&(fw_cell){3, 0}, 1}), FW_OUT_OF_BOUNDS);
    assert_status(fw_field_build(field, &(fw_field_query){&source, 1, &(float){NAN}}), FW_BAD_COST);
    assert_status(fw_field_build(field, &(fw_field_query){.movement = 1}), FW_BAD_ARGUMENT);
    assert_status(fw_field_build(field, &(fw_field_query){.limit = 2, .partial = true}),
                  FW_UNSUPPORTED);
    assert_near(fw_field_distance(field, source), 0, 0);
    assert_status(fw_field_route(field, (fw_cell){0, 1}, &(fw_path){0}), FW_BUFFER_TOO_SMALL);
    fw_stream *whole, *part;
    assert_ok(fw_stream_create(NULL, &whole));
    assert_ok(fw_field_snapshot(field, whole));
    for (size_t size = 0; size < fw_stream_size(whole); size++) {
        assert_ok(fw_stream_create(&(fw_stream_desc){fw_stream_data(whole), size}, &part));
        assert_status(fw_field_restore(field, part), FW_BAD_DATA);
        assert_true(isinf(fw_field_distance(field, source)));
        fw_stream_destroy(part);
    }
    fw_stream_destroy(whole);
    fw_field_destroy(field);
    fw_grid_destroy(grid);
}

TEST(a_steady_frame_allocates_nothing) {
    model_create(&model, 5, MODEL_WEIGHTS, MODEL_SIDE);
    allocation_count count = {0};
    fw_field *field;
    assert_ok(fw_field_create(&(fw_field_desc){model.grid, counting_allocator(&count)}, &field));
    int64_t calls = count.calls;
    for (int frame = 0; frame < 300; frame++) {
        fw_cell source = model_any_cell(&model);
        model_edit(&model);
        assert_ok(fw_field_build(field, &(fw_field_query){&source, 1, .partial = true}));
    }
    assert_int_equal(count.calls, calls);
    fw_field_destroy(field);
    fw_grid_destroy(model.grid);
}

/* After a failure the same build must work. */
static fw_status flee_scene(fw_allocator allocator) {
    static const float repulsion[MODEL_CELLS] = {1};
    fw_field *threat = make_field(model.grid), *flight;
    assert_ok(fw_field_build(threat, &(fw_field_query){&(fw_cell){20, 20}, 1}));
    fw_status status = fw_field_create(&(fw_field_desc){model.grid, allocator}, &flight);
    if (status == FW_OK) {
        fw_field_query query = {.flee = threat, .daring = 30, .repulsion = repulsion};
        status = fw_field_build(flight, &query);
        assert_ok(status == FW_OK ? FW_OK : fw_field_build(flight, &query));
    }
    fw_field_destroy(flight);
    fw_field_destroy(threat);
    return status;
}

TEST(running_out_of_memory_is_survived) {
    assert_ok(fw_grid_create(&(fw_grid_desc){MODEL_SIDE, MODEL_SIDE}, &model.grid));
    assert_ok(fw_grid_set_portal(model.grid, (fw_cell){0, 0}, (fw_cell){9, 9}, 2));
    fail_each_allocation(flee_scene);
    fw_grid_destroy(model.grid);
}

TEST(a_way_that_an_edit_has_cut_is_not_taken_for_arrival) {
    fw_grid *grid = make_grid("......#", 7, FW_MOVES_4);
    fw_field *field = make_field(grid);
    fw_cell cells[7], next;
    fw_path path = {cells, 7};
    assert_ok(fw_field_build(field, &(fw_field_query){&(fw_cell){0, 0}, 1}));
    assert_ok(fw_grid_set(grid, (fw_cell){2, 0}, FW_BLOCKED));
    assert_status(fw_field_next(field, (fw_cell){3, 0}, &next), FW_PARTIAL);
    const fw_cell from[] = {{1, 0}, {3, 0}, {5, 0}, {6, 0}},
                  onward[] = {{0, 0}, {3, 0}, {4, 0}, {6, 0}};
    assert_ok(fw_field_next_many(field, from, 4, cells));
    assert_memory_equal(cells, onward, sizeof onward);
    assert_status(fw_field_next_many(field, from, -1, cells), FW_BAD_ARGUMENT);
    assert_status(fw_field_route(field, (fw_cell){5, 0}, &path), FW_PARTIAL);
    assert_int_equal(path.count, 3);
    assert_int_equal(path.shortfall, FW_SHORTFALL_EDITS);
    assert_ok(fw_field_route(field, (fw_cell){1, 0}, &path));
    assert_status(fw_field_route(field, (fw_cell){6, 0}, &path), FW_UNREACHABLE);
    assert_int_equal(path.shortfall, FW_SHORTFALL_START_BLOCKED);
    fw_field_destroy(field);
    fw_grid_destroy(grid);
}

TEST(a_bounded_field_with_repulsion_is_part_of_the_whole_one) {
    static float repulsion[MODEL_CELLS];
    for (uint64_t seed = 0; seed < 400; seed++) {
        model_create(&model, seed, seed % MODEL_FEATURES, MODEL_SIDE);
        fw_field *whole = make_field(model.grid), *bounded = make_field(model.grid);
        for (int round = 0; round < 2; round++) { /* the first leaves its repulsion behind */
            fw_cell sources[2];
            sources[0] = model_any_cell(&model);
            sources[1] = model_any_cell(&model);
            for (int32_t i = 0; i < MODEL_CELLS; i++) {
                repulsion[i] = model_chance(&model, (int)(seed % 20)) ? 3 : 0;
            }
            fw_field_query query = {sources, 2, .repulsion = repulsion};
            assert_ok(fw_field_build(whole, &query));
            query.limit = round == 0 ? 30 : (float)(1 + seed % 9);
            assert_ok(fw_field_build(bounded, &query));
            for (int32_t i = 0; i < model.desc.width * model.desc.height; i++) {
                double distance = fw_field_distance(whole, model_cell(&model, i));
                assert_true(fw_field_distance(bounded, model_cell(&model, i)) ==
                            (distance <= query.limit ? distance : INFINITY));
            }
        }
        fw_field_destroy(whole);
        fw_field_destroy(bounded);
        fw_grid_destroy(model.grid);
    }
}

TEST(a_field_built_across_an_edit_stays_stale_when_the_edit_is_undone) {
    fw_grid *grid = make_grid(".......", 7, FW_MOVES_4);
    fw_field *field = make_field(grid);
    fw_field_query query = {&(fw_cell){0, 0}, 1};
    fw_cell door = {3, 0};
    assert_ok(fw_field_begin(field, &query));
    assert_ok(fw_grid_set(grid, door, FW_BLOCKED));
    assert_ok(fw_field_step(field, 100));
    assert_ok(fw_grid_set(grid, door, 1));
    assert_true(fw_field_is_stale(field));
    assert_ok(fw_field_build(field, &query));
    assert_ok(fw_grid_set(grid, door, FW_BLOCKED));
    assert_ok(fw_grid_set(grid, door, 1));
    assert_false(fw_field_is_stale(field));
    fw_field_destroy(field);
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_match_a_plain_dijkstra_over_every_mix_of_features),
        cmocka_unit_test(pruning_on_even_ground_loses_no_cell),
        cmocka_unit_test(edits_between_slices_never_give_a_forbidden_step),
        cmocka_unit_test(an_edit_between_slices_on_even_ground_loses_no_cell),
        cmocka_unit_test(very_long_distances_stay_right_or_are_refused),
        cmocka_unit_test(a_flee_field_finds_the_best_of_every_refuge),
        cmocka_unit_test(a_daring_unit_runs_past_the_threat_and_a_timid_one_cowers),
        cmocka_unit_test(nobody_beyond_a_bounded_threat_flees_toward_it),
        cmocka_unit_test(a_potential_field_leads_out_of_a_dead_end_and_round_a_repeller),
        cmocka_unit_test(dodging_leaves_a_lane_and_waits_to_cross_one),
        cmocka_unit_test(bad_queries_leave_the_field_as_it_was_and_short_snapshots_empty_it),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_is_survived),
        cmocka_unit_test(a_way_that_an_edit_has_cut_is_not_taken_for_arrival),
        cmocka_unit_test(a_bounded_field_with_repulsion_is_part_of_the_whole_one),
        cmocka_unit_test(a_field_built_across_an_edit_stays_stale_when_the_edit_is_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
