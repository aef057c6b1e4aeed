/* Picks and runs a fast search. */
#include "path/jump_cells.h"
#include "path/jump_points.h"
#include "path/jump_weighted.h"

/* Enough for most searches, so that the list seldom has to grow in the middle of a game. */
static size_t jump_first_nodes(const fw_grid *grid) {
    enum { SMALL_MAP_NODES = 4096, CELLS_A_NODE = 7 };
    int32_t small = fwi_min(4 * grid->cell_count, SMALL_MAP_NODES);
    return (size_t)fwi_max(small, grid->cell_count / CELLS_A_NODE);
}

fwi_jump_search *fwi_jump_search_create(const fw_allocator *allocator, const fw_grid *grid) {
    fwi_jump_search *search = fwi_allocate(allocator, 1, sizeof *search);
    if (!search) {
        return NULL;
    }
    size_t cells = (size_t)grid->cell_count;
    search->allocator = *allocator;
    search->node_at = fwi_allocate_raw(allocator, cells, sizeof *search->node_at);
    if (!search->node_at || !fwi_reserve(allocator, &search->nodes, &search->node_capacity,
                                         jump_first_nodes(grid), sizeof *search->nodes)) {
        fwi_jump_search_destroy(search);
        return NULL;
    }
    /* Cleared by hand, so that the first searches do not stall on fresh pages. */
    memset(search->node_at, 0, cells * sizeof *search->node_at);
    return search;
}

void fwi_jump_search_destroy(fwi_jump_search *search) {
    if (search) {
        fwi_release(&search->allocator, search->nodes);
        fwi_release(&search->allocator, search->node_at);
        fwi_release(&search->allocator, search);
    }
}

/* A band is about one typical step wide. Jump points lie far apart, and without landmarks their
 * totals spread widely, so there wider bands make fuller waves at little waste. */
FWI_INLINE int jump_band_shift(const fwi_jump_map *map, fwi_jump_kind kind) {
    int widening = kind.weighted || kind.prepared ? 0 : kind.four_moves ? 1 : 2;
    return fwi_highest_bit(FWI_FINE_STRAIGHT) + map->cost_bits + widening;
}

FWI_INLINE fwi_frontier jump_begin(fwi_jump_search *search, const fwi_jump_map *map,
                                   fwi_jump_kind kind, uint32_t *buckets) {
    fwi_frontier frontier = {
        .kind = kind,
        .map = map,
        .cells = map->cells,
        .marks = map->marks,
        .costs = map->layer->costs,
        .offsets = map->grid->offsets,
        .stride = (uint32_t)map->grid->stride,
        .cuts_corners = !kind.four_moves && map->grid->corners != FW_CORNERS_NEVER,
        .straight = FWI_FINE_STRAIGHT * (uint32_t)map->layer->min_cost,
        .diagonal = FWI_FINE_DIAGONAL * (uint32_t)map->layer->min_cost,
        .goal = search->nodes[FWI_GOAL_NODE].spot,
        .rows = map->landmarks.rows,
        .search = search,
        .nodes = search->nodes,
        .node_at = search->node_at,
        .count = FWI_START_NODE + 1,
        .filed = FWI_START_NODE,
        .band_shift = jump_band_shift(map, kind),
        .buckets = buckets,
    };
    if (kind.prepared) {
        frontier.goal_row = &frontier.rows[fwi_frontier_index(&frontier, frontier.goal)];
    }
    return frontier;
}

/* With four moves on even ground, all the cells between two corners often share one total. Short
 * waves let the newest nodes run ahead to the goal, which spares most of the others. */
enum { JUMP_SHORT_WAVE = 8 };

FWI_INLINE void jump_expand_wave(fwi_frontier *frontier, uint32_t id) {
    for (int taken = 0; id != FWI_NO_NODE; id = frontier->nodes[id].next, taken++) {
        if (frontier->kind.four_moves && !frontier->kind.weighted && taken == JUMP_SHORT_WAVE) {
            fwi_frontier_put_back(frontier, id);
            return;
        }
        if (!fwi_frontier_visit(frontier, id)) {
            continue;
        }
        if (frontier->kind.weighted) {
            fwi_jump_weighted_expand(frontier, id);
        } else {
            fwi_jump_points_expand(frontier, id);
        }
    }
}

