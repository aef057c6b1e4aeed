/* Fields, ranges, influence and sight on one rough map, under each kind of moves. */
#include "golden.h"

#include "foewit/field.h"
#include "foewit/hash.h"
#include "foewit/influence.h"
#include "foewit/random.h"
#include "foewit/range.h"
#include "foewit/sight.h"

enum { SIDE = 48, CELLS = SIDE * SIDE };

static uint64_t hash_field(uint64_t hash, const fw_field *field) {
    for (int32_t i = 0; i < CELLS; i++) {
        fw_cell cell = {i % SIDE, i / SIDE}, next;
        hash = fw_hash_u64(hash, (uint64_t)fw_field_next(field, cell, &next));
        hash = fw_hash_bytes(hash, &next, sizeof next);
        hash = fw_hash_float(hash, (float)fw_field_distance(field, cell));
    }
    return hash;
}

static uint64_t hash_fields(uint64_t hash, const fw_grid *grid, fw_cell center) {
    fw_field *chase, *flight;
    fw_influence *danger;
    fw_field_create(&(fw_field_desc){.grid = grid}, &chase);
    fw_field_create(&(fw_field_desc){.grid = grid}, &flight);
    fw_influence_create(&(fw_influence_desc){.grid = grid}, &danger);
    fw_field_query query = {.sources = &center, .source_count = 1, .partial = true};
    fw_field_begin(chase, &query);
    fw_field_step(chase, 500);
    hash = hash_field(hash, chase);
    fw_field_build(chase, &query);
    fw_influence_add(danger, &(fw_charge){.cell = center, .strength = 30, .radius = 11}, 1);
    fw_field_build(flight,
                   &(fw_field_query){.flee = chase, .repulsion = fw_influence_values(danger)});
    hash = hash_field(hash_field(hash, chase), flight);
    hash = fw_hash_bytes(hash, fw_influence_values(danger), CELLS * sizeof(float));
    fw_influence_destroy(danger);
    fw_field_destroy(flight);
    fw_field_destroy(chase);
    return hash;
}

static uint64_t hash_surroundings(uint64_t hash, const fw_grid *grid, fw_cell center) {
    uint8_t seen[CELLS] = {0};
    fw_sight_cast(grid, &(fw_sight){center, 14, 0.8f, 2.5f}, 1, seen);
    fw_range *range;
    fw_range_create(&(fw_range_desc){.grid = grid}, &range);
    fw_range_find(range, &(fw_range_query){center, 0, 9, seen, .no_stop_mask = 1});
    int32_t count;
    const fw_cell *cells = fw_range_cells(range, &count);
    hash = fw_hash_bytes(hash, cells, (size_t)count * sizeof *cells);
    fw_range_destroy(range);
    return fw_hash_bytes(hash, seen, sizeof seen);
}

uint64_t golden_fields(void) {
    fw_random random = fw_random_seed(1);
    uint64_t hash = 0;
    for (int scene = 0; scene < 6; scene++) {
        uint8_t terrain[CELLS];
        for (int32_t i = 0; i < CELLS; i++) {
            uint32_t roll = fw_random_below(&random, 8);
            terrain[i] = roll == 0 ? FW_BLOCKED : roll == 1 && scene % 2 ? 4 : 1;
        }
        fw_cell center = {SIDE / 2, SIDE / 2};
        terrain[center.y * SIDE + center.x] = 1;
        fw_grid *grid;
        fw_grid_create(&(fw_grid_desc){SIDE, SIDE, terrain, (fw_moves)(scene / 2)}, &grid);
        hash = hash_surroundings(hash_fields(hash, grid, center), grid, center);
        fw_grid_destroy(grid);
    }
    return hash;
}
