/* The rules of movement: from terrain and edges to one class's costs and exits. */
#include "grid/upkeep.h"

#include "core/memory.h"
#include "core/numbers.h"
#include "grid/jump_map.h"

fw_status fwi_layer_describe(const fw_grid *grid, fwi_layer *layer, const fw_movement *movement) {
    if (movement->size < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (movement->size > FW_MAX_UNIT_SIZE) {
        return FW_OVER_LIMIT;
    }
    if (movement->size > 1 && fwi_grid_is_hex(grid)) {
        return FW_UNSUPPORTED;
    }
    layer->size = fwi_max(movement->size, 1);
    for (int32_t t = 0; t < grid->terrain_count; t++) {
        int32_t cost = movement->costs ? movement->costs[t] : t;
        int32_t breaking = movement->break_costs ? movement->break_costs[t] : 0;
        if (cost < 0 || breaking < 0 || cost > FW_MAX_COST - breaking) {
            return FW_BAD_COST;
        }
        layer->terrain_costs[t] = (uint8_t)(cost + breaking);
        layer->terrain_breaks[t] = breaking > 0;
    }
    return FW_OK;
}

/* ---- Costs ---- */

typedef struct layer_footing {
    uint8_t cost;
    bool breakable;
} layer_footing;

static bool layer_has_wall(const fw_grid *grid, int32_t index, int direction) {
    return grid->barrier_count > 0 && grid->barriers[index] >> direction & 1 &&
           grid->barriers[fwi_grid_step(grid, index, direction)] >> fwi_opposite(direction) & 1;
}

/* A large unit needs every cell under it open, with no thin wall between them. */
static layer_footing layer_footing_at(const fw_grid *grid, const fwi_layer *layer, fw_cell at) {
    layer_footing footing = {0};
    for (int32_t y = 0; y < layer->size; y++) {
        for (int32_t x = 0; x < layer->size; x++) {
            fw_cell cell = fwi_grid_wrap(grid, (fw_cell){at.x + x, at.y + y});
            if (!fwi_grid_contains(grid, cell)) {
                return (layer_footing){FW_BLOCKED};
            }
            int32_t index = fwi_grid_index(grid, cell);
            uint8_t cost = layer->terrain_costs[grid->terrain[index]];
            if (cost == FW_BLOCKED || (x > 0 && layer_has_wall(grid, index, FWI_WEST)) ||
                (y > 0 && layer_has_wall(grid, index, FWI_NORTH))) {
                return (layer_footing){FW_BLOCKED};
            }
            footing.cost = cost > footing.cost ? cost : footing.cost;
            footing.breakable |= layer->terrain_breaks[grid->terrain[index]];
        }
    }
    return footing;
}

FWI_INLINE bool layer_breaks_at(const fwi_layer *layer, int32_t index) {
    return layer->breakable && layer->breakable[index];
}

FWI_INLINE void layer_put_footing(fwi_layer *layer, int32_t index, layer_footing footing) {
    layer->costs[index] = footing.cost;
    layer->cost_counts[footing.cost]++;
    if (layer->breakable) {
        layer->breakable_count += footing.breakable - layer->breakable[index];
        layer->breakable[index] = footing.breakable;
    }
}

/* `low` and `high` enclose every cost in use. */
static void layer_narrow_costs(fwi_layer *layer, int32_t low, int32_t high) {
    while (high > 1 && layer->cost_counts[high] == 0) {
        high--;
    }
    while (low < high && layer->cost_counts[low] == 0) {
        low++;
    }
    layer->min_cost = fwi_min(low, high);
    layer->max_cost = high;
}

/* ---- Exits ---- */

/* A large unit may take only the steps that each of its cells may. */
static unsigned layer_barriers_at(const fw_grid *grid, const fwi_layer *layer, fw_cell at) {
    unsigned barriers = 0;
    for (int32_t i = 0; i < layer->size * layer->size; i++) {
        fw_cell cell;
        if (fwi_patch_cell(grid, (fwi_patch){at, layer->size}, i, &cell)) {
            barriers |= grid->barriers[fwi_grid_index(grid, cell)];
        }
    }
    return barriers;
}

/* A diagonal passes two ways round a corner: one starts with the side before it, going clockwise,
 * and the other with the side after. Each has one bit for each of the four diagonals. */
typedef struct layer_flanks {
    unsigned before, after;
} layer_flanks;

FWI_INLINE layer_flanks layer_flanks_of(unsigned sides) {
    sides &= FWI_SIDES;
    return (layer_flanks){sides, (sides >> 1 | sides << 3) & FWI_SIDES};
}

/* The diagonals, as directions, that the corner rule allows. */
FWI_INLINE unsigned layer_diagonals(fw_corners corners, unsigned open, layer_flanks unfenced) {
    layer_flanks clear = layer_flanks_of(corners == FW_CORNERS_ALWAYS ? FWI_SIDES : open);
    unsigned before = clear.before & unfenced.before, after = clear.after & unfenced.after;
    return (corners == FW_CORNERS_NEVER ? before & after : before | after) << FWI_SOUTH_EAST;
}

static layer_flanks layer_unfenced_flanks(const fw_grid *grid, const fwi_layer *layer, fw_cell cell,
                                          unsigned barriers) {
    layer_flanks flanks = layer_flanks_of(~barriers);
    for (int side = 0; side < 4 && grid->barrier_count > 0; side++) {
        unsigned onward = layer_barriers_at(grid, layer, fwi_grid_beside(grid, cell, side));
        int next = (side + 1) % 4, previous = (side + 3) % 4;
        flanks.before &= ~((onward >> next & 1) << side);
        flanks.after &= ~((onward >> previous & 1) << previous);
    }
    return flanks;
}

unsigned fwi_layer_ways_out(const fw_grid *grid, const fwi_layer *layer, fw_cell cell) {
    unsigned open = 0, breakable = 0;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        int32_t next = fwi_grid_index(grid, fwi_grid_beside(grid, cell, d));
        open |= (unsigned)(layer->costs[next] != FW_BLOCKED) << d;
        breakable |= (unsigned)layer_breaks_at(layer, next) << d;
    }
    unsigned barriers = grid->barrier_count > 0 ? layer_barriers_at(grid, layer, cell) : 0;
    unsigned exits = open & ~barriers & fwi_grid_directions(grid, cell);
    if (grid->moves != FW_MOVES_8) {
        return exits;
    }
    if (layer_breaks_at(layer, fwi_grid_index(grid, cell))) {
        return exits & FWI_SIDES;
    }
    layer_flanks unfenced = layer_unfenced_flanks(grid, layer, cell, barriers);
    return exits &
           (FWI_SIDES | (layer_diagonals(grid->corners, open & ~breakable, unfenced) & ~breakable));
}

