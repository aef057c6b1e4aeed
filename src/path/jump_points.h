/* Jump point search, for maps whose open cells all cost the same (Harabor and Grastien, "Online
 * graph pruning for pathfinding on grid maps", 2011).
 *
 * From a node the search looks along straight rays, which the map has tabulated, and sweeps: it
 * walks in a leading direction and looks along the two rays that branch off each cell. Only the
 * jump points at the ends of rays become nodes. */
#ifndef FOEWIT_PATH_JUMP_POINTS_H
#define FOEWIT_PATH_JUMP_POINTS_H

#include "path/jump_frontier.h"

enum {
    JUMP_BATCH = 16,
    /* A sweep is cut short by a node this many steps after it stops nearing the goal, */
    JUMP_SWEEP_GRACE = 24,
    /* and after this many in any case. */
    JUMP_SWEEP_STEPS = 127,
    JUMP_SWEEP_LEAPS = 2 * JUMP_SWEEP_STEPS + 1,
    JUMP_LEAPS = 4 * JUMP_BATCH + 2 * JUMP_SWEEP_LEAPS,
};

/* A leap goes from a node to a jump point. It is packed so that a sweep writes it in one go. */
typedef uint64_t jump_leap;

FWI_INLINE jump_leap jump_leap_of(uint32_t node, unsigned lead, unsigned lead_steps,
                                  unsigned arrival, unsigned ray) {
    return (uint64_t)node << 32 | lead << 24 | lead_steps << 16 | arrival << 8 | ray;
}

typedef struct jump_sweep {
    uint32_t node, lead;
} jump_sweep;

typedef struct jump_batch {
    jump_leap *leaps;
    jump_sweep *sweeps;
    size_t leap_count, sweep_count;
} jump_batch;

FWI_INLINE uint64_t jump_lead_cost(const fwi_frontier *frontier) {
    return frontier->kind.four_moves ? frontier->straight : frontier->diagonal;
}

/* Lists the leaps along a node's own rays, and the sweeps that it starts. */
FWI_INLINE void jump_fan_out(fwi_frontier *frontier, jump_batch *batch, uint32_t id) {
    const fwi_jump_node *node = &frontier->nodes[id];
    fwi_jump_cell cell = frontier->cells[fwi_frontier_index(frontier, node->spot)];
    unsigned steps = frontier->map->onward[node->arrival][cell.exits];
    steps &= fwi_frontier_visit(frontier, id);
    for (unsigned d = 0; d < FWI_DIRECTIONS; d++) {
        if (fwi_jump_leads(frontier->kind.four_moves, d)) {
            batch->sweeps[batch->sweep_count] = (jump_sweep){id, d};
            batch->sweep_count += steps >> d & 1;
        } else if (d < FWI_SOUTH_EAST) {
            batch->leaps[batch->leap_count] = jump_leap_of(id, 0, 0, d, cell.rays[d]);
            batch->leap_count += (steps & cell.marks) >> d & 1;
        }
    }
}

FWI_INLINE void jump_run_sweep(fwi_frontier *frontier, jump_batch *batch, jump_sweep sweep) {
    const fwi_jump_node *node = &frontier->nodes[sweep.node];
    bool four_moves = frontier->kind.four_moves;
    unsigned lead = sweep.lead;
    unsigned left = fwi_jump_branch(four_moves, lead, 0);
    unsigned right = fwi_jump_branch(four_moves, lead, 1);
    unsigned natural = 1u << lead | 1u << left | 1u << right;
    const uint8_t *onward = frontier->map->onward[lead];
    const fwi_jump_cell *cell = &frontier->cells[fwi_frontier_index(frontier, node->spot)];
    ptrdiff_t stride = frontier->map->grid->offsets[lead];

    fw_cell to_goal = fwi_frontier_to_goal(frontier, node->spot);
    int32_t to_column = to_goal.x * fwi_step_x[lead], to_row = to_goal.y * fwi_step_y[lead];
    int32_t to_elbow = four_moves ? to_column : fwi_min(to_column, to_row);
    uint32_t limit = (uint32_t)fwi_min(fwi_max(to_elbow, 0) + JUMP_SWEEP_GRACE, JUMP_SWEEP_STEPS);

    jump_leap *out = batch->leaps + batch->leap_count;
    jump_leap leftward = jump_leap_of(sweep.node, lead, 0, left, 0);
    jump_leap rightward = jump_leap_of(sweep.node, lead, 0, right, 0);
    uint32_t length = 0;
    unsigned steps;
    do {
        cell += stride;
        length++;
        steps = onward[cell->exits];
        if (FWI_UNLIKELY((steps & ~natural) || length == limit)) {
            *out++ = jump_leap_of(sweep.node, lead, length, lead, 0);
            break;
        }
        unsigned marks = cell->marks;
        *out = leftward | jump_leap_of(0, 0, length, 0, cell->rays[left]);
        out += marks >> left & 1;
        *out = rightward | jump_leap_of(0, 0, length, 0, cell->rays[right]);
        out += marks >> right & 1;
    } while (steps >> lead & 1);

    uint32_t turn = (uint32_t)to_elbow;
    if (FWI_UNLIKELY(turn <= length) &&
        fwi_frontier_spot_goal(frontier, sweep.node, node->spot + turn * fwi_spot_steps[lead],
                               node->cost + turn * jump_lead_cost(frontier))) {
        return; /* no leap from this node can beat a beeline */
    }
    batch->leap_count = (size_t)(out - batch->leaps);
}

FWI_INLINE bool jump_land(fwi_frontier *frontier, jump_batch *batch) {
    if (!fwi_frontier_reserve(frontier, batch->leap_count)) {
        return false;
    }
    for (size_t i = 0; i < batch->leap_count; i++) {
        jump_leap leap = batch->leaps[i];
        uint32_t id = (uint32_t)(leap >> 32), steps = leap & 0xff;
        uint32_t lead = leap >> 24 & 0xff, lead_steps = leap >> 16 & 0xff;
        uint32_t arrival = leap >> 8 & 0xff;
        const fwi_jump_node *from = &frontier->nodes[id];
        fwi_jump_node node = {
            .cost = from->cost + lead_steps * jump_lead_cost(frontier) + steps * frontier->straight,
            .spot =
                from->spot + lead_steps * fwi_spot_steps[lead] + steps * fwi_spot_steps[arrival],
            .parent = id,
            .arrival = arrival,
        };
        fwi_frontier_offer(frontier, node);
    }
    batch->leap_count = 0;
    return true;
}

/* Expands a batch of the lowest band. False when out of memory. */
FWI_INLINE bool fwi_jump_points_expand(fwi_frontier *frontier) {
    int limit = JUMP_BATCH;
    jump_leap leaps[JUMP_LEAPS];
    jump_sweep sweeps[4 * JUMP_BATCH];
    jump_batch batch = {leaps, sweeps, 0, 0};
    do {
        jump_fan_out(frontier, &batch, fwi_frontier_take(frontier));
    } while (fwi_frontier_band_has_more(frontier) && --limit > 0);
    for (size_t i = 0; i < batch.sweep_count; i++) {
        if (batch.leap_count > JUMP_LEAPS - JUMP_SWEEP_LEAPS && !jump_land(frontier, &batch)) {
            return false;
        }
        jump_run_sweep(frontier, &batch, sweeps[i]);
    }
    return jump_land(frontier, &batch);
}

#endif
