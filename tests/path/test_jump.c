/* The fast searches, through the public call, against a plain Dijkstra. */
#include "support/test.h"

#include "foewit/path.h"
#include "foewit/random.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CELLS = 12000, ROUNDS = 3, GOALS = 12 };

typedef struct rule {
    fw_moves moves;
    fw_corners corners;
} rule;

static const rule rules[] = {{FW_MOVES_8, FW_CORNERS_NEVER},
                             {FW_MOVES_8, FW_CORNERS_ONE},
                             {FW_MOVES_8, FW_CORNERS_ALWAYS},
                             {FW_MOVES_4, FW_CORNERS_NEVER}};
enum { RULES = sizeof rules / sizeof *rules };

/* The costs that a map is painted with. The first is its background. */
typedef struct palette {
    uint8_t costs[6];
    uint32_t count;
} palette;

static const palette uniform = {{1, FW_BLOCKED}, 2}, dear = {{255, FW_BLOCKED}, 2};
static const palette terrain = {{2, 1, 3, 5, FW_BLOCKED}, 5};
static const palette extremes = {{1, 255, 100, 254, 2, FW_BLOCKED}, 6};

typedef struct world {
    fw_random random;
    const palette *palette;
    uint8_t terrain[MOST_CELLS];
    fw_movement movement;
    fw_grid_desc desc;
    fw_grid *grid;
    fw_search *search;
} world;

static fw_cell any_cell(world *w) {
    int32_t x = fw_random_between(&w->random, 0, w->desc.width - 1);
    return (fw_cell){x, fw_random_between(&w->random, 0, w->desc.height - 1)};
}

/* Paints a box of at most `side` cells each way, into the grid too if there is one. */
static void paint_box(world *w, int32_t side) {
    fw_cell corner = any_cell(w);
    int32_t width = fw_random_between(&w->random, 1, side);
    int32_t height = fw_random_between(&w->random, 1, side);
    uint8_t cost = w->palette->costs[fw_random_below(&w->random, w->palette->count)];
    for (int32_t y = corner.y; y < corner.y + height && y < w->desc.height; y++) {
        for (int32_t x = corner.x; x < corner.x + width && x < w->desc.width; x++) {
            w->terrain[y * w->desc.width + x] = cost;
            if (w->grid) {
                assert_ok(fw_grid_set(w->grid, (fw_cell){x, y}, cost));
            }
        }
    }
}

/* From a single cell to fields with room for long sweeps and strips longer than any ray, and from
 * bare ground to specks, blocks and rubble. */
static void open_world(world *w, uint64_t seed, const palette *colours) {
    static const fw_cell largest[] = {{4, 4}, {24, 24}, {40, 40}, {100, 100}, {700, 9}, {9, 700}};
    *w = (world){.random = fw_random_seed(seed), .palette = colours};
    fw_cell most = largest[fw_random_below(&w->random, sizeof largest / sizeof *largest)];
    w->movement.size = fw_random_chance(&w->random, 0.2f) ? 2 : 1;
    w->desc = (fw_grid_desc){.terrain = w->terrain,
                             .moves = rules[seed % RULES].moves,
                             .corners = rules[seed % RULES].corners,
                             .classes = &w->movement,
                             .class_count = 1};
    w->desc.width = fw_random_between(&w->random, (most.x + 3) / 4, most.x);
    w->desc.height = fw_random_between(&w->random, (most.y + 3) / 4, most.y);
    memset(w->terrain, colours->costs[0], sizeof w->terrain);
    int32_t side = 1 << fw_random_below(&w->random, 5);
    int32_t boxes = 2 * w->desc.width * w->desc.height / (side * side);
    for (boxes >>= fw_random_below(&w->random, 10); boxes > 0; boxes--) {
        paint_box(w, side);
    }
    assert_ok(fw_grid_create(&w->desc, &w->grid));
    assert_ok(fw_search_create(&(fw_search_desc){.grid = w->grid}, &w->search));
}

static void close_world(world *w) {
    fw_search_destroy(w->search);
    fw_grid_destroy(w->grid);
}

