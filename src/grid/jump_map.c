/* Builds the tables of a jump map, and repairs them after an edit. */
#include "core/memory.h"
#include "core/numbers.h"
#include "grid/jump_tables.h"

/* The bit of the direction that is `eighths` of a circle clockwise from `direction`. */
static unsigned jump_turned(unsigned direction, int eighths) {
    unsigned angle = (direction % 4 * 2 + direction / 4 + (unsigned)eighths) % 8;
    return 1u << (angle / 2 + angle % 2 * 4);
}

/* The turns to one side (1 or -1) that must be taken here, because a wall keeps the previous cell
 * from making them as cheaply. */
static unsigned jump_forced_steps(const fw_grid *grid, unsigned arrival, unsigned exits, int side) {
    unsigned half_turn = jump_turned(arrival, side), full_turn = jump_turned(arrival, 2 * side);
    bool wall_behind = !(exits & jump_turned(arrival, 3 * side));
    if (arrival >= FWI_SOUTH_EAST) {
        return wall_behind ? full_turn : 0;
    }
    if (grid->moves == FW_MOVES_8 && grid->corners != FW_CORNERS_NEVER) {
        return exits & full_turn ? 0 : half_turn;
    }
    return wall_behind ? half_turn | full_turn : 0;
}

static void jump_tabulate_onward(fwi_jump_map *map) {
    bool four_moves = map->grid->moves == FW_MOVES_4;
    for (unsigned exits = 0; exits <= UINT8_MAX; exits++) {
        unsigned steps = four_moves ? exits & 0x0f : exits;
        map->onward[FWI_NOWHERE][exits] = (uint8_t)steps;
        for (unsigned arrival = 0; arrival < FWI_DIRECTIONS; arrival++) {
            unsigned wanted = fwi_jump_natural(four_moves, arrival) |
                              jump_forced_steps(map->grid, arrival, exits, 1) |
                              jump_forced_steps(map->grid, arrival, exits, -1);
            map->onward[arrival][exits] = (uint8_t)(wanted & steps);
            bool forced = wanted & steps & ~fwi_jump_natural(four_moves, arrival);
            if ((fwi_jump_leading(four_moves) & steps) >> arrival & 1 && !forced) {
                map->passes[exits] |= (uint8_t)fwi_jump_passes(arrival);
            }
        }
    }
}

static uint32_t jump_mean_cost(const fwi_layer *layer) {
    int64_t count = 0, sum = 0;
    for (int32_t cost = layer->min_cost; cost <= layer->max_cost; cost++) {
        count += layer->cost_counts[cost];
        sum += (int64_t)layer->cost_counts[cost] * cost;
    }
    return count > 0 ? (uint32_t)(sum / count) : 1;
}

/* Notes what surrounds a cell. With four moves a turn is forced by a wall at a corner, so there the
 * diagonal bits of `exits` say which corners are open. */
FWI_INLINE void jump_survey(const fwi_jump_map *map, int32_t index) {
    const uint8_t *cost = &map->layer->costs[index];
    unsigned open = 0, different = 0;
    for (unsigned d = 0; d < FWI_DIRECTIONS; d++) {
        uint8_t other = cost[map->grid->offsets[d]];
        open |= (unsigned)(other != FW_BLOCKED) << d;
        different |= (unsigned)(other != *cost) << d;
    }
    bool with_corners = map->grid->moves == FW_MOVES_4 && *cost != FW_BLOCKED;
    unsigned exits = with_corners ? open : map->layer->exits[index];
    fwi_jump_cell *cell = &map->cells[index];
    cell->exits = (uint8_t)exits;
    cell->mixed = different & exits;
    map->marks[index] = map->passes[exits] | (map->marks[index] & 0x0f);
}

