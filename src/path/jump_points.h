/* Jump point search, for maps whose open cells all cost the same (Harabor and Grastien, "Online
 * graph pruning for pathfinding on grid maps", 2011).
 *
 * From a node the search sweeps: it walks in a leading direction and looks along the two rays that
 * branch off each cell. Only the jump points at the ends of rays become nodes. A sweep reads a
 * block of cells into one word, a byte of marks for each, and then visits the bits that are set. */
#ifndef FOEWIT_PATH_JUMP_POINTS_H
#define FOEWIT_PATH_JUMP_POINTS_H

#include "path/jump_frontier.h"

enum {
    /* This many steps after it stops nearing the goal, a sweep leaves a node to carry on later. */
    JUMP_SWEEP_GRACE = 24,
    /* Two rays a cell, two more from the node itself, and the end of the sweep. */
    JUMP_BLOCK_OFFERS = 2 * FWI_SWEEP_BLOCK + 3,
};

#define JUMP_EACH_BYTE UINT64_C(0x0101010101010101)

/* The marks of a block of cells, the first in the lowest byte. */
FWI_INLINE uint64_t jump_gather(const uint8_t *marks, ptrdiff_t stride) {
    uint64_t block = 0;
    for (int i = 0; i < FWI_SWEEP_BLOCK; i++) {
        block |= (uint64_t)marks[i * stride] << 8 * i;
    }
    return block;
}

/* `at` after more steps in its direction, which is a leading one. */
FWI_INLINE fwi_jump_node jump_along(const fwi_frontier *frontier, fwi_jump_node at,
                                    uint32_t steps) {
    at.cost += steps * (frontier->kind.four_moves ? frontier->straight : frontier->diagonal);
    at.spot += steps * fwi_spot_steps[at.arrival];
    return at;
}

/* The steps from `at` to the goal's row or column. Negative if the goal is not ahead. */
FWI_INLINE int32_t jump_steps_to_elbow(const fwi_frontier *frontier, fwi_jump_node at) {
    fw_cell to_goal = fwi_spot_displacement(at.spot, frontier->goal);
    int32_t to_column = to_goal.x * fwi_step_x[at.arrival];
    int32_t to_row = to_goal.y * fwi_step_y[at.arrival];
    return frontier->kind.four_moves ? to_column : fwi_min(to_column, to_row);
}

/* Offers the jump point at the end of each ray that is marked in the block that begins at `at`. */
FWI_INLINE void jump_leap(fwi_frontier *frontier, fwi_jump_node at, const fwi_jump_cell *cells,
                          ptrdiff_t stride, uint64_t rays) {
    for (; rays != 0; rays &= rays - 1) {
        unsigned bit = (unsigned)fwi_lowest_bit(rays), step = bit / 8, direction = bit % 8;
        uint32_t length = cells[(ptrdiff_t)step * stride].rays[direction];
        fwi_jump_node node = jump_along(frontier, at, step);
        node.cost += length * frontier->straight;
        node.spot += length * fwi_spot_steps[direction];
        node.arrival = direction;
        fwi_frontier_offer(frontier, node);
    }
}

/* Where corners may be cut, a sweep can stop at a jump point of its own. */
FWI_INLINE void jump_end_sweep(fwi_frontier *frontier, fwi_jump_node end) {
    unsigned exits = frontier->cells[fwi_frontier_index(frontier, end.spot)].exits;
    if (frontier->map->onward[end.arrival][exits] & ~fwi_jump_natural(false, end.arrival)) {
        fwi_frontier_offer(frontier, end);
    }
}

/* Sweeps on from `at`, whose own marks are taken to be `own`. False if nothing more can come of the
 * node that it started from. */
