/* The search for weighted ground. Among mixed costs it goes cell by cell. Inside a patch of one
 * cost it takes only the steps that jump point search would, and hops along straight rays. */
#ifndef FOEWIT_PATH_JUMP_WEIGHTED_H
#define FOEWIT_PATH_JUMP_WEIGHTED_H

#include "path/jump_frontier.h"

/* Hops land on every row or column that is a multiple of this. There they meet the hops from other
 * parts of the patch's edge, and only the cheapest goes on. */
enum { WEIGHTED_HOP = 8 };

/* The steps worth taking among mixed costs, by direction of arrival: not back to the previous cell,
 * nor to the two beside that, which it reaches more cheaply itself. */
static const uint8_t weighted_forward[FWI_DIRECTIONS + 1] = {0x9b, 0x37, 0x6e, 0xcd, 0xb3,
                                                             0x76, 0xec, 0xd9, 0xff};

/* How far to go in direction `d`: one step if it is a leading one. */
FWI_INLINE uint32_t weighted_hop(const fwi_frontier *frontier, const fwi_jump_cell *cell,
                                 fwi_spot spot, unsigned d) {
    uint32_t place = spot >> d % 2 * 16;
    uint32_t to_line = 1 + (d & FWI_WEST ? place - 1 : ~place) % WEIGHTED_HOP;
    uint32_t length = cell->rays[d % 4] < to_line ? cell->rays[d % 4] : to_line;
    uint32_t leads = fwi_jump_leading(frontier->kind.four_moves) >> d & 1;
    return leads | (length & (leads - 1));
}

FWI_INLINE void weighted_offer_steps(fwi_frontier *frontier, fwi_jump_node from, unsigned steps,
                                     const fwi_jump_cell *cell, bool hops) {
    static const uint64_t step_costs[2] = {FWI_FINE_STRAIGHT, FWI_FINE_DIAGONAL};
    for (; steps != 0; steps &= steps - 1) {
        fwi_jump_node node = from;
        node.arrival = (unsigned)fwi_lowest_bit(steps);
        uint32_t length = hops ? weighted_hop(frontier, cell, from.spot, node.arrival) : 1;
        node.spot += length * fwi_spot_steps[node.arrival];
        uint32_t ground = frontier->costs[fwi_frontier_index(frontier, node.spot)];
        node.cost += length * ground * step_costs[node.arrival / 4];
        fwi_frontier_offer(frontier, node);
    }
}

FWI_INLINE void fwi_jump_weighted_expand(fwi_frontier *frontier, uint32_t id) {
    if (!fwi_frontier_reserve(frontier, FWI_DIRECTIONS)) {
        return;
    }
    fwi_jump_node from = fwi_frontier_child(frontier, id);
    uint32_t index = fwi_frontier_index(frontier, from.spot);
    const fwi_jump_cell *cell = &frontier->cells[index];
    unsigned steps = frontier->map->onward[cell->mixed ? FWI_NOWHERE : from.arrival][cell->exits];
    steps &= weighted_forward[from.arrival];
    steps &= fwi_jump_leading(frontier->kind.four_moves) | frontier->marks[index];
    /* On rough ground no ray is longer than a step, which spares working out the hops. */
    if ((cell->rays[0] | cell->rays[1] | cell->rays[2] | cell->rays[3]) <= 1) {
        weighted_offer_steps(frontier, from, steps, cell, false);
    } else {
        weighted_offer_steps(frontier, from, steps, cell, true);
    }
}

#endif