static void layer_put_exits(const fw_grid *grid, fwi_layer *layer, fw_cell cell) {
    int32_t index = fwi_grid_index(grid, cell);
    bool open = layer->costs[index] != FW_BLOCKED;
    layer->exits[index] = open ? (uint8_t)fwi_layer_ways_out(grid, layer, cell) : 0;
}

/* On a plain layer the exits depend only on which neighbours are open, so a table has them all. */
static void layer_build_plain_exits(const fw_grid *grid, fwi_layer *layer) {
    uint8_t exits_by_open[256];
    for (unsigned open = 0; open < 256; open++) {
        unsigned diagonals = layer_diagonals(grid->corners, open, layer_flanks_of(FWI_SIDES));
        exits_by_open[open] =
            (uint8_t)(open & (grid->moves == FW_MOVES_8 ? diagonals | FWI_SIDES : FWI_SIDES));
    }
    const uint8_t *costs = layer->costs;
    uint8_t *exits = layer->exits;
    int32_t first = grid->stride + 1, end = grid->cell_count - first;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        int32_t offset = grid->offsets[d];
        uint8_t bit = (uint8_t)(1 << d);
        for (int32_t index = first; index < end; index++) {
            exits[index] |= costs[index + offset] != FW_BLOCKED ? bit : 0;
        }
    }
    for (int32_t index = first; index < end; index++) {
        exits[index] = exits_by_open[costs[index] != FW_BLOCKED ? exits[index] : 0];
    }
}

/* ---- Building and repair ---- */

static bool layer_allocate(const fw_grid *grid, fwi_layer *layer) {
    const fw_allocator *allocator = &grid->allocator;
    size_t cells = (size_t)grid->cell_count, rims = (size_t)grid->chunk_count * FWI_CHUNK_RIM;
    bool breaks = memchr(layer->terrain_breaks, true, sizeof layer->terrain_breaks) != NULL;
    fwi_regions *regions = &layer->regions;
    layer->costs = fwi_allocate(allocator, cells, 1);
    layer->exits = fwi_allocate(allocator, cells, 1);
    layer->breakable = breaks ? fwi_allocate(allocator, cells, 1) : NULL;
    regions->links = fwi_allocate(allocator, cells, 1);
    regions->pieces = fwi_allocate(allocator, cells, 1);
    regions->labels = fwi_allocate(allocator, rims, sizeof *regions->labels);
    regions->next = fwi_allocate(allocator, rims, 1);
    return layer->costs && layer->exits && (layer->breakable || !breaks) && regions->links &&
           regions->pieces && regions->labels && regions->next;
}

