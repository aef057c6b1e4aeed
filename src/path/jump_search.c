/* Picks and runs a fast search, and turns its nodes into cells. */
#include "path/jump_points.h"
#include "path/jump_weighted.h"

enum { JUMP_FIRST_NODES = 1024 };

fwi_jump_search *fwi_jump_search_create(const fw_allocator *allocator, const fw_grid *grid) {
    fwi_jump_search *search = fwi_allocate(allocator, 1, sizeof *search);
    if (!search) {
        return NULL;
    }
    search->allocator = *allocator;
    search->node_at = fwi_allocate(allocator, (size_t)grid->cell_count, sizeof *search->node_at);
    if (!search->node_at || !fwi_reserve(allocator, &search->nodes, &search->node_capacity,
                                         JUMP_FIRST_NODES, sizeof *search->nodes)) {
        fwi_jump_search_destroy(search);
        return NULL;
    }
    return search;
}

void fwi_jump_search_destroy(fwi_jump_search *search) {
    if (search) {
        fwi_release(&search->allocator, search->nodes);
        fwi_release(&search->allocator, search->node_at);
        fwi_release(&search->allocator, search);
    }
}

/* A band is up to 2^n typical steps wide. Wider ones make larger batches, but more nodes are then
 * expanded in vain. */
FWI_INLINE int jump_band_width(fwi_jump_kind kind) {
    return kind.weighted ? 0 : kind.prepared ? 1 : 2;
}

/* Searches between the start and goal nodes, and gives the number expanded or -1. */
FWI_INLINE int32_t jump_run(fwi_jump_search *search, const fwi_jump_map *map, fwi_jump_kind kind) {
    uint32_t heads[FWI_JUMP_BUCKETS] = {FWI_NO_NODE};
    fwi_spot start = search->nodes[FWI_START_NODE].spot, goal = search->nodes[FWI_GOAL_NODE].spot;
    fwi_frontier frontier = {
        .kind = kind,
        .search = search,
        .map = map,
        .nodes = search->nodes,
        .node_at = search->node_at,
        .cells = map->cells,
        .stride = (uint32_t)map->grid->stride,
        .count = FWI_START_NODE + 1,
        .queued = FWI_START_NODE,
        .goal = goal,
        .straight = FWI_FINE_STRAIGHT * (uint32_t)map->layer->min_cost,
        .diagonal = FWI_FINE_DIAGONAL * (uint32_t)map->layer->min_cost,
        .rows = map->landmarks.rows,
        .band_shift = fwi_highest_bit(FWI_FINE_STRAIGHT * map->mean_cost) + jump_band_width(kind),
        .heads = heads,
    };
    frontier.goal_step = FWI_FINE_STRAIGHT * map->layer->costs[fwi_frontier_index(&frontier, goal)];
    if (kind.prepared) {
        frontier.goal_row = &frontier.rows[fwi_frontier_index(&frontier, goal)];
    }
    frontier.band = fwi_frontier_estimate(&frontier, start) >> frontier.band_shift;
    frontier.node_at[fwi_frontier_index(&frontier, start)] = FWI_START_NODE;

    bool has_room = true;
    while (has_room && fwi_frontier_advance(&frontier)) {
        has_room =
            kind.weighted ? fwi_jump_weighted_expand(&frontier) : fwi_jump_points_expand(&frontier);
    }
    for (uint32_t id = FWI_START_NODE; id < frontier.count; id++) {
        frontier.node_at[fwi_frontier_index(&frontier, frontier.nodes[id].spot)] = FWI_NO_NODE;
    }
    search->node_count = frontier.count;
    return has_room ? frontier.expanded : -1;
}

FWI_INLINE int32_t jump_run_moves(fwi_jump_search *search, const fwi_jump_map *map, bool weighted,
                                  bool prepared) {
    return map->grid->moves == FW_MOVES_4
               ? jump_run(search, map, (fwi_jump_kind){true, weighted, prepared})
               : jump_run(search, map, (fwi_jump_kind){false, weighted, prepared});
}

FWI_INLINE int32_t jump_run_any(fwi_jump_search *search, const fwi_jump_map *map) {
    bool uniform = map->layer->min_cost == map->layer->max_cost;
    if (map->landmarks.rows) {
        return uniform ? jump_run_moves(search, map, false, true)
                       : jump_run_moves(search, map, true, true);
    }
    return uniform ? jump_run_moves(search, map, false, false)
                   : jump_run_moves(search, map, true, false);
}

static fwi_spot jump_spot_of(fw_cell cell) {
    return (uint32_t)(cell.x + 1) | (uint32_t)(cell.y + 1) << 16;
}

FWI_INLINE fw_cell jump_cell_of(fwi_spot spot) {
    return (fw_cell){fwi_spot_x(spot) - 1, fwi_spot_y(spot) - 1};
}

/* The steps from one node to the next. */
typedef struct jump_link {
    fw_cell lead, tail;
    int32_t lead_steps, tail_steps;
} jump_link;