/* The cost of a step, or 0 if it is illegal. */
static double step_cost(const fw_grid *grid, fw_cell from, fw_cell to) {
    if (fw_grid_step_cost(grid, 0, from, to) == 0) {
        return 0;
    }
    return fw_grid_cost(grid, 0, to) * (from.x != to.x && from.y != to.y ? sqrt(2.0) : 1.0);
}

static void dijkstra(const world *w, fw_cell start, double *cost) {
    static int32_t open[MOST_CELLS];
    int32_t width = w->desc.width, count = 0;
    for (int32_t i = 0; i < width * w->desc.height; i++) {
        cost[i] = INFINITY;
    }
    if (fw_grid_cost(w->grid, 0, start) != FW_BLOCKED) {
        open[count++] = start.y * width + start.x;
        cost[open[0]] = 0;
    }
    while (count > 0) {
        int32_t least = 0;
        for (int32_t i = 1; i < count; i++) {
            least = cost[open[i]] < cost[open[least]] ? i : least;
        }
        int32_t index = open[least];
        open[least] = open[--count];
        fw_cell from = {index % width, index / width}, around[8];
        for (int32_t i = fw_grid_neighbors(w->grid, from, around) - 1; i >= 0; i--) {
            int32_t next = around[i].y * width + around[i].x;
            double step = cost[next] > cost[index] ? step_cost(w->grid, from, around[i]) : 0;
            if (step > 0 && cost[index] + step < cost[next]) {
                open[count] = next;
                count += cost[next] == INFINITY;
                cost[next] = cost[index] + step;
            }
        }
    }
}

static void check_query(world *w, fw_query query, double expected) {
    static fw_cell cells[MOST_CELLS];
    fw_path path = {.cells = cells, .capacity = MOST_CELLS};
    fw_status status = fw_search_find(w->search, &query, &path);
    assert_status(status, expected == INFINITY ? FW_UNREACHABLE : FW_OK);
    if (status != FW_OK) {
        return;
    }
    double walked = 0;
    for (int32_t i = 1; i < path.count; i++) {
        double step = step_cost(w->grid, cells[i - 1], cells[i]);
        assert_true(step > 0);
        walked += step;
    }
    assert_memory_equal(&cells[0], &query.start, sizeof *cells);
    assert_memory_equal(&cells[path.count - 1], &query.goal, sizeof *cells);
    assert_near(walked, expected, 1e-6);
    assert_near(path.cost, expected, 1e-8 * expected);
}

/* Prepares for the middle round, so that edits meet both an unprepared and a prepared grid. */
static void check_worlds(const palette *colours, uint64_t first_seed, uint64_t count) {
    static world w;
    static double cost[MOST_CELLS];
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++) {
        open_world(&w, seed, colours);
        for (int round = 0; round < ROUNDS; round++) {
            if (round == 1) {
                assert_ok(fw_grid_prepare(w.grid));
            }
            fw_cell start = any_cell(&w);
            dijkstra(&w, start, cost);
            for (int i = 0; i < GOALS; i++) {
                fw_cell goal = any_cell(&w);
                check_query(&w, (fw_query){.start = start, .goal = goal},
                            cost[goal.y * w.desc.width + goal.x]);
            }
            for (int i = 0; i < 6; i++) {
                paint_box(&w, 3);
            }
        }
        close_world(&w);
    }
}

TEST(paths_on_even_ground_are_shortest) {
    check_worlds(&uniform, 0, 320);
    check_worlds(&dear, 1000000, 40);
}

TEST(paths_on_weighted_ground_are_cheapest) {
    check_worlds(&terrain, 2000000, 120);
    check_worlds(&extremes, 3000000, 60);
}

static void check_same_search(fw_search *one, fw_search *other, fw_query query) {
    static fw_cell cells[2][MOST_CELLS];
    fw_path a = {.cells = cells[0], .capacity = MOST_CELLS};
    fw_path b = {.cells = cells[1], .capacity = MOST_CELLS};
    assert_status(fw_search_find(one, &query, &a), fw_search_find(other, &query, &b));
    assert_int_equal(a.count, b.count);
    assert_int_equal(a.nodes, b.nodes);
    assert_memory_equal(cells[0], cells[1], (size_t)a.count * sizeof(fw_cell));
}