void fwi_layer_release(const fw_grid *grid, fwi_layer *layer) {
    fwi_jump_map_destroy(layer->jump);
    fwi_release(&grid->allocator, layer->costs);
    fwi_release(&grid->allocator, layer->exits);
    fwi_release(&grid->allocator, layer->breakable);
    fwi_release(&grid->allocator, layer->regions.links);
    fwi_release(&grid->allocator, layer->regions.pieces);
    fwi_release(&grid->allocator, layer->regions.labels);
    fwi_release(&grid->allocator, layer->regions.next);
}

static void layer_build_costs(const fw_grid *grid, fwi_layer *layer) {
    for (fw_cell cell = {0, 0}; cell.y < grid->height; cell.y++) {
        for (cell.x = 0; cell.x < grid->width; cell.x++) {
            int32_t index = fwi_grid_index(grid, cell);
            uint8_t terrain = grid->terrain[index];
            layer_footing own = {layer->terrain_costs[terrain], layer->terrain_breaks[terrain]};
            layer_put_footing(layer, index,
                              layer->size == 1 ? own : layer_footing_at(grid, layer, cell));
        }
    }
    layer_narrow_costs(layer, 1, FW_MAX_COST);
}

bool fwi_layer_build(fw_grid *grid, fwi_layer *layer) {
    if (!layer_allocate(grid, layer)) {
        return false;
    }
    layer_build_costs(grid, layer);
    if (fwi_layer_is_plain(grid, layer)) {
        layer_build_plain_exits(grid, layer);
    } else {
        for (int32_t i = 0; i < grid->width * grid->height; i++) {
            layer_put_exits(grid, layer, (fw_cell){i % grid->width, i / grid->width});
        }
    }
    fwi_regions_build(grid, layer);
    if (fwi_grid_is_hex(grid) || grid->wraps) {
        return true;
    }
    layer->jump = fwi_jump_map_create(grid, layer);
    return layer->jump != NULL;
}

enum { LAYER_COSTS_CHANGED = 1, LAYER_EXITS_CHANGED = 2 };

static unsigned layer_repair_cost(const fw_grid *grid, fwi_layer *layer, fw_cell cell) {
    int32_t index = fwi_grid_index(grid, cell);
    layer_footing old = {layer->costs[index], layer_breaks_at(layer, index)};
    layer_footing now = layer_footing_at(grid, layer, cell);
    layer->cost_counts[old.cost]--;
    layer_put_footing(layer, index, now);
    int32_t low = now.cost == FW_BLOCKED ? layer->min_cost : fwi_min(layer->min_cost, now.cost);
    layer_narrow_costs(layer, low, fwi_max(layer->max_cost, now.cost));
    if ((now.cost == FW_BLOCKED) != (old.cost == FW_BLOCKED) || now.breakable != old.breakable) {
        return LAYER_EXITS_CHANGED;
    }
    return now.cost != old.cost ? LAYER_COSTS_CHANGED : 0;
}

void fwi_layer_repair(fw_grid *grid, fwi_layer *layer, fw_cell cell, bool edges_changed) {
    fwi_patch around = fwi_patch_around(layer, cell);
    fwi_patch covering = {{around.corner.x + 1, around.corner.y + 1}, layer->size};
    unsigned changes = edges_changed ? LAYER_EXITS_CHANGED : 0;
    fw_cell position;
    for (int32_t i = 0; i < covering.side * covering.side; i++) {
        if (fwi_patch_cell(grid, covering, i, &position)) {
            changes |= layer_repair_cost(grid, layer, position);
        }
    }
    if (changes & LAYER_EXITS_CHANGED) {
        for (int32_t i = 0; i < around.side * around.side; i++) {
            if (fwi_patch_cell(grid, around, i, &position)) {
                layer_put_exits(grid, layer, position);
            }
        }
        fwi_regions_repair(grid, layer, around);
    }
    if (changes && layer->jump) {
        fwi_jump_map_repair(layer->jump, around.corner, (fw_cell){cell.x + 1, cell.y + 1});
    }
}
