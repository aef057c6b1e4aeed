/* The search cell by cell, for weighted ground. Where a cell's neighbours all cost what it does, it
 * takes only the steps that jump point search would. */
#ifndef FOEWIT_PATH_JUMP_WEIGHTED_H
#define FOEWIT_PATH_JUMP_WEIGHTED_H

#include "path/jump_frontier.h"

enum { WEIGHTED_BATCH = 32, WEIGHTED_HOP = 8 };

/* The steps worth taking among mixed costs: not back to the previous cell, nor to the two beside
 * that, which it reaches more cheaply itself. By direction of arrival. */
static const uint8_t weighted_forward[FWI_DIRECTIONS + 1] = {0x9b, 0x37, 0x6e, 0xcd, 0xb3,
                                                             0x76, 0xec, 0xd9, 0xff};

typedef struct weighted_step {
    uint32_t node;
    uint16_t direction, length;
} weighted_step;

/* Expands a batch of the lowest band. False when out of memory. */
FWI_INLINE bool fwi_jump_weighted_expand(fwi_frontier *frontier) {
    int limit = WEIGHTED_BATCH;
    const fwi_jump_map *map = frontier->map;
    weighted_step steps[WEIGHTED_BATCH * FWI_DIRECTIONS];
    size_t count = 0;
    do {
        uint32_t id = fwi_frontier_take(frontier);
        const fwi_jump_node *node = &frontier->nodes[id];
        fwi_jump_cell cell = frontier->cells[fwi_frontier_index(frontier, node->spot)];
        unsigned directions =
            map->onward[cell.marks & FWI_MIXED ? FWI_NOWHERE : node->arrival][cell.exits];
        directions &= weighted_forward[node->arrival] & fwi_frontier_visit(frontier, id);
        for (unsigned d = 0; d < FWI_DIRECTIONS; d++) {
            if (fwi_jump_leads(frontier->kind.four_moves, d)) {
                steps[count] = (weighted_step){id, (uint16_t)d, 1};
                count += directions >> d & 1;
            } else if (d < FWI_SOUTH_EAST) {
                int32_t place = d % 2 ? fwi_spot_y(node->spot) : fwi_spot_x(node->spot);
                int32_t to_line = 1 + ((d < 2 ? ~place : place - 1) & (WEIGHTED_HOP - 1));
                steps[count] =
                    (weighted_step){id, (uint16_t)d, (uint16_t)fwi_min(cell.rays[d], to_line)};
                count += (directions & cell.marks) >> d & 1;
            }
        }
    } while (fwi_frontier_band_has_more(frontier) && --limit > 0);

    if (!fwi_frontier_reserve(frontier, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        static const uint64_t lengths[2] = {FWI_FINE_STRAIGHT, FWI_FINE_DIAGONAL};
        const fwi_jump_node *from = &frontier->nodes[steps[i].node];
        unsigned d = steps[i].direction;
        fwi_spot spot = from->spot + steps[i].length * fwi_spot_steps[d];
        uint64_t cost = steps[i].length * map->layer->costs[fwi_frontier_index(frontier, spot)] *
                        lengths[d / 4];
        fwi_frontier_offer(frontier, (fwi_jump_node){.cost = from->cost + cost,
                                                     .spot = spot,
                                                     .parent = steps[i].node,
                                                     .arrival = d});
    }
    return true;
}

#endif