TEST(a_path_does_not_depend_on_past_edits_or_queries) {
    static world w;
    for (uint64_t seed = 0; seed < 120; seed++) {
        open_world(&w, seed, seed % 3 == 0 ? &terrain : &uniform);
        assert_ok(fw_grid_prepare(w.grid));
        uint8_t first = w.terrain[0];
        assert_ok(fw_grid_set(w.grid, (fw_cell){0, 0}, 9));
        assert_ok(fw_grid_set(w.grid, (fw_cell){0, 0}, first));
        for (int i = 0; i < 40; i++) {
            paint_box(&w, 2);
        }
        fw_grid *fresh;
        assert_ok(fw_grid_create(&w.desc, &fresh));
        if (seed % 5 == 0) {
            assert_ok(fw_grid_prepare(w.grid));
            assert_ok(fw_grid_prepare(fresh));
        }
        for (int i = 0; i < GOALS; i++) {
            fw_search *unused;
            assert_ok(fw_search_create(&(fw_search_desc){.grid = fresh}, &unused));
            fw_query query = {.start = any_cell(&w)};
            query.goal = any_cell(&w);
            check_same_search(w.search, unused, query);
            fw_search_destroy(unused);
        }
        fw_grid_destroy(fresh);
        close_world(&w);
    }
}

/* One corridor that runs to and fro over the whole map, from the top left to the bottom. */
static fw_status create_serpentine(int32_t side, uint8_t cost, fw_allocator allocator,
                                   fw_grid **grid) {
    uint8_t *cells = malloc((size_t)side * (size_t)side);
    assert_non_null(cells);
    for (int32_t y = 0; y < side; y++) {
        memset(&cells[y * side], y % 2 == 0 ? cost : FW_BLOCKED, (size_t)side);
        cells[y * side + (y % 4 == 1 ? side - 1 : 0)] = cost;
    }
    fw_grid_desc desc = {.width = side, .height = side, .terrain = cells, .allocator = allocator};
    fw_status status = fw_grid_create(&desc, grid);
    free(cells);
    return status;
}

/* The sums pass 32 bits in the search, and the ceiling of the landmarks' floods. */
TEST(a_long_dear_corridor_has_its_exact_cost) {
    enum { SIDE = 513, STEPS = (SIDE + 1) / 2 * (SIDE + 1) - 2 };
    fw_grid *grid;
    fw_search *search;
    assert_ok(create_serpentine(SIDE, FW_MAX_COST, (fw_allocator){0}, &grid));
    assert_ok(fw_search_create(&(fw_search_desc){.grid = grid}, &search));
    for (int prepared = 0; prepared < 2; prepared++) {
        fw_path path = {0};
        fw_query query = {.goal = {SIDE - 1, SIDE - 1}};
        assert_status(fw_search_find(search, &query, &path), FW_BUFFER_TOO_SMALL);
        assert_int_equal(path.count, STEPS + 1);
        assert_near(path.cost, (double)STEPS * FW_MAX_COST, 1e-6);
        assert_ok(fw_grid_prepare(grid));
    }
    fw_search_destroy(search);
    fw_grid_destroy(grid);
}

