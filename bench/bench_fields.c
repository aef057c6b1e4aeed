/* Whole distance fields against libtcod, then movement ranges, sight and small fields. */
#include "bench.h"

#include "foewit/field.h"
#include "foewit/formats/map.h"
#include "foewit/random.h"
#include "foewit/range.h"
#include "foewit/sight.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SOURCES = 6, QUERIES = 20000 };

static const char *const map_names[] = {
    "16room_000", "AR0011SR",   "Aftershock", "Berlin_0_512", "TheFrozenSea",   "brc202d",
    "den520d",    "ht_chantry", "icecrown",   "maze512-4-0",  "random512-20-0", "w_woundedcoast"};
enum { MAPS = sizeof map_names / sizeof *map_names };

static fw_cell any_open_cell(const fw_grid *grid, fw_random *random) {
    fw_cell cell;
    do {
        cell.x = fw_random_between(random, 0, fw_grid_width(grid) - 1);
        cell.y = fw_random_between(random, 0, fw_grid_height(grid) - 1);
    } while (fw_grid_cost(grid, 0, cell) == FW_BLOCKED);
    return cell;
}

typedef struct timing {
    double ours, theirs; /* microseconds a field */
} timing;

/* Both sides flood the largest region from the same sources, each source once. */
static timing time_fields(const fw_map *map, fw_moves moves) {
    fw_grid *grid;
    fw_field *field;
    fw_cell mainland;
    bench_require(
        fw_grid_create(&(fw_grid_desc){map->width, map->height, map->costs, moves}, &grid), "grid");
    bench_require(fw_field_create(&(fw_field_desc){.grid = grid}, &field), "field");
    bench_require(fw_grid_largest_region(grid, 0, &mainland), "region");
    TCOD_Map *peer_map = TCOD_map_new(map->width, map->height);
    for (int32_t i = 0; i < map->width * map->height; i++) {
        TCOD_map_set_properties(peer_map, i % map->width, i / map->width, true, map->costs[i] != 0);
    }
    TCOD_dijkstra_t peer = TCOD_dijkstra_new(peer_map, moves == FW_MOVES_8 ? sqrtf(2) : 0);
    fw_random random = fw_random_seed(1);
    timing total = {0};
    for (int done = 0; done < SOURCES;) {
        fw_cell source = any_open_cell(grid, &random);
        if (!fw_grid_connected(grid, 0, source, mainland)) {
            continue;
        }
        double start = bench_seconds();
        bench_require(fw_field_build(field, &(fw_field_query){&source, 1}), "build");
        double middle = bench_seconds();
        TCOD_dijkstra_compute(peer, source.x, source.y);
        total.theirs += (bench_seconds() - middle) * 1e6 / SOURCES;
        total.ours += (middle - start) * 1e6 / SOURCES;
        bench_require(isfinite(fw_field_distance(field, mainland)) ? FW_OK : FW_UNREACHABLE,
                      "a whole field");
        done++;
    }
    TCOD_dijkstra_delete(peer);
    TCOD_map_delete(peer_map);
    fw_field_destroy(field);
    fw_grid_destroy(grid);
    return total;
}

static void compare_fields(const char *data, fw_moves moves, const char *title) {
    bench_heading(title);
    timing logs = {0};
    for (int i = 0; i < MAPS; i++) {
        char path[1024];
        fw_map *map;
        snprintf(path, sizeof path, "%s/movingai/%s.map", data, map_names[i]);
        bench_require(fw_map_load(&(fw_source){.name = path}, NULL, &map, NULL), path);
        timing one = time_fields(map, moves);
        bench_ratio(map_names[i], one.ours, "libtcod", one.theirs, "us");
        logs.ours += log(one.ours) / MAPS;
        logs.theirs += log(one.theirs) / MAPS;
        fw_map_destroy(map);
    }
    bench_ratio("geometric mean", exp(logs.ours), "libtcod", exp(logs.theirs), "us");
}

/* Grass, with forest, mountain and lake on `rough` percent of the cells. */
static fw_grid *make_board(fw_grid_desc desc, uint32_t rough) {
    int32_t side = desc.height = desc.width;
    static const uint8_t rough_costs[] = {2, 2, 3, FW_BLOCKED};
    fw_random random = fw_random_seed(2);
    uint8_t *terrain = malloc((size_t)side * side);
    for (int32_t i = 0; terrain && i < side * side; i++) {
        bool is_rough = fw_random_below(&random, 100) < rough;
        terrain[i] = is_rough ? rough_costs[fw_random_below(&random, 4)] : 1;
    }
    fw_grid *grid = NULL;
    desc.terrain = terrain;
    bench_require(terrain ? fw_grid_create(&desc, &grid) : FW_OUT_OF_MEMORY, "board");
    free(terrain);
    return grid;
}