/* Derives a cell's ray from that of the next cell along it. False if it stays as it was. */
FWI_INLINE bool jump_cast(const fwi_jump_map *map, ptrdiff_t index, ptrdiff_t offset, unsigned d) {
    fwi_jump_cell *cell = &map->cells[index];
    uint8_t *marks = &map->marks[index];
    const fwi_jump_cell *next = cell + offset;
    unsigned bit = 1u << d, steps = 0, jumps = 0;
    if (cell->exits & bit) {
        if ((map->onward[d][next->exits] & ~bit) | next->mixed) {
            steps = 1;
            jumps = bit;
        } else {
            bool at_limit = next->rays[d] == FWI_RAY_LIMIT;
            steps = next->rays[d] + !at_limit;
            jumps = at_limit ? bit : marks[offset] & bit;
        }
    }
    bool changed = cell->rays[d] != steps || (*marks & bit) != jumps;
    cell->rays[d] = (uint8_t)steps;
    *marks = (uint8_t)((*marks & ~bit) | jumps);
    return changed;
}

/* Casts again the rays that run into a cell along `d`, as far back as they change. */
FWI_INLINE void jump_cast_behind(const fwi_jump_map *map, ptrdiff_t index, unsigned d) {
    ptrdiff_t offset = map->grid->offsets[d];
    do {
        index -= offset;
    } while (jump_cast(map, index, offset, d));
}

/* Casts a box's rays in a horizontal and a vertical direction, going against both so that each
 * cell comes after those that it depends on. `from` is the corner that they point at. */
FWI_INLINE void jump_cast_box(const fwi_jump_map *map, fw_cell from, fw_cell size, unsigned across,
                              unsigned down) {
    ptrdiff_t along_row = map->grid->offsets[across], along_column = map->grid->offsets[down];
    ptrdiff_t corner = fwi_grid_index(map->grid, from);
    for (int32_t y = 0; y < size.y; y++) {
        ptrdiff_t row = corner - y * along_column;
        for (int32_t x = 0; x < size.x; x++) {
            jump_cast(map, row - x * along_row, along_row, across);
            jump_cast(map, row - x * along_row, along_column, down);
        }
        jump_cast_behind(map, row - (size.x - 1) * along_row, across);
    }
    for (int32_t x = 0; x < size.x; x++) {
        jump_cast_behind(map, corner - (size.y - 1) * along_column - x * along_row, down);
    }
}

void fwi_jump_map_repair(fwi_jump_map *map, fw_cell first, fw_cell last) {
    const fw_grid *grid = map->grid;
    first = (fw_cell){fwi_max(first.x, 0), fwi_max(first.y, 0)};
    last = (fw_cell){fwi_min(last.x, grid->width - 1), fwi_min(last.y, grid->height - 1)};
    map->landmarks.rows = NULL;
    map->mean_cost = jump_mean_cost(map->layer);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            jump_survey(map, fwi_grid_index(grid, (fw_cell){x, y}));
        }
    }
    fw_cell size = {last.x - first.x + 1, last.y - first.y + 1};
    jump_cast_box(map, last, size, FWI_EAST, FWI_SOUTH);
    jump_cast_box(map, first, size, FWI_WEST, FWI_NORTH);
}

fwi_jump_map *fwi_jump_map_create(const fw_grid *grid, const fwi_layer *layer) {
    fwi_jump_map *map = fwi_allocate(&grid->allocator, 1, sizeof *map);
    if (!map) {
        return NULL;
    }
    map->grid = grid;
    map->layer = layer;
    map->cells = fwi_allocate(&grid->allocator, (size_t)grid->cell_count, sizeof *map->cells);
    size_t margin = FWI_SWEEP_BLOCK * ((size_t)grid->stride + 1);
    map->marks_block = fwi_allocate(&grid->allocator, (size_t)grid->cell_count + 2 * margin, 1);
    if (!map->cells || !map->marks_block) {
        fwi_jump_map_destroy(map);
        return NULL;
    }
    map->marks = map->marks_block + margin;
    jump_tabulate_onward(map);
    fwi_jump_map_repair(map, (fw_cell){0, 0}, (fw_cell){grid->width, grid->height});
    return map;
}

void fwi_jump_map_destroy(fwi_jump_map *map) {
    if (map) {
        const fw_allocator *allocator = &map->grid->allocator;
        fwi_release(allocator, map->landmarks.block);
        fwi_release(allocator, map->marks_block);
        fwi_release(allocator, map->cells);
        fwi_release(allocator, map);
    }
}