FWI_INLINE bool jump_sweep(fwi_frontier *frontier, fwi_jump_node at, unsigned own) {
    unsigned lead = at.arrival;
    ptrdiff_t index = (ptrdiff_t)fwi_frontier_index(frontier, at.spot);
    ptrdiff_t stride = frontier->offsets[lead];
    uint64_t passes = JUMP_EACH_BYTE * fwi_jump_passes(lead);
    uint64_t wanted = JUMP_EACH_BYTE * fwi_jump_branches(frontier->kind.four_moves, lead) | passes;
    int32_t to_elbow = jump_steps_to_elbow(frontier, at);
    int32_t allowance = fwi_max(to_elbow, 0) + JUMP_SWEEP_GRACE;

    uint64_t block = (jump_gather(frontier->marks + index, stride) & wanted << 8) | own;
    while (fwi_frontier_reserve(frontier, JUMP_BLOCK_OFFERS)) {
        uint64_t stops = ~block & passes;
        uint64_t swept = stops ^ (stops - 1); /* the bits up to the first stop */
        if (FWI_UNLIKELY((uint32_t)to_elbow < FWI_SWEEP_BLOCK) && swept >> 8 * to_elbow & 1 &&
            fwi_frontier_sight_goal(frontier, jump_along(frontier, at, (uint32_t)to_elbow))) {
            return false;
        }
        jump_leap(frontier, at, frontier->cells + index, stride, block & swept & ~passes);
        if (stops != 0) {
            if (frontier->cuts_corners) {
                uint32_t steps = (uint32_t)fwi_lowest_bit(stops) / 8;
                jump_end_sweep(frontier, jump_along(frontier, at, steps));
            }
            return true;
        }
        at = jump_along(frontier, at, FWI_SWEEP_BLOCK);
        index += FWI_SWEEP_BLOCK * stride;
        to_elbow -= FWI_SWEEP_BLOCK;
        allowance -= FWI_SWEEP_BLOCK;
        if (allowance <= 0) {
            fwi_frontier_offer(frontier, at);
            return true;
        }
        block = jump_gather(frontier->marks + index, stride) & wanted;
    }
    return false;
}

/* A node's own rays go with its first sweep, which has no length if no leading step is open. */
FWI_INLINE void fwi_jump_points_expand(fwi_frontier *frontier, uint32_t id) {
    unsigned leading = fwi_jump_leading(frontier->kind.four_moves);
    unsigned last_lead = 1u << (frontier->kind.four_moves ? FWI_WEST : FWI_NORTH_EAST);
    fwi_jump_node at = fwi_frontier_child(frontier, id);
    uint32_t index = fwi_frontier_index(frontier, at.spot);
    unsigned steps = frontier->map->onward[at.arrival][frontier->cells[index].exits];
    unsigned leads = steps & leading, rays = steps & ~leading & frontier->marks[index];
    do {
        at.arrival = (unsigned)fwi_lowest_bit(leads | last_lead);
        if (!jump_sweep(frontier, at, rays | (leads ? fwi_jump_passes(at.arrival) : 0))) {
            return;
        }
        rays = 0;
        leads &= leads - 1;
    } while (leads != 0);
}

/* Tries the beeline from the start, which settles most short queries without making a node. */
FWI_INLINE void fwi_jump_points_try_beeline(fwi_frontier *frontier) {
    fwi_jump_node at = fwi_frontier_child(frontier, FWI_START_NODE);
    fw_cell to_goal = fwi_spot_displacement(at.spot, frontier->goal);
    unsigned diagonal = FWI_SOUTH_EAST + ((to_goal.x < 0) ^ (to_goal.y < 0 ? 3 : 0));
    at.arrival = !frontier->kind.four_moves ? diagonal : to_goal.x < 0 ? FWI_WEST : FWI_EAST;
    int32_t to_elbow = jump_steps_to_elbow(frontier, at);
    const uint8_t *exits = &frontier->map->layer->exits[fwi_frontier_index(frontier, at.spot)];
    for (int32_t i = 0; i < to_elbow; i++, exits += frontier->offsets[at.arrival]) {
        if (!(*exits >> at.arrival & 1)) {
            return;
        }
    }
    fwi_frontier_sight_goal(frontier, jump_along(frontier, at, (uint32_t)to_elbow));
}

#endif
