/* Bodies on the grid: what they cover, how they move, and short searches among them. */
#include "steer/crowd.h"

#include "core/numbers.h"

bool fwi_crowd_fits(const fw_grid *grid, int32_t size, fw_cell cell) {
    return fwi_grid_contains(grid, cell) && size <= grid->width - (grid->wrap_x ? 0 : cell.x) &&
           size <= grid->height - (grid->wrap_y ? 0 : cell.y);
}

int fwi_crowd_direction(const fw_grid *grid, int32_t from, int32_t to) {
    unsigned ways = 1u << FWI_DIRECTIONS;
    for (int way = 0; way < FWI_DIRECTIONS; way++) {
        ways |= (unsigned)(fwi_grid_step(grid, from, way) == to) << way;
    }
    return fwi_lowest_bit(ways);
}

/* As fwi_crowd_direction, for steps across the corner of a square. */
FWI_INLINE int crowd_diagonal(const fw_grid *grid, int32_t from, int32_t to) {
    bool possible = grid->wraps || abs(abs(to - from) - grid->stride) == 1;
    int way = possible && grid->moves == FW_MOVES_8 ? fwi_crowd_direction(grid, from, to) : 0;
    return way >= FWI_SOUTH_EAST ? way : FWI_DIRECTIONS;
}

FWI_INLINE int32_t crowd_sweep(const fw_grid *grid, int32_t size, int32_t from, int32_t to,
                               int32_t *cells) {
    int32_t row = to, count = 0;
    int way = crowd_diagonal(grid, from, to);
    if (way < FWI_DIRECTIONS) {
        row = fwi_step_x[way] > 0 ? fwi_grid_step(grid, row, FWI_WEST) : row;
        row = fwi_step_y[way] > 0 ? fwi_grid_step(grid, row, FWI_NORTH) : row;
        size++;
    } else if (size == 1) {
        cells[0] = to;
        return 1;
    }
    for (int32_t y = 0; y < size; y++, row = fwi_grid_step(grid, row, FWI_SOUTH)) {
        for (int32_t x = 0, cell = row; x < size; x++, cell = fwi_grid_step(grid, cell, FWI_EAST)) {
            cells[count++] = cell;
        }
    }
    return count;
}

int32_t fwi_crowd_sweep(const fw_grid *grid, int32_t size, int32_t from, int32_t to,
                        int32_t cells[FWI_CROWD_MOST_CELLS]) {
    return crowd_sweep(grid, size, from, to, cells);
}

bool fwi_crowd_is_clear(const fw_crowd *crowd, const fwi_walker *walker, int32_t from, int32_t to) {
    int32_t cells[FWI_CROWD_MOST_CELLS], self = fwi_walker_slot(crowd, walker);
    if (crowd->occupants[to] && crowd->occupants[to] != self) {
        return false;
    }
    for (int32_t i = crowd_sweep(crowd->grid, walker->size, from, to, cells); i-- > 0;) {
        if (crowd->occupants[cells[i]] && crowd->occupants[cells[i]] != self) {
            return false;
        }
    }
    return true;
}

int32_t fwi_crowd_blockers(const fw_crowd *crowd, const fwi_walker *walker, int32_t to,
                           int32_t slots[FWI_CROWD_MOST_BLOCKERS]) {
    int32_t cells[FWI_CROWD_MOST_CELLS], self = fwi_walker_slot(crowd, walker), count = 0;
    int32_t cell_count = crowd_sweep(crowd->grid, walker->size, walker->at, to, cells);
    for (int32_t i = 0; i < cell_count && count < FWI_CROWD_MOST_BLOCKERS; i++) {
        int32_t slot = crowd->occupants[cells[i]];
        bool known = slot == 0 || slot == self;
        for (int32_t k = 0; k < count && !known; k++) {
            known = slots[k] == slot;
        }
        slots[count] = slot;
        count += !known;
    }
    return count;
}

void fwi_crowd_occupy(fw_crowd *crowd, const fwi_walker *walker, int32_t slot) {
    int32_t cells[FWI_CROWD_MOST_CELLS];
    for (int32_t i = crowd_sweep(crowd->grid, walker->size, walker->at, walker->at, cells);
         i-- > 0;) {
        crowd->occupants[cells[i]] = slot;
    }
}

static int64_t crowd_toll(const fw_crowd *crowd, const fwi_walker *walker, int32_t to) {
    const fw_grid *grid = crowd->grid;
    const fwi_layer *layer = fwi_walker_layer(crowd, walker);
    int way = fwi_crowd_direction(grid, walker->at, to);
    int64_t toll = INT64_MAX;
    if (way < FWI_DIRECTIONS &&
        (layer->exits[walker->at] >> way & 1 || fwi_walker_is_buried(crowd, walker))) {
        toll = (int64_t)fwi_max(layer->costs[to], layer->min_cost) * grid->step_costs[way];
    }
    if (grid->portal_count > 0) {
        int64_t jump = (int64_t)fwi_grid_portal_cost(grid, walker->at, to) * FWI_STRAIGHT;
        toll = jump != FW_BLOCKED && jump < toll ? jump : toll;
    }
    return toll;
}

