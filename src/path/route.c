/* From the general search's nodes to a route, checked against the grid as it is now. */
#include "path/search.h"

/* The last step of the way to a state. */
typedef struct route_step {
    uint32_t parent;
    int64_t cost; /* without any turn; 0 if the step is no longer there */
    bool turns;
} route_step;

static uint32_t route_parent_heading(fwi_node node) {
    return (node >> FWI_NODE_PARENT_SHIFT) % FWI_DIRECTIONS;
}

/* Nodes do not say which portal they came by: it is one that explains their cost. */
static route_step route_portal_step(const fw_search *search, int32_t index, fwi_node node) {
    const fw_grid *grid = search->grid;
    const uint8_t *costs = fwi_search_layer(search)->costs;
    for (const fwi_portal *p = grid->portals; p < grid->portals + grid->portal_count; p++) {
        if (p->to != index || costs[p->from] == FW_BLOCKED || costs[index] == FW_BLOCKED) {
            continue;
        }
        route_step step = {(uint32_t)p->from << search->progress.heading_bits,
                           p->cost * search->progress.step_costs[FWI_EAST]};
        step.parent |= route_parent_heading(node);
        uint64_t before = *fwi_search_node(search, step.parent) >> FWI_NODE_COST_SHIFT;
        if (before + (uint64_t)step.cost <= node >> FWI_NODE_COST_SHIFT) {
            return step;
        }
    }
    uint32_t start = (uint32_t)fwi_grid_index(grid, search->progress.query.start);
    return (route_step){.parent = start << search->progress.heading_bits};
}

static route_step route_step_to(const fw_search *search, uint32_t state, fwi_node node) {
    const fw_grid *grid = search->grid;
    const fwi_layer *layer = fwi_search_layer(search);
    const fwi_progress *progress = &search->progress;
    int32_t index = (int32_t)(state >> progress->heading_bits);
    int direction = node & FWI_NODE_VIA;
    if (direction == FWI_VIA_PORTAL) {
        return route_portal_step(search, index, node);
    }
    int32_t from = fwi_grid_step(grid, index, fwi_opposite(direction));
    uint32_t heading = route_parent_heading(node);
    route_step step = {(uint32_t)from << progress->heading_bits | heading};
    step.turns = heading != (state & ((1u << progress->heading_bits) - 1));
    if (layer->exits[from] >> direction & 1 ||
        (from == fwi_grid_index(grid, progress->query.start) &&
         fwi_layer_ways_out(grid, layer, progress->query.start) >> direction & 1)) {
        step.cost = layer->costs[index] * progress->step_costs[direction];
    }
    return step;
}

static void route_reverse(fw_cell *cells, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        fw_cell held = cells[i];
        cells[i] = cells[count - 1 - i];
        cells[count - 1 - i] = held;
    }
}

fw_status fwi_route_trace(fw_search *search) {
    fwi_progress *progress = &search->progress;
    int64_t cost = 0, turns = 0;
    bool whole = true;
    search->route.count = 0;
    for (uint32_t state = progress->best_state;;) {
        if (!FWI_LIST_RESERVE(search, route, search->route.count + 1)) {
            return FW_OUT_OF_MEMORY;
        }
        search->route.items[search->route.count++] =
            fwi_grid_cell(search->grid, (int32_t)(state >> progress->heading_bits));
        fwi_node node = *fwi_search_node(search, state);
        if ((node & FWI_NODE_VIA) == FWI_VIA_START) {
            break;
        }
        route_step step = route_step_to(search, state, node);
        cost += step.cost;
        turns += step.turns;
        if (step.cost == 0) { /* all that was traced so far lies beyond a break */
            search->route.count = 0;
            cost = turns = 0;
            whole = false;
        }
        state = step.parent;
    }
    route_reverse(search->route.items, search->route.count);
    progress->cost = (double)cost / (double)progress->step_costs[FWI_EAST] +
                     (double)turns * progress->query.turn_cost;
    bool as_planned = (uint64_t)(cost + turns * progress->turn_cost) <= progress->best_cost;
    return whole && as_planned ? FW_OK : FW_STALE;
}
