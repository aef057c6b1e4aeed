/* The grid's own costs: set-up, edits, trivial queries on a huge map, and the general search. */
#include "bench.h"

#include "foewit/formats/map.h"
#include "foewit/path.h"
#include "foewit/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL = 512, LARGE = 4096, EDITS = 20000, REPEATS = 20000, SAMPLED_ROWS = 40 };

typedef struct world {
    fw_grid *grid;
    fw_search *search;
} world;

static uint8_t terrain[LARGE * LARGE];
static fw_cell cells[1 << 16];
static fw_path path = {.cells = cells, .capacity = sizeof cells / sizeof *cells};

static world open_world(fw_grid_desc desc) {
    world made;
    bench_require(fw_grid_create(&desc, &made.grid), "grid");
    bench_require(fw_search_create(&(fw_search_desc){made.grid, desc.allocator}, &made.search),
                  "search");
    return made;
}

static void close_world(world old) {
    fw_search_destroy(old.search);
    fw_grid_destroy(old.grid);
}

static void *allocate_and_count(void *user, size_t size) {
    *(size_t *)user += size;
    return malloc(size);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static void report(const char *name, const char *what, double value, const char *unit) {
    char label[128];
    snprintf(label, sizeof label, "%s: %s", name, what);
    bench_figure(label, value, unit);
}

/* Each edit turns a random cell from open to blocked or back, and the next one undoes it. */
static void time_set_up_and_edits(const char *name, const uint8_t *costs) {
    size_t bytes = 0;
    double began = bench_seconds();
    world w = open_world(
        (fw_grid_desc){SMALL, SMALL, costs, .allocator = {allocate_and_count, release, &bytes}});
    report(name, "set-up", (bench_seconds() - began) * 1e3, "ms");
    report(name, "memory", (double)bytes / (SMALL * SMALL), "bytes a cell");
    fw_random random = fw_random_seed(1);
    began = bench_seconds();
    for (int32_t i = 0; i < EDITS / 2; i++) {
        int32_t index = (int32_t)fw_random_below(&random, SMALL * SMALL);
        fw_cell cell = {index % SMALL, index / SMALL};
        bench_require(fw_grid_set(w.grid, cell, !costs[index]), "edit");
        bench_require(fw_grid_set(w.grid, cell, costs[index]), "edit");
    }
    report(name, "an edit", (bench_seconds() - began) * 1e6 / EDITS, "us");
    close_world(w);
}

/* A maze of corridors one cell wide with no loops, where every wall that is added splits
 * a region. */
static void dig_maze(void) {
    static const int32_t steps[] = {2, -2, 2 * SMALL, -2 * SMALL};
    static int32_t trail[SMALL * SMALL / 4];
    fw_random random = fw_random_seed(1);
    memset(terrain, FW_BLOCKED, SMALL * SMALL);
    terrain[trail[0] = 0] = 1;
    for (int32_t depth = 0; depth >= 0;) {
        int32_t at = trail[depth--], first = (int32_t)fw_random_below(&random, 4);
        for (int32_t i = 0; i < 4; i++) {
            int32_t next = at + steps[(first + i) % 4];
            if (next >= 0 && next < SMALL * SMALL && abs(next % SMALL - at % SMALL) <= 2 &&
                !terrain[next]) {
                terrain[next] = terrain[(at + next) / 2] = 1;
                trail[depth += 2] = next;
                break;
            }
        }
    }
}

static void time_query(const char *what, world w, fw_query query, fw_status expected) {
    double began = bench_seconds();
    for (int32_t i = 0; i < REPEATS; i++) {
        fw_query moved = query;
        moved.start.y += i * 61 % (LARGE - 8);
        moved.goal.y += expected == FW_OK ? moved.start.y : 0;
        bench_require(fw_search_find(w.search, &moved, &path) == expected ? FW_OK : FW_BAD_DATA,
                      what);
    }
    bench_figure(what, (bench_seconds() - began) * 1e6 / REPEATS, "us");
}

static void time_large_map(void) {
    bench_heading("4096x4096");
    world w = open_world((fw_grid_desc){LARGE, LARGE});
    fw_cell sealed = {LARGE / 2, LARGE / 2}, around[8];
    for (int32_t i = fw_grid_neighbors(w.grid, sealed, around) - 1; i >= 0; i--) {
        bench_require(fw_grid_set(w.grid, around[i], FW_BLOCKED), "edit");
    }
    time_query("a one-step path", w, (fw_query){{9, 0}, {10, 0}}, FW_OK);
    time_query("a sealed goal", w, (fw_query){{9, 0}, sealed}, FW_UNREACHABLE);
    time_query("one step to a condition", w, (fw_query){{9, 0}, {11, 0}, .range = 1}, FW_OK);
    close_world(w);

    for (int32_t y = 0; y < LARGE; y++) {
        memset(&terrain[y * LARGE], y % 2 == 0, LARGE);
        terrain[y * LARGE + (y % 4 == 1 ? LARGE - 1 : 0)] = 1;
    }
    w = open_world((fw_grid_desc){LARGE, LARGE, terrain});
    double began = bench_seconds(), steps = LARGE / 2.0 * (LARGE + 1) - 2;
    fw_search_find(w.search, &(fw_query){.goal = {0, LARGE - 2}}, &path);
    bench_require(path.cost == steps && path.count == steps + 1 ? FW_OK : FW_BAD_DATA,
                  "the maze's cost");
    bench_figure("a maze of 8.4 million steps, at its exact cost", (bench_seconds() - began) * 1e3,
                 "ms");
    close_world(w);
}

/* Sliced searches always take the general search. */
static void time_general_search(const char *what, const fw_map *map, const fw_scenario *scenario,
                                fw_moves moves, fw_query query) {
    world w = open_world((fw_grid_desc){map->width, map->height, map->costs, moves});
    double began = bench_seconds(), nodes = 0;
    for (int32_t i = 0; i < SAMPLED_ROWS; i++) {
        const fw_scenario_row *row = &scenario->rows[scenario->count * i / SAMPLED_ROWS];
        query.start = row->start;
        query.goal = row->goal;
        bench_require(fw_search_begin(w.search, &query), what);
        bench_require(fw_search_step(w.search, INT32_MAX, &path), what);
        nodes += path.nodes;
    }
    double seconds = bench_seconds() - began;
    report(what, "a query", seconds * 1e6 / SAMPLED_ROWS, "us");
    report(what, "a node", seconds * 1e9 / nodes, "ns");
    close_world(w);
}

static fw_map *load_map(const char *folder, const char *name, fw_scenario **scenario) {
    char file[4096];
    fw_map *map;
    snprintf(file, sizeof file, "%s/movingai/%s.map", folder, name);
    bench_require(fw_map_load(&(fw_source){.name = file}, NULL, &map, NULL), file);
    if (scenario) {
        snprintf(file, sizeof file, "%s/movingai/%s.map.scen", folder, name);
        bench_require(fw_scenario_load(&(fw_source){.name = file}, scenario, NULL), file);
    }
    return map;
}

int main(int argc, char **argv) {
    static const char *const names[] = {"Berlin_0_512", "16room_000", "maze512-4-0",
                                        "random512-20-0"};
    const char *folder = argc > 1 ? argv[1] : ".";
    bench_heading("A 512x512 grid with one search");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        fw_map *map = load_map(folder, names[i], NULL);
        time_set_up_and_edits(names[i], map->costs);
        fw_map_destroy(map);
    }
    memset(terrain, 1, SMALL * SMALL);
    time_set_up_and_edits("open ground", terrain);
    dig_maze();
    time_set_up_and_edits("a maze with no loops", terrain);
    time_large_map();

    bench_heading("The general search on den520d");
    fw_scenario *scenario;
    fw_map *map = load_map(folder, "den520d", &scenario);
    time_general_search("8 moves", map, scenario, FW_MOVES_8, (fw_query){0});
    time_general_search("4 moves", map, scenario, FW_MOVES_4, (fw_query){0});
    time_general_search("4 moves, into range and sight", map, scenario, FW_MOVES_4,
                        (fw_query){.range = 12, .in_sight = true, .aligned = true});
    time_general_search("4 moves, fewest turns", map, scenario, FW_MOVES_4,
                        (fw_query){.smooth = true});
    time_general_search("8 moves, turn cost", map, scenario, FW_MOVES_8,
                        (fw_query){.turn_cost = 1});
    time_general_search("hexagons", map, scenario, FW_MOVES_HEX_ODD_ROWS, (fw_query){0});
    fw_scenario_destroy(scenario);
    fw_map_destroy(map);
    return 0;
}