TEST(a_buffer_gets_the_cells_that_fit_and_no_more) {
    enum { SIDE = 13, COUNT = 97, ROOM = COUNT + 20 };
    fw_grid *grid;
    fw_search *search;
    assert_ok(create_serpentine(SIDE, 1, (fw_allocator){0}, &grid));
    assert_ok(fw_search_create(&(fw_search_desc){.grid = grid}, &search));
    fw_query query = {.goal = {SIDE - 1, SIDE - 1}};
    fw_cell whole[COUNT], cells[ROOM];
    assert_ok(fw_search_find(search, &query, &(fw_path){.cells = whole, .capacity = COUNT}));
    for (int32_t capacity = 1; capacity <= ROOM; capacity++) {
        memset(cells, 0xff, sizeof cells);
        fw_path path = {.cells = cells, .capacity = capacity};
        assert_status(fw_search_find(search, &query, &path),
                      capacity < COUNT ? FW_BUFFER_TOO_SMALL : FW_OK);
        assert_int_equal(path.count, COUNT);
        int32_t written = capacity < COUNT ? capacity : COUNT;
        assert_memory_equal(cells, whole, (size_t)written * sizeof *cells);
        for (int32_t i = written; i < ROOM; i++) {
            assert_int_equal(cells[i].x, -1);
        }
    }
    fw_search_destroy(search);
    fw_grid_destroy(grid);
}

enum { ROUGH_SIDE = 120 };
static const fw_query across_rough = {.goal = {ROUGH_SIDE - 1, ROUGH_SIDE - 1}};

/* Ground of random costs, where a search across needs more nodes than it starts with. */
static fw_status create_rough(fw_allocator allocator, fw_grid **grid, fw_search **search) {
    static uint8_t cells[ROUGH_SIDE * ROUGH_SIDE];
    fw_random random = fw_random_seed(7);
    for (size_t i = 0; i < sizeof cells; i++) {
        cells[i] = (uint8_t)fw_random_between(&random, 1, 4);
    }
    fw_grid_desc desc = {ROUGH_SIDE, ROUGH_SIDE, cells, .allocator = allocator};
    *search = NULL;
    fw_status status = fw_grid_create(&desc, grid);
    return status == FW_OK ? fw_search_create(&(fw_search_desc){*grid, allocator}, search) : status;
}

static fw_status search_and_prepare(fw_allocator allocator) {
    static fw_cell cells[4 * ROUGH_SIDE];
    static double expected;
    fw_path path = {.cells = cells, .capacity = 4 * ROUGH_SIDE};
    fw_grid *grid;
    fw_search *search;
    fw_status status = create_rough(allocator, &grid, &search);
    if (status == FW_OK) {
        status = fw_search_find(search, &across_rough, &path);
        status = status == FW_OK ? fw_grid_prepare(grid) : status;
        /* Whatever failed, both objects must still work. */
        fw_status again = fw_search_find(search, &across_rough, &path);
        assert_ok(again);
        expected = expected > 0 ? expected : path.cost;
        assert_near(path.cost, expected, 0);
    }
    fw_search_destroy(search);
    fw_grid_destroy(grid);
    return status;
}

TEST(running_out_of_memory_leaves_everything_usable) {
    fail_each_allocation(search_and_prepare);
}

TEST(steady_queries_and_edits_allocate_nothing) {
    static fw_cell cells[4 * ROUGH_SIDE];
    fw_path path = {.cells = cells, .capacity = 4 * ROUGH_SIDE};
    allocation_count count = {0};
    fw_grid *grid;
    fw_search *search;
    assert_ok(create_rough(counting_allocator(&count), &grid, &search));
    assert_ok(fw_search_find(search, &across_rough, &path));
    int64_t calls = count.calls;
    for (int32_t i = 1; i < ROUGH_SIDE / 2; i++) {
        assert_ok(fw_grid_set(grid, (fw_cell){2 * i, i}, FW_BLOCKED));
        assert_ok(fw_search_find(search, &(fw_query){.goal = {i, 2 * i}}, &path));
    }
    assert_int_equal(count.calls, calls);
    fw_search_destroy(search);
    fw_grid_destroy(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_on_even_ground_are_shortest),
        cmocka_unit_test(paths_on_weighted_ground_are_cheapest),
        cmocka_unit_test(a_path_does_not_depend_on_past_edits_or_queries),
        cmocka_unit_test(a_long_dear_corridor_has_its_exact_cost),
        cmocka_unit_test(a_buffer_gets_the_cells_that_fit_and_no_more),
        cmocka_unit_test(running_out_of_memory_leaves_everything_usable),
        cmocka_unit_test(steady_queries_and_edits_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
