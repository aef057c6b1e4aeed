#include "golden.h"

#include "foewit/hash.h"
#include "foewit/path.h"
#include "foewit/random.h"

enum { SIDE = 40, ROOM = 256 };

static fw_cell any_cell(fw_random *random) {
    int32_t index = (int32_t)fw_random_below(random, SIDE * SIDE);
    return (fw_cell){index % SIDE, index / SIDE};
}

static void edit(fw_grid *grid, fw_random *random, bool with_extras) {
    fw_cell cell = any_cell(random), other = any_cell(random);
    uint32_t kind = fw_random_below(random, 64);
    if (with_extras && kind == 0) {
        fw_grid_set_portal(grid, cell, other, 3);
    } else if (with_extras && kind < 12) {
        fw_grid_set_edge(grid, cell, (fw_cell){cell.x + 1, cell.y}, (fw_edge)(kind % 3));
    } else {
        fw_grid_set(grid, cell, (int32_t)kind % 4);
    }
}

static uint64_t hash_searches(uint64_t hash, fw_grid *grid, fw_search *search, bool with_extras) {
    fw_random random = fw_random_seed(hash);
    for (int32_t i = 0; i < 60; i++) {
        fw_query query = {
            .start = any_cell(&random), .range = i % 5 ? 0 : 6, .in_sight = i % 5 == 0};
        query.goal = any_cell(&random);
        query.movement = i % 2;
        query.partial = query.leave_blocked_start = true;
        query.smooth = i % 3 == 0;
        query.turn_cost = i % 7 ? 0 : 0.3f;
        fw_cell cells[ROOM];
        fw_path path = {.cells = cells, .capacity = ROOM};
        fw_status status = i % 4 ? FW_PENDING : fw_search_find(search, &query, &path);
        for (fw_search_begin(search, &query); status == FW_PENDING;) {
            edit(grid, &random, with_extras);
            status = fw_search_step(search, 20, &path);
        }
        hash = fw_hash_u64(fw_hash_float(hash, (float)path.cost), (uint64_t)path.nodes);
        hash = fw_hash_bytes(hash, cells, status >= 0 ? (size_t)path.count * sizeof *cells : 0);
    }
    return fw_hash_u64(hash, fw_grid_hash(grid));
}

uint64_t golden_path(void) {
    static const int32_t costs[] = {FW_BLOCKED, 1, 3, 1}, breaks[] = {0, 0, 0, 4};
    uint64_t hash = 0;
    for (int32_t scene = 0; scene < 12; scene++) {
        fw_moves moves = (fw_moves)(scene / 2);
        fw_movement classes[] = {{costs}, {costs, breaks, moves <= FW_MOVES_4 ? 2 : 1}};
        fw_grid_desc desc = {SIDE,
                             SIDE,
                             NULL,
                             moves,
                             .wrap_x = scene % 4 == 1,
                             .classes = classes,
                             .class_count = 2,
                             .terrain_count = 4};
        fw_grid *grid;
        fw_search *search;
        fw_grid_create(&desc, &grid);
        fw_search_create(&(fw_search_desc){.grid = grid}, &search);
        hash = hash_searches(hash, grid, search, scene % 2);
        fw_search_destroy(search);
        fw_grid_destroy(grid);
    }
    return hash;
}