void fwi_crowd_move(fw_crowd *crowd, fwi_walker *walker, int32_t to) {
    walker->toll = crowd_toll(crowd, walker, to);
    walker->rest += walker->toll;
    fwi_crowd_occupy(crowd, walker, 0);
    walker->from = walker->at;
    walker->at = to;
    fwi_crowd_occupy(crowd, walker, fwi_walker_slot(crowd, walker));
    walker->flags = (walker->flags & ~(uint32_t)FWI_WALKER_SETTLED) | FWI_WALKER_DONE;
    walker->nap = walker->watched = walker->waited = 0;
    walker->detour = 0;
}

/* ---- Searches ---- */

/* The ways on from a position inside a wall: onto open ground if it can, else through more wall.
 * Thin walls and the edge of the map still hold. */
static unsigned crowd_ways_through_wall(const fw_crowd *crowd, const fwi_walker *walker,
                                        int32_t at) {
    const fw_grid *grid = crowd->grid;
    fw_cell cell = fwi_grid_cell(grid, at);
    unsigned ways = fwi_grid_is_hex(grid) ? fwi_grid_directions(grid, cell) : FWI_SIDES;
    int32_t cells[FWI_CROWD_MOST_CELLS];
    for (int32_t i = crowd_sweep(grid, walker->size, at, at, cells); grid->barriers && i-- > 0;) {
        ways &= ~(unsigned)grid->barriers[cells[i]];
    }
    unsigned open = 0;
    for (int way = 0; way < FWI_DIRECTIONS; way++) {
        if (!fwi_crowd_fits(grid, walker->size, fwi_grid_beside(grid, cell, way))) {
            ways &= ~(1u << way);
        } else if (fwi_walker_layer(crowd, walker)->costs[fwi_grid_step(grid, at, way)]) {
            open |= 1u << way;
        }
    }
    return ways & open ? ways & open : ways;
}

static unsigned crowd_ways_on(const fw_crowd *crowd, const fwi_crowd_search *search,
                              fwi_crowd_node node) {
    const fwi_layer *layer = fwi_walker_layer(crowd, search->walker);
    if (node.depth == search->most_steps) {
        return 0;
    }
    if (layer->costs[node.at] != FW_BLOCKED) {
        return layer->exits[node.at];
    }
    return node.depth <= layer->size ? crowd_ways_through_wall(crowd, search->walker, node.at) : 0;
}

/* Breadth first, straight steps before diagonal ones, and otherwise in a random order. Returns the
 * node that it settles on, or 0. */
static int32_t crowd_explore(fw_crowd *crowd, const fwi_crowd_search *search, int32_t *count) {
    int turn = (int)(fw_random_next(&crowd->tally.random) % 4);
    int32_t tolerable = 0;
    for (int32_t head = 0; head < *count; head++) {
        fwi_crowd_node node = crowd->nodes[head];
        unsigned ways = crowd_ways_on(crowd, search, node);
        for (int i = 0; i < FWI_DIRECTIONS; i++) {
            int way = i ^ turn;
            int32_t to = fwi_grid_step(crowd->grid, node.at, way);
            if (!(ways >> way & 1) || crowd->visited[to]) {
                continue;
            }
            if (*count >= search->most_nodes) {
                return tolerable;
            }
            fwi_crowd_verdict verdict = search->judge(search->user, node.at, to);
            if (verdict == FWI_CROWD_SHUT) {
                continue;
            }
            int32_t made = (*count)++;
            crowd->nodes[made] = (fwi_crowd_node){to, head, node.depth + 1};
            crowd->visited[to] = true;
            if (verdict == FWI_CROWD_WANTED) {
                return made;
            }
            tolerable = verdict == FWI_CROWD_TOLERABLE && !tolerable ? made : tolerable;
        }
    }
    return tolerable;
}

int32_t fwi_crowd_find(fw_crowd *crowd, const fwi_crowd_search *search, int32_t *path) {
    int32_t count = 1;
    crowd->nodes[0] = (fwi_crowd_node){.at = search->walker->at};
    crowd->visited[search->walker->at] = true;
    int32_t found = crowd_explore(crowd, search, &count);
    for (int32_t i = 0; i < count; i++) {
        crowd->visited[crowd->nodes[i].at] = false;
    }
    crowd->effort -= count;
    for (int32_t i = found; i > 0; i = crowd->nodes[i].parent) {
        path[crowd->nodes[i].depth - 1] = crowd->nodes[i].at;
    }
    return crowd->nodes[found].depth;
}
