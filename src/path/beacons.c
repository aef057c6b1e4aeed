/* The estimate that guides the general search. It never exceeds the true cost, whatever the goals
 * and portals. */
#include "path/search.h"

static int64_t beacon_span(const fw_search *search, fw_cell from, fw_cell to) {
    return fwi_aim_span(&search->progress.aim, search->grid,
                        fwi_grid_displacement(search->grid, from, to));
}

/* When there is no room, the beacon that loses least by it stands in for the new one too. */
static void beacon_add(fw_search *search, fw_cell cell, int64_t offset) {
    fwi_aim *aim = &search->progress.aim;
    if (aim->beacon_count < FWI_MAX_BEACONS) {
        aim->beacons[aim->beacon_count++] = (fwi_beacon){cell, offset};
        return;
    }
    fwi_beacon *chosen = &aim->beacons[0];
    int64_t least_loss = INT64_MAX;
    for (fwi_beacon *beacon = aim->beacons; beacon < aim->beacons + FWI_MAX_BEACONS; beacon++) {
        int64_t loss = beacon->offset - (offset - beacon_span(search, beacon->cell, cell));
        if (loss < least_loss) {
            least_loss = loss;
            chosen = beacon;
        }
    }
    chosen->offset -= least_loss > 0 ? least_loss : 0;
}

/* The estimate from a cell if no portal is taken. `goals` has no beacon for a portal. */
static int64_t beacon_on_foot(const fw_search *search, const fwi_aim *goals, fw_cell cell) {
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < goals->beacon_count; i++) {
        int64_t estimate =
            beacon_span(search, cell, goals->beacons[i].cell) + goals->beacons[i].offset;
        least = estimate < least ? estimate : least;
    }
    return least > 0 ? least : 0;
}

/* Past a portal, a route either walks to an end or takes a last portal and then walks. */
static void beacon_add_portals(fw_search *search) {
    const fw_grid *grid = search->grid;
    const fwi_aim goals = search->progress.aim;
    int64_t unit = search->progress.step_costs[FWI_EAST], by_last_portal = INT64_MAX;
    for (const fwi_portal *p = grid->portals; p < grid->portals + grid->portal_count; p++) {
        int64_t rest = p->cost * unit + beacon_on_foot(search, &goals, fwi_grid_cell(grid, p->to));
        by_last_portal = rest < by_last_portal ? rest : by_last_portal;
    }
    for (const fwi_portal *p = grid->portals; p < grid->portals + grid->portal_count; p++) {
        int64_t rest = beacon_on_foot(search, &goals, fwi_grid_cell(grid, p->to));
        beacon_add(search, fwi_grid_cell(grid, p->from),
                   p->cost * unit + (rest < by_last_portal ? rest : by_last_portal));
    }
}

void fwi_aim_place_beacons(fw_search *search) {
    const fw_grid *grid = search->grid;
    const fw_query *query = &search->progress.query;
    fwi_aim *aim = &search->progress.aim;
    int32_t min_cost = fwi_search_layer(search)->min_cost;
    aim->straight = min_cost * search->progress.step_costs[FWI_EAST];
    aim->diagonal = grid->moves == FW_MOVES_4
                        ? 2 * aim->straight
                        : min_cost * search->progress.step_costs[FWI_SOUTH_EAST];
    aim->beacon_count = 0;
    for (size_t i = 0; i < search->ends.count; i++) {
        beacon_add(search, fwi_grid_cell(grid, search->ends.items[i]), 0);
    }
    int64_t range = query->range > 0 ? query->range : 2 * FW_MAX_GRID_SIDE;
    int64_t longest_step = grid->moves == FW_MOVES_4 ? aim->straight : aim->diagonal;
    /* The first to come become the beacons, so they are taken from all along the list. */
    size_t targets = search->ends.count == 0 ? search->goals.count : 0;
    size_t stride = (targets + FWI_MAX_BEACONS - 1) / FWI_MAX_BEACONS;
    for (size_t first = 0; first < stride; first++) {
        for (size_t i = first; i < targets; i += stride) {
            beacon_add(search, search->goals.items[i], -range * longest_step);
        }
    }
    if (grid->portal_count > 0) {
        beacon_add_portals(search);
    }
}