FWI_INLINE jump_link jump_link_between(bool four_moves, fwi_spot from, fwi_spot to) {
    int32_t dx = fwi_spot_x(to) - fwi_spot_x(from), dy = fwi_spot_y(to) - fwi_spot_y(from);
    int32_t across = abs(dx), down = abs(dy);
    fw_cell sign = {dx < 0 ? -1 : 1, dy < 0 ? -1 : 1};
    if (four_moves) {
        return (jump_link){{sign.x, 0}, {0, sign.y}, across, down};
    }
    fw_cell tail = {sign.x * (across > down), sign.y * (across < down)};
    return (jump_link){sign, tail, fwi_min(across, down), abs(across - down)};
}

/* Writes the cells after `from` along `step`, up to `end`. Where there is room it writes whole
 * blocks, whose excess the next run overwrites. */
FWI_INLINE fw_cell *jump_write_run(fw_cell *out, const fw_cell *end, fw_cell from, fw_cell step,
                                   int32_t steps) {
    enum { BLOCK = 8 };
    if (FWI_UNLIKELY(end - out < steps + BLOCK)) {
        for (int32_t i = 1; i <= steps && out < end; i++) {
            *out++ = (fw_cell){from.x + i * step.x, from.y + i * step.y};
        }
        return out;
    }
    /* No coordinate of the path is negative, so both can be stepped in one 64-bit sum. */
    fw_cell next = {from.x + step.x, from.y + step.y};
    uint64_t at, stride;
    memcpy(&at, &from, sizeof at);
    memcpy(&stride, &next, sizeof stride);
    stride -= at;
    int32_t done = 0;
    do {
        for (int32_t i = 0; i < BLOCK; i++) {
            at += stride;
            memcpy(&out[done + i], &at, sizeof at);
        }
        done += BLOCK;
    } while (done < steps);
    return out + steps;
}

FWI_INLINE fw_status jump_write_path(fwi_jump_node *nodes, bool four_moves, fw_path *path) {
    int32_t count = 1;
    for (uint32_t id = FWI_GOAL_NODE; id != FWI_START_NODE; id = nodes[id].parent) {
        fwi_jump_node *parent = &nodes[nodes[id].parent];
        jump_link link = jump_link_between(four_moves, parent->spot, nodes[id].spot);
        count += link.lead_steps + link.tail_steps;
        parent->next = id;
    }
    path->count = count;
    path->cost = (double)nodes[FWI_GOAL_NODE].cost / (double)FWI_FINE_STRAIGHT;
    if (path->capacity == 0) {
        return FW_BUFFER_TOO_SMALL;
    }
    fw_cell *out = path->cells, *end = out + fwi_min(count, path->capacity);
    *out++ = jump_cell_of(nodes[FWI_START_NODE].spot);
    for (uint32_t id = FWI_START_NODE; id != FWI_GOAL_NODE; id = nodes[id].next) {
        jump_link link = jump_link_between(four_moves, nodes[id].spot, nodes[nodes[id].next].spot);
        fw_cell from = jump_cell_of(nodes[id].spot);
        fw_cell elbow = {from.x + link.lead_steps * link.lead.x,
                         from.y + link.lead_steps * link.lead.y};
        out = jump_write_run(out, end, from, link.lead, link.lead_steps);
        out = jump_write_run(out, end, elbow, link.tail, link.tail_steps);
    }
    return count <= path->capacity ? FW_OK : FW_BUFFER_TOO_SMALL;
}

FWI_INLINE fw_status jump_find(fwi_jump_search *search, const fwi_jump_map *map, fw_path *path) {
    int32_t expanded = jump_run_any(search, map);
    if (expanded < 0) {
        return FW_OUT_OF_MEMORY;
    }
    path->nodes = expanded;
    if (search->nodes[FWI_GOAL_NODE].cost == UINT64_MAX) {
        return FW_UNREACHABLE;
    }
    return jump_write_path(search->nodes, map->grid->moves == FW_MOVES_4, path);
}

FWI_WIDE static fw_status jump_find_wide(fwi_jump_search *search, const fwi_jump_map *map,
                                         fw_path *path) {
    return jump_find(search, map, path);
}

fw_status fwi_jump_search_find(fwi_jump_search *search, const fwi_jump_map *map, fw_cell start,
                               fw_cell goal, fw_path *path) {
    search->nodes[FWI_NO_NODE] = (fwi_jump_node){.cost = UINT64_MAX};
    search->nodes[FWI_GOAL_NODE] = (fwi_jump_node){.cost = UINT64_MAX, .spot = jump_spot_of(goal)};
    search->nodes[FWI_START_NODE] = (fwi_jump_node){
        .spot = jump_spot_of(start), .parent = FWI_START_NODE, .arrival = FWI_NOWHERE};
    return fwi_cpu_is_wide() ? jump_find_wide(search, map, path) : jump_find(search, map, path);
}

int32_t fwi_jump_search_node_count(const fwi_jump_search *search) {
    return fwi_max((int32_t)search->node_count - FWI_START_NODE, 0);
}

void fwi_jump_search_node(const fwi_jump_search *search, int32_t index, fw_cell *cell,
                          fw_cell *parent) {
    const fwi_jump_node *node = &search->nodes[FWI_START_NODE + index];
    *cell = jump_cell_of(node->spot);
    *parent = jump_cell_of(search->nodes[node->parent].spot);
}