FWI_INLINE void jump_spread(fwi_frontier *frontier) {
    fwi_spot start = frontier->nodes[FWI_START_NODE].spot;
    frontier->band = fwi_frontier_estimate(frontier, start) >> frontier->band_shift;
    frontier->node_at[fwi_frontier_index(frontier, start)] = FWI_START_NODE;
    for (uint32_t id; (id = fwi_frontier_next_wave(frontier)) != FWI_NO_NODE;) {
        jump_expand_wave(frontier, id);
    }
    for (uint32_t id = FWI_START_NODE; id < frontier->count; id++) {
        frontier->node_at[fwi_frontier_index(frontier, frontier->nodes[id].spot)] = FWI_NO_NODE;
    }
}

/* Searches between the start and goal nodes. False when out of memory. */
FWI_INLINE bool jump_run(fwi_jump_search *search, const fwi_jump_map *map, fwi_jump_kind kind,
                         fw_path *path) {
    uint32_t buckets[FWI_JUMP_BUCKETS] = {FWI_NO_NODE};
    fwi_frontier frontier = jump_begin(search, map, kind, buckets);
    if (!kind.weighted) {
        fwi_jump_points_try_beeline(&frontier);
    }
    if (frontier.nodes[FWI_GOAL_NODE].cost == FWI_NO_PATH) {
        jump_spread(&frontier);
    }
    search->node_count = frontier.count;
    path->nodes = frontier.expanded;
    return !frontier.out_of_memory;
}

/* This and the next turn each trait of the map into a constant. */
FWI_INLINE bool jump_run_by_moves(fwi_jump_search *search, const fwi_jump_map *map, bool weighted,
                                  bool prepared, fw_path *path) {
    return map->grid->moves == FW_MOVES_4
               ? jump_run(search, map, (fwi_jump_kind){true, weighted, prepared}, path)
               : jump_run(search, map, (fwi_jump_kind){false, weighted, prepared}, path);
}

FWI_INLINE bool jump_run_by_ground(fwi_jump_search *search, const fwi_jump_map *map, bool prepared,
                                   fw_path *path) {
    return map->layer->min_cost == map->layer->max_cost
               ? jump_run_by_moves(search, map, false, prepared, path)
               : jump_run_by_moves(search, map, true, prepared, path);
}

FWI_INLINE fw_status jump_find(fwi_jump_search *search, const fwi_jump_map *map, fw_path *path) {
    if (!(map->landmarks.rows ? jump_run_by_ground(search, map, true, path)
                              : jump_run_by_ground(search, map, false, path))) {
        return FW_OUT_OF_MEMORY;
    }
    if (search->nodes[FWI_GOAL_NODE].cost == FWI_NO_PATH) {
        return FW_UNREACHABLE;
    }
    return fwi_jump_write_path(search->nodes, map->grid->moves == FW_MOVES_4, path);
}

FWI_WIDE static fw_status jump_find_wide(fwi_jump_search *search, const fwi_jump_map *map,
                                         fw_path *path) {
    return jump_find(search, map, path);
}

fw_status fwi_jump_search_find(fwi_jump_search *search, const fwi_jump_map *map, fw_cell start,
                               fw_cell goal, fw_path *path) {
    search->nodes[FWI_NO_NODE] = (fwi_jump_node){.cost = FWI_NO_PATH};
    search->nodes[FWI_GOAL_NODE] = (fwi_jump_node){.cost = FWI_NO_PATH, .spot = fwi_spot_of(goal)};
    search->nodes[FWI_START_NODE] = (fwi_jump_node){
        .spot = fwi_spot_of(start), .parent = FWI_START_NODE, .arrival = FWI_NOWHERE};
    return fwi_cpu_is_wide() ? jump_find_wide(search, map, path) : jump_find(search, map, path);
}

int32_t fwi_jump_search_node_count(const fwi_jump_search *search) {
    return fwi_max((int32_t)search->node_count - FWI_START_NODE, 0);
}

void fwi_jump_search_node(const fwi_jump_search *search, int32_t index, fw_cell *cell,
                          fw_cell *parent) {
    const fwi_jump_node *node = &search->nodes[FWI_START_NODE + index];
    *cell = fwi_spot_cell(node->spot);
    *parent = fwi_spot_cell(search->nodes[node->parent].spot);
}