typedef enum job { JOB_RANGE, JOB_PORTAL_RANGE, JOB_FIELD, JOB_NEAR_FIELD, JOB_SIGHT } job;

/* A unit stands on one cell in fifty. */
static uint8_t *make_marks(size_t count) {
    fw_random random = fw_random_seed(5);
    uint8_t *marks = malloc(count);
    for (size_t i = 0; marks && i < count; i++) {
        marks[i] = fw_random_below(&random, 50) == 0;
    }
    bench_require(marks ? FW_OK : FW_OUT_OF_MEMORY, "marks");
    return marks;
}

static void add_portals(fw_grid *grid, int count, fw_random *random) {
    for (int i = 0; i < count; i++) {
        fw_cell from = any_open_cell(grid, random);
        bench_require(fw_grid_set_portal(grid, from, any_open_cell(grid, random), 1), "portal");
    }
}

/* Each query starts on a fresh random cell. */
static void time_job(const char *what, job kind, int32_t side, fw_moves moves, uint32_t rough) {
    static fw_cell starts[QUERIES];
    fw_grid *grid =
        make_board((fw_grid_desc){side, .moves = moves, .wrap_x = kind == JOB_PORTAL_RANGE}, rough);
    uint8_t *bytes = make_marks((size_t)side * (size_t)side);
    bool is_range = kind == JOB_RANGE || kind == JOB_PORTAL_RANGE;
    fw_range *range;
    fw_field *field;
    bench_require(fw_range_create(&(fw_range_desc){.grid = grid}, &range), "range");
    bench_require(fw_field_create(&(fw_field_desc){.grid = grid}, &field), "field");
    fw_random random = fw_random_seed(3);
    add_portals(grid, kind == JOB_PORTAL_RANGE ? side : 0, &random);
    int count = is_range ? QUERIES : QUERIES / 20;
    double start = 0;
    for (int pass = 0; pass < 2; pass++) { /* the first brings the memory in */
        for (int i = 0; i < count; i++) {
            starts[i] = any_open_cell(grid, &random);
        }
        start = bench_seconds();
        for (int i = 0; i < count; i++) {
            fw_field_query flood = {&starts[i], 1, .limit = kind == JOB_NEAR_FIELD ? 12 : 0};
            bench_require(
                is_range ? fw_range_find(range, &(fw_range_query){starts[i], 0, 6, bytes, 1})
                : kind == JOB_SIGHT ? fw_sight_cast(grid, &(fw_sight){starts[i], 15}, 1, bytes)
                                    : fw_field_build(field, &flood),
                what);
        }
    }
    bench_figure(what, (bench_seconds() - start) * 1e6 / count, "us");
    free(bytes);
    fw_field_destroy(field);
    fw_range_destroy(range);
    fw_grid_destroy(grid);
}

/* libtcod clears its whole map for each view, so the map is small and ours is cleared too. */
static void compare_sight(const char *what, uint32_t rough) {
    enum { SIDE = 64, RADIUS = 15, VIEWS = 4000 };
    static uint8_t seen[SIDE * SIDE];
    static fw_cell origins[VIEWS];
    fw_grid *grid = make_board((fw_grid_desc){SIDE}, rough);
    TCOD_Map *peer = TCOD_map_new(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool open = fw_grid_cost(grid, 0, (fw_cell){i % SIDE, i / SIDE}) != FW_BLOCKED;
        TCOD_map_set_properties(peer, i % SIDE, i / SIDE, open, open);
    }
    fw_random random = fw_random_seed(6);
    for (int i = 0; i < VIEWS; i++) {
        origins[i] = any_open_cell(grid, &random);
    }
    double start = bench_seconds();
    for (int i = 0; i < VIEWS; i++) {
        memset(seen, 0, sizeof seen);
        bench_require(fw_sight_cast(grid, &(fw_sight){origins[i], RADIUS}, 1, seen), what);
    }
    double middle = bench_seconds();
    for (int i = 0; i < VIEWS; i++) {
        TCOD_map_compute_fov(peer, origins[i].x, origins[i].y, RADIUS, true, FOV_SHADOW);
    }
    double theirs = (bench_seconds() - middle) * 1e6 / VIEWS;
    bench_ratio(what, (middle - start) * 1e6 / VIEWS, "libtcod", theirs, "us");
    TCOD_map_delete(peer);
    fw_grid_destroy(grid);
}

