#include "golden.h"

#include "foewit/hash.h"
#include "foewit/path.h"
#include "foewit/random.h"

enum { SIDE = 64, CELLS = SIDE * SIDE };

static fw_cell any_cell(fw_random *random) {
    int32_t index = (int32_t)fw_random_below(random, CELLS);
    return (fw_cell){index % SIDE, index / SIDE};
}

static uint64_t hash_paths(uint64_t hash, fw_search *search, fw_random *random) {
    static fw_cell cells[CELLS];
    for (int i = 0; i < 40; i++) {
        fw_query query = {.start = any_cell(random)};
        query.goal = any_cell(random);
        fw_path path = {.cells = cells, .capacity = CELLS};
        fw_search_find(search, &query, &path);
        hash = fw_hash_u64(fw_hash_u64(hash, (uint64_t)path.nodes), (uint64_t)(path.cost * 1e9));
        for (int32_t k = 0; k < path.count; k++) {
            hash = fw_hash_u64(hash, (uint64_t)cells[k].y * SIDE + (uint64_t)cells[k].x);
        }
    }
    return hash;
}

/* Each rule of movement, on even and then on weighted ground, unprepared and prepared. */
uint64_t golden_fast_search(void) {
    static const fw_grid_desc descs[] = {{SIDE, SIDE, .corners = FW_CORNERS_NEVER},
                                         {SIDE, SIDE, .corners = FW_CORNERS_ONE},
                                         {SIDE, SIDE, .corners = FW_CORNERS_ALWAYS},
                                         {SIDE, SIDE, .moves = FW_MOVES_4}};
    fw_random random = fw_random_seed(1);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        fw_grid *grid;
        fw_search *search;
        fw_grid_create(&descs[i], &grid);
        fw_search_create(&(fw_search_desc){.grid = grid}, &search);
        for (int32_t cost = FW_BLOCKED; cost <= 3; cost += 3) {
            for (int edit = 0; edit < CELLS / 8; edit++) {
                fw_grid_set(grid, any_cell(&random), cost);
            }
            hash = hash_paths(hash, search, &random);
            fw_grid_prepare(grid);
            hash = hash_paths(hash, search, &random);
        }
        fw_search_destroy(search);
        fw_grid_destroy(grid);
    }
    return hash;
}
