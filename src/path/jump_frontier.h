/* What the fast searches share: the nodes, the estimate of the cost to go, and the open list.
 *
 * The open list is a ring of buckets, each for a band of estimated totals. Nodes of one band leave
 * in no special order, so a cell may be reached again more cheaply, and then gets a new node. A
 * search ends when the lowest band cannot beat the best path found, which makes it exact.
 *
 * A branch that depends on the map is a coin toss for the processor, and costs as much as dozens of
 * instructions. So the searches work on batches, one stage at a time, and a stage always writes its
 * output and then counts it or not. */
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

/* From its parent a node is reached by leading steps in one direction, then steps in another. */
typedef struct fwi_jump_node {
    uint64_t cost;
    fwi_spot spot;
    uint32_t parent;
    uint32_t next; /* in its bucket */
    uint32_t arrival;
} fwi_jump_node;

/* Node 0 stands for none and costs more than any path. Node 1 is the best arrival at the goal. */
enum { FWI_NO_NODE, FWI_GOAL_NODE, FWI_START_NODE, FWI_JUMP_BUCKETS = 64 };

struct fwi_jump_search {
    fw_allocator allocator;
    uint32_t *node_at; /* by cell: its cheapest node */
    fwi_jump_node *nodes;
    size_t node_capacity;
    uint32_t node_count;
};

/* Known when compiling, so that each kind of search gets code of its own. */
typedef struct fwi_jump_kind {
    bool four_moves, weighted, prepared;
} fwi_jump_kind;

/* One search in progress. */
typedef struct fwi_frontier {
    fwi_jump_kind kind;
    fwi_jump_search *search;
    const fwi_jump_map *map;
    fwi_jump_node *nodes;
    uint32_t *node_at;
    const fwi_jump_cell *cells;
    uint32_t stride;
    uint32_t count, queued; /* nodes made, and how many of those have been put in buckets */
    int32_t expanded;

    fwi_spot goal;
    uint64_t goal_step;          /* the cost of a straight step into it */
    uint64_t straight, diagonal; /* the cheapest steps on this map */
    const fwi_landmark_row *rows, *goal_row;

    int band_shift;
    uint64_t band;     /* the lowest that may hold a node */
    uint64_t occupied; /* bit i: the bucket of band + i holds one */
    uint32_t *heads;
} fwi_frontier;

FWI_INLINE uint32_t fwi_frontier_index(const fwi_frontier *frontier, fwi_spot spot) {
    return (spot >> 16) * frontier->stride + (spot & 0xffff);
}

/* The displacement from `spot` to the goal. */
FWI_INLINE fw_cell fwi_frontier_to_goal(const fwi_frontier *frontier, fwi_spot spot) {
    return (fw_cell){fwi_spot_x(frontier->goal) - fwi_spot_x(spot),
                     fwi_spot_y(frontier->goal) - fwi_spot_y(spot)};
}

/* Never more than the cost from `spot` to the goal. */
FWI_INLINE uint64_t fwi_frontier_estimate(const fwi_frontier *frontier, fwi_spot spot) {
    fw_cell to_goal = fwi_frontier_to_goal(frontier, spot);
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
        most = gain > most ? gain : most;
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
    return grown;
}

/* Keeps `node` if it is the cheapest way to its cell so far. */
FWI_INLINE void fwi_frontier_offer(fwi_frontier *frontier, fwi_jump_node node) {
    uint32_t *best = &frontier->node_at[fwi_frontier_index(frontier, node.spot)];
    uint32_t known = *best;
    uint32_t cheaper = node.cost < frontier->nodes[known].cost;
    frontier->nodes[frontier->count] = node;
    *best = known ^ ((known ^ frontier->count) & -cheaper);
    frontier->count += cheaper;
}

/* Notes the goal if it lies on a ray of `elbow`, which is reached from node `parent` for `cost` in
 * all, and is in the goal's row or column. */