/* A `slice` of 0 builds the field in one call. */
static void time_build(const char *what, fw_field *field, const fw_field_query *query, int slice) {
    enum { REPEATS = 4 };
    double start = bench_seconds();
    for (int i = 0; i < REPEATS; i++) {
        fw_status status = slice ? fw_field_begin(field, query) : fw_field_build(field, query);
        while (slice && fw_field_step(field, slice) == FW_PENDING) {
        }
        bench_require(fw_field_is_stale(field) ? FW_STALE : status, what);
    }
    bench_figure(what, (bench_seconds() - start) * 1e6 / REPEATS, "us");
}

static void time_large_fields(const char *title, fw_grid_desc desc, uint32_t rough) {
    enum { SIDE = 512 };
    static float repulsion[SIDE * SIDE];
    desc.width = SIDE;
    fw_grid *grid = make_board(desc, rough);
    fw_random random = fw_random_seed(4);
    fw_cell source = any_open_cell(grid, &random);
    for (int i = 0; i < SIDE * SIDE; i++) {
        repulsion[i] = (float)fw_random_below(&random, 4);
    }
    fw_field *chase, *other;
    bench_require(fw_field_create(&(fw_field_desc){.grid = grid}, &chase), "field");
    bench_require(fw_field_create(&(fw_field_desc){.grid = grid}, &other), "field");
    bench_heading(title);
    time_build("whole", chase, &(fw_field_query){&source, 1}, 0);
    time_build("in slices of 2,000 cells", chase, &(fw_field_query){&source, 1}, 2000);
    time_build("with repulsion", other, &(fw_field_query){&source, 1, .repulsion = repulsion}, 0);
    time_build("a flee field", other, &(fw_field_query){.flee = chase}, 0);
    fw_field_destroy(other);
    fw_field_destroy(chase);
    fw_grid_destroy(grid);
}

int main(int argc, char **argv) {
    bench_require(argc == 2 ? FW_OK : FW_BAD_ARGUMENT, "the data folder");
    compare_fields(argv[1], FW_MOVES_8, "A whole distance field, 8 moves");
    compare_fields(argv[1], FW_MOVES_4, "A whole distance field, 4 moves");
    bench_heading("Movement range 6");
    time_job("squares, 32x32, open", JOB_RANGE, 32, FW_MOVES_4, 0);
    time_job("squares, 32x32, rough", JOB_RANGE, 32, FW_MOVES_4, 35);
    time_job("squares, 1000x1000, open", JOB_RANGE, 1000, FW_MOVES_4, 0);
    time_job("squares, 1000x1000, rough", JOB_RANGE, 1000, FW_MOVES_4, 35);
    time_job("hexagons, 32x32, rough", JOB_RANGE, 32, FW_MOVES_HEX_ODD_ROWS, 35);
    time_job("hexagons, 1000x1000, rough", JOB_RANGE, 1000, FW_MOVES_HEX_ODD_ROWS, 35);
    time_job("squares, 1000x1000, wrapped, 1000 portals", JOB_PORTAL_RANGE, 1000, FW_MOVES_4, 35);
    bench_heading("Fields on rough ground, and sight");
    time_job("whole field, 26x26", JOB_FIELD, 26, FW_MOVES_4, 35);
    time_job("whole field, 100x100", JOB_FIELD, 100, FW_MOVES_4, 35);
    time_job("field of limit 12, 1000x1000", JOB_NEAR_FIELD, 1000, FW_MOVES_4, 35);
    time_job("sight of radius 15, 1000x1000", JOB_SIGHT, 1000, FW_MOVES_8, 35);
    time_job("the same on hexagons", JOB_SIGHT, 1000, FW_MOVES_HEX_ODD_ROWS, 35);
    compare_sight("sight of radius 15, 64x64, open", 0);
    compare_sight("sight of radius 15, 64x64, rough", 35);
    time_large_fields("Fields on 512x512, 8 moves, open", (fw_grid_desc){0}, 0);
    time_large_fields("Fields on 512x512, 8 moves, rough", (fw_grid_desc){0}, 35);
    time_large_fields("Fields on 512x512, 4 moves, rough", (fw_grid_desc){.moves = FW_MOVES_4}, 35);
    time_large_fields("Fields on 512x512, 8 moves, rough, wrapped", (fw_grid_desc){.wrap_x = true},
                      35);
    return 0;
}
