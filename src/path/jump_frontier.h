/* What the fast searches share: the nodes, the estimate of the cost to go, and the open list.
 *
 * The open list is a ring of buckets, each for a band of estimated totals. The lowest bucket is
 * expanded as a wave, and only then are the new nodes filed. A cell may so be reached again
 * more cheaply, and then gets a new node. A search ends when the lowest band cannot beat the best
 * path found, which makes it exact.
 *
 * A branch that depends on the map is a coin toss for the processor, and costs as much as dozens of
 * instructions. Where that tells, the code writes its result anyway, and then counts it or not. */
#ifndef FOEWIT_PATH_JUMP_FRONTIER_H
#define FOEWIT_PATH_JUMP_FRONTIER_H

#include "core/memory.h"
#include "core/numbers.h"
#include "grid/jump_tables.h"
#include "path/jump_search.h"

/* A cell as x + (y << 16), counted from the grid's border, so that one addition takes a step. */
typedef uint32_t fwi_spot;

static const fwi_spot fwi_spot_steps[FWI_DIRECTIONS] = {
    1, 0x10000, 0 - 1u, 0 - 0x10000u, 0x10001, 0xffff, 0 - 0x10001u, 0 - 0xffffu};

FWI_INLINE int32_t fwi_spot_x(fwi_spot spot) {
    return (int32_t)(spot & 0xffff);
}

FWI_INLINE int32_t fwi_spot_y(fwi_spot spot) {
    return (int32_t)(spot >> 16);
}

FWI_INLINE fwi_spot fwi_spot_of(fw_cell cell) {
    return (uint32_t)(cell.x + 1) | (uint32_t)(cell.y + 1) << 16;
}

FWI_INLINE fw_cell fwi_spot_cell(fwi_spot spot) {
    return (fw_cell){fwi_spot_x(spot) - 1, fwi_spot_y(spot) - 1};
}

FWI_INLINE fw_cell fwi_spot_displacement(fwi_spot from, fwi_spot to) {
    return (fw_cell){fwi_spot_x(to) - fwi_spot_x(from), fwi_spot_y(to) - fwi_spot_y(from)};
}

/* From its parent a node is reached by leading steps in one direction, then steps in another. */
typedef struct fwi_jump_node {
    uint64_t cost;
    fwi_spot spot;
    uint32_t parent;
    uint32_t arrival; /* the direction of the last step */
    uint32_t next;    /* in its bucket */
} fwi_jump_node;

/* Node 0 stands for none and costs more than any path. Node 1 is the best arrival at the goal. */
enum { FWI_NO_NODE, FWI_GOAL_NODE, FWI_START_NODE, FWI_JUMP_BUCKETS = 64 };

#define FWI_NO_PATH UINT64_MAX

struct fwi_jump_search {
    fw_allocator allocator;
    uint32_t *node_at; /* by cell: its cheapest node, and none between searches */
    fwi_jump_node *nodes;
    size_t node_capacity;
    uint32_t node_count;
};

/* Known when compiling, so that each kind of search gets code of its own. */
typedef struct fwi_jump_kind {
    bool four_moves, weighted, prepared;
} fwi_jump_kind;

/* One search in progress. It copies what it reads often, which spares chains of pointers. */
typedef struct fwi_frontier {
    fwi_jump_kind kind;
    const fwi_jump_map *map;
    const fwi_jump_cell *cells;
    const uint8_t *marks, *costs;
    const int32_t *offsets;
    uint32_t stride;
    bool cuts_corners;
    uint64_t straight, diagonal; /* the cheapest steps on this map */

    fwi_spot goal;
    const fwi_landmark_row *rows, *goal_row;

    fwi_jump_search *search;
    fwi_jump_node *nodes;
    uint32_t *node_at;
    uint32_t count, filed; /* nodes made, and how many of those have been put in buckets */
    int32_t expanded;
    bool out_of_memory;

    int band_shift;    /* from a total to its band */
    uint64_t band;     /* the lowest that may hold a node */
    uint64_t occupied; /* bit i: the bucket of band + i holds one */
    uint32_t *buckets; /* the first node of each */
} fwi_frontier;