FWI_INLINE bool fwi_frontier_spot_goal(fwi_frontier *frontier, uint32_t parent, fwi_spot elbow,
                                       uint64_t cost) {
    fw_cell to_goal = fwi_frontier_to_goal(frontier, elbow);
    uint32_t steps = (uint32_t)abs(to_goal.x + to_goal.y);
    unsigned direction = (to_goal.y != 0) + 2 * (to_goal.x + to_goal.y < 0);
    if (steps > frontier->cells[fwi_frontier_index(frontier, elbow)].rays[direction]) {
        return false;
    }
    fwi_jump_node *goal = &frontier->nodes[FWI_GOAL_NODE];
    cost += steps * frontier->goal_step;
    if (cost < goal->cost) {
        goal->cost = cost;
        goal->parent = parent;
    }
    return true;
}

/* Puts the new nodes in their buckets. One that is beyond the ring goes in the last bucket: to be
 * expanded too early does no harm. */
FWI_INLINE void fwi_frontier_queue(fwi_frontier *frontier) {
    for (; frontier->queued < frontier->count; frontier->queued++) {
        fwi_jump_node *node = &frontier->nodes[frontier->queued];
        uint64_t total = node->cost + fwi_frontier_estimate(frontier, node->spot);
        int64_t ahead = (int64_t)((total >> frontier->band_shift) - frontier->band);
        ahead = ahead > 0 ? ahead : 0;
        ahead = ahead < FWI_JUMP_BUCKETS ? ahead : FWI_JUMP_BUCKETS - 1;
        uint32_t *head = &frontier->heads[(frontier->band + (uint64_t)ahead) % FWI_JUMP_BUCKETS];
        node->next = *head;
        *head = frontier->queued;
        frontier->occupied |= UINT64_C(1) << ahead;
    }
}

/* Moves on to the lowest band that holds a node. False when the search is over. */
FWI_INLINE bool fwi_frontier_advance(fwi_frontier *frontier) {
    fwi_frontier_queue(frontier);
    if (frontier->occupied == 0) {
        return false;
    }
    int ahead = fwi_lowest_bit(frontier->occupied);
    frontier->occupied >>= ahead;
    frontier->band += (uint64_t)ahead;
    return frontier->band << frontier->band_shift < frontier->nodes[FWI_GOAL_NODE].cost;
}

FWI_INLINE bool fwi_frontier_band_has_more(const fwi_frontier *frontier) {
    return frontier->occupied & 1;
}

/* Takes a node from the lowest band. */
FWI_INLINE uint32_t fwi_frontier_take(fwi_frontier *frontier) {
    uint32_t *head = &frontier->heads[frontier->band % FWI_JUMP_BUCKETS];
    uint32_t taken = *head;
    *head = frontier->nodes[taken].next;
    frontier->occupied ^= *head == FWI_NO_NODE;
    return taken;
}

/* Expands a node: looks for the goal along its rays, and gives a mask for its other steps. That is
 * zero if it has been bettered, or cannot lead to a better path than the one in hand. */
FWI_INLINE unsigned fwi_frontier_visit(fwi_frontier *frontier, uint32_t id) {
    const fwi_jump_node *node = &frontier->nodes[id];
    fw_cell to_goal = fwi_frontier_to_goal(frontier, node->spot);
    if (FWI_UNLIKELY(to_goal.x * to_goal.y == 0)) {
        fwi_frontier_spot_goal(frontier, id, node->spot, node->cost);
    }
    uint64_t best = frontier->nodes[FWI_GOAL_NODE].cost;
    unsigned worth = frontier->node_at[fwi_frontier_index(frontier, node->spot)] == id;
    if (best != UINT64_MAX) {
        worth &= node->cost + fwi_frontier_estimate(frontier, node->spot) < best;
    }
    frontier->expanded += (int32_t)worth;
    return 0 - worth;
}

#endif
