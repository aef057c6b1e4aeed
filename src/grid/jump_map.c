/* Builds the tables of a jump map, and repairs them after an edit. */
#include "core/memory.h"
#include "core/numbers.h"
#include "grid/jump_tables.h"

/* An edit rewrites rays up to their limit. On a map too large for the processor's caches, each step
 * along a column is a trip to memory, so there the limit is lower. */
enum { JUMP_RAY_LIMIT = UINT8_MAX, JUMP_LARGE_MAP = 1 << 21, JUMP_LARGE_COLUMN_LIMIT = 64 };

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
        unsigned steps = four_moves ? exits & FWI_SIDES : exits;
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

/* By the geometric mean, so that a few dear cells do not hide the many cheap ones. */
static int jump_cost_bits(const fwi_layer *layer) {
    int64_t count = 0, bits = 0;
    for (int32_t cost = layer->min_cost; cost <= layer->max_cost; cost++) {
        count += layer->cost_counts[cost];
        bits += (int64_t)layer->cost_counts[cost] * fwi_highest_bit((uint64_t)cost);
    }
    return count > 0 ? (int)(bits / count) : 0;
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
    map->marks[index] = map->passes[exits] | (map->marks[index] & FWI_SIDES);
}

/* The rays of one direction. */
typedef struct jump_rays {
    fwi_jump_cell *cells;
    uint8_t *marks;
    const uint8_t *onward;
    ptrdiff_t offset;
    unsigned direction, limit;
} jump_rays;

typedef struct jump_ray {
    unsigned steps, mark;
} jump_ray;

FWI_INLINE jump_rays jump_rays_toward(const fwi_jump_map *map, unsigned d) {
    return (jump_rays){
        map->cells, map->marks, map->onward[d], map->grid->offsets[d], d, map->ray_limits[d % 2]};
}

FWI_INLINE jump_ray jump_get(jump_rays rays, ptrdiff_t index) {
    return (jump_ray){rays.cells[index].rays[rays.direction],
                      rays.marks[index] & 1u << rays.direction};
}

FWI_INLINE void jump_put(jump_rays rays, ptrdiff_t index, jump_ray ray) {
    rays.cells[index].rays[rays.direction] = (uint8_t)ray.steps;
    rays.marks[index] = (uint8_t)((rays.marks[index] & ~(1u << rays.direction)) | ray.mark);
}

/* The ray from one step further back. */
FWI_INLINE jump_ray jump_lengthen(jump_rays rays, jump_ray ray) {
    return ray.steps == rays.limit ? (jump_ray){ray.steps, 1u << rays.direction}
                                   : (jump_ray){ray.steps + 1, ray.mark};
}

/* Derives a cell's ray from the next cell along it. */
FWI_INLINE jump_ray jump_cast(jump_rays rays, ptrdiff_t index) {
    unsigned ahead = 1u << rays.direction;
    jump_ray ray = {0, 0};
    if (rays.cells[index].exits & ahead) {
        const fwi_jump_cell *next = &rays.cells[index + rays.offset];
        bool is_jump_point = (rays.onward[next->exits] & ~ahead) | next->mixed;
        ray = is_jump_point ? (jump_ray){1, ahead}
                            : jump_lengthen(rays, jump_get(rays, index + rays.offset));
    }
    jump_put(rays, index, ray);
    return ray;
}

/* Mends the rays that run into a cell at the edge of a change. Behind it no wall or jump point has
 * come or gone, so the old rays tell where to stop. */
FWI_INLINE void jump_cast_behind(jump_rays rays, ptrdiff_t index) {
    index -= rays.offset;
    if (rays.cells[index].exits == 0) {
        return; /* a wall, or the border */
    }
    jump_ray ray = jump_cast(rays, index);
    for (;;) {
        index -= rays.offset;
        ray = jump_lengthen(rays, ray);
        jump_ray old = jump_get(rays, index);
        bool ends_sooner = old.steps == 0 || (old.steps == 1 && old.mark);
        if (ends_sooner || (old.steps == ray.steps && old.mark == ray.mark)) {
            return;
        }
        jump_put(rays, index, ray);
    }
}

/* Casts a box's rays in a horizontal and a vertical direction, going against both so that each
 * cell comes after those that it depends on. `from` is the corner that they point at. */
FWI_INLINE void jump_cast_box(const fwi_jump_map *map, fw_cell from, fw_cell size, unsigned across,
                              unsigned down) {
    jump_rays rows = jump_rays_toward(map, across), columns = jump_rays_toward(map, down);
    ptrdiff_t corner = fwi_grid_index(map->grid, from);
    for (int32_t y = 0; y < size.y; y++) {
        ptrdiff_t row = corner - y * columns.offset;
        for (int32_t x = 0; x < size.x; x++) {
            jump_cast(rows, row - x * rows.offset);
            jump_cast(columns, row - x * rows.offset);
        }
        jump_cast_behind(rows, row - (size.x - 1) * rows.offset);
    }
    for (int32_t x = 0; x < size.x; x++) {
        jump_cast_behind(columns, corner - (size.y - 1) * columns.offset - x * rows.offset);
    }
}

void fwi_jump_map_repair(fwi_jump_map *map, fw_cell first, fw_cell last) {
    const fw_grid *grid = map->grid;
    first = (fw_cell){fwi_max(first.x, 0), fwi_max(first.y, 0)};
    last = (fw_cell){fwi_min(last.x, grid->width - 1), fwi_min(last.y, grid->height - 1)};
    map->landmarks.rows = NULL;
    map->cost_bits = jump_cost_bits(map->layer);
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
    map->ray_limits[0] = JUMP_RAY_LIMIT;
    map->ray_limits[1] =
        grid->cell_count < JUMP_LARGE_MAP ? JUMP_RAY_LIMIT : JUMP_LARGE_COLUMN_LIMIT;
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