FWI_INLINE uint32_t fwi_frontier_index(const fwi_frontier *frontier, fwi_spot spot) {
    return (spot >> 16) * frontier->stride + (spot & 0xffff);
}

/* Never more than the cost from `spot` to the goal. */
FWI_INLINE uint64_t fwi_frontier_estimate(const fwi_frontier *frontier, fwi_spot spot) {
    fw_cell to_goal = fwi_spot_displacement(spot, frontier->goal);
    int32_t across = abs(to_goal.x), down = abs(to_goal.y);
    int32_t diagonals = frontier->kind.four_moves ? 0 : fwi_min(across, down);
    uint64_t direct = (uint32_t)diagonals * frontier->diagonal +
                      (uint32_t)(across + down - 2 * diagonals) * frontier->straight;
    if (!frontier->kind.prepared) {
        return direct;
    }
    const int16_t *here = frontier->rows[fwi_frontier_index(frontier, spot)].quanta;
    int16_t most = 1;
    for (int i = 0; i < FWI_LANDMARKS; i++) {
        int16_t gain = (int16_t)(here[i] - frontier->goal_row->quanta[i]);
        /* On even ground a way costs the same in both directions. */
        gain = (int16_t)(!frontier->kind.weighted && gain < 0 ? -gain : gain);
        most = (int16_t)(gain > most ? gain : most);
    }
    /* Rounding may have added up to a quantum. */
    uint64_t guided = (uint64_t)(most - 1) * frontier->map->landmarks.quantum;
    return guided > direct ? guided : direct;
}

/* Makes room for `more` offers. */
FWI_INLINE bool fwi_frontier_reserve(fwi_frontier *frontier, size_t more) {
    fwi_jump_search *search = frontier->search;
    size_t needed = frontier->count + more;
    if (FWI_LIKELY(needed <= search->node_capacity)) {
        return true;
    }
    bool grown =
        needed <= INT32_MAX && fwi_reserve(&search->allocator, &search->nodes,
                                           &search->node_capacity, needed, sizeof *search->nodes);
    frontier->nodes = search->nodes;
    frontier->out_of_memory |= !grown;
    return grown;
}

/* Keeps `node` if it is the cheapest way to its cell so far. */
FWI_INLINE void fwi_frontier_offer(fwi_frontier *frontier, fwi_jump_node node) {
    uint32_t index = fwi_frontier_index(frontier, node.spot);
    uint32_t known = frontier->node_at[index];
    uint32_t cheaper = node.cost < frontier->nodes[known].cost;
    frontier->nodes[frontier->count] = node;
    frontier->node_at[index] = known ^ ((known ^ frontier->count) & (0 - cheaper));
    frontier->count += cheaper;
    FWI_PREFETCH(&frontier->cells[index]);
    if (frontier->kind.prepared) {
        FWI_PREFETCH(&frontier->rows[index]);
    }
}

/* Notes the goal if it lies on a ray of `elbow`, which must be in its row or column. */
FWI_INLINE bool fwi_frontier_sight_goal(fwi_frontier *frontier, fwi_jump_node elbow) {
    fw_cell to_goal = fwi_spot_displacement(elbow.spot, frontier->goal);
    uint32_t steps = (uint32_t)abs(to_goal.x + to_goal.y);
    unsigned direction = (to_goal.y != 0 ? FWI_SOUTH : FWI_EAST) + 2 * (to_goal.x + to_goal.y < 0);
    if (steps > frontier->cells[fwi_frontier_index(frontier, elbow.spot)].rays[direction]) {
        return false;
    }
    uint64_t step =
        frontier->costs[fwi_frontier_index(frontier, frontier->goal)] * FWI_FINE_STRAIGHT;
    fwi_jump_node *goal = &frontier->nodes[FWI_GOAL_NODE];
    if (elbow.cost + steps * step < goal->cost) {
        goal->cost = elbow.cost + steps * step;
        goal->parent = elbow.parent;
    }
    return true;
}

/* Puts the new nodes in their buckets. One that is beyond the ring goes in the last bucket: to be
 * expanded too early does no harm. */
FWI_INLINE void fwi_frontier_file(fwi_frontier *frontier) {
    for (; frontier->filed < frontier->count; frontier->filed++) {
        fwi_jump_node *node = &frontier->nodes[frontier->filed];
        uint64_t total = node->cost + fwi_frontier_estimate(frontier, node->spot);
        int64_t ahead = (int64_t)(total >> frontier->band_shift) - (int64_t)frontier->band;
        ahead = ahead > 0 ? ahead : 0;
        ahead = ahead < FWI_JUMP_BUCKETS ? ahead : FWI_JUMP_BUCKETS - 1;
        uint32_t *bucket =
            &frontier->buckets[(frontier->band + (uint64_t)ahead) % FWI_JUMP_BUCKETS];
        node->next = *bucket;
        *bucket = frontier->filed;
        frontier->occupied |= UINT64_C(1) << ahead;
    }
}

/* Empties the lowest bucket, and gives its first node, or none when the search is over. */
FWI_INLINE uint32_t fwi_frontier_next_wave(fwi_frontier *frontier) {
    fwi_frontier_file(frontier);
    if (frontier->occupied == 0 || frontier->out_of_memory) {
        return FWI_NO_NODE;
    }
    int ahead = fwi_lowest_bit(frontier->occupied);
    frontier->occupied = (frontier->occupied >> ahead) - 1;
    frontier->band += (uint64_t)ahead;
    if (frontier->band << frontier->band_shift >= frontier->nodes[FWI_GOAL_NODE].cost) {
        return FWI_NO_NODE;
    }
    uint32_t *bucket = &frontier->buckets[frontier->band % FWI_JUMP_BUCKETS];
    uint32_t first = *bucket;
    *bucket = FWI_NO_NODE;
    return first;
}

/* Returns the rest of a wave to its bucket, where the nodes not yet filed will go before it. */
FWI_INLINE void fwi_frontier_put_back(fwi_frontier *frontier, uint32_t rest) {
    frontier->buckets[frontier->band % FWI_JUMP_BUCKETS] = rest;
    frontier->occupied |= 1;
}

/* A copy of a node as its own child, from which to step on. */
FWI_INLINE fwi_jump_node fwi_frontier_child(const fwi_frontier *frontier, uint32_t id) {
    const fwi_jump_node *node = &frontier->nodes[id];
    return (fwi_jump_node){node->cost, node->spot, id, node->arrival, FWI_NO_NODE};
}

/* Looks for the goal along a node's rays, and says whether the node is worth expanding: it has not
 * been bettered, and may lead to a better path than the one in hand. */
FWI_INLINE bool fwi_frontier_visit(fwi_frontier *frontier, uint32_t id) {
    fwi_jump_node node = fwi_frontier_child(frontier, id);
    if (frontier->node_at[fwi_frontier_index(frontier, node.spot)] != id) {
        return false;
    }
    uint64_t best = frontier->nodes[FWI_GOAL_NODE].cost;
    if (best != FWI_NO_PATH && node.cost + fwi_frontier_estimate(frontier, node.spot) >= best) {
        return false;
    }
    frontier->expanded++;
    fw_cell to_goal = fwi_spot_displacement(node.spot, frontier->goal);
    if (FWI_UNLIKELY(to_goal.x * to_goal.y == 0) && fwi_frontier_sight_goal(frontier, node)) {
        return frontier->kind.weighted; /* where a detour may beat a straight line */
    }
    return true;
}

#endif
