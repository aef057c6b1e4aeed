/* Goals, and the fields that lead to them. One spare field is built in slices and then swapped in,
 * so agents always have a whole field to walk by. */
#include "steer/crowd.h"

#include "core/numbers.h"

enum {
    CROWD_REFRESH_TICKS = 16,
    CROWD_LINES_PER_TICK = 64, /* a larger map takes longer to cross, so its fields may too */
    CROWD_LEAST_BUDGET = 4096,
    CROWD_CLEARS_PER_CELL = 64, /* clearing this many cells counts as expanding one */
};

static void crowd_forget_route(fw_crowd *crowd, fwi_crowd_route *route) {
    if (route->field) {
        fwi_field_empty(route->field);
    }
    if (route == &crowd->routes[crowd->tally.route]) {
        fwi_field_empty(crowd->spare);
    }
}

fw_status fwi_crowd_join_route(fw_crowd *crowd, fwi_crowd_route *route) {
    fw_field_desc desc = {crowd->grid, crowd->allocator};
    fw_status status = route->field ? FW_OK : fw_field_create(&desc, &route->field);
    if (status == FW_OK && route->members++ == 0) {
        crowd->tally.live_routes++;
    }
    return status;
}

void fwi_crowd_leave_route(fw_crowd *crowd, fwi_crowd_route *route) {
    if (--route->members == 0) {
        crowd->tally.live_routes--;
        crowd_forget_route(crowd, route);
    }
}

fw_status fw_crowd_set_goal(fw_crowd *crowd, int32_t group, const fw_crowd_goal *goal) {
    if (!crowd || group < 0 || group >= crowd->group_count ||
        (goal && (goal->range < 0 || goal->range > FW_CROWD_MAX_RANGE))) {
        return FW_BAD_ARGUMENT;
    }
    if (goal && !fwi_grid_contains(crowd->grid, goal->cell)) {
        return FW_OUT_OF_BOUNDS;
    }
    crowd->orders[group] = goal ? (fwi_crowd_order){*goal, true} : (fwi_crowd_order){0};
    for (int32_t i = 0; !goal && i < crowd->grid->layer_count; i++) {
        crowd_forget_route(crowd, &crowd->routes[group * crowd->grid->layer_count + i]);
    }
    return FW_OK;
}

bool fwi_crowd_reaches(const fw_grid *grid, int32_t size, fw_cell cell, fw_crowd_goal goal) {
    if (size > 1) {
        fw_cell way = fwi_grid_displacement(grid, cell, goal.cell);
        cell = fwi_grid_wrap(grid, (fw_cell){cell.x + fwi_clamp(way.x, 0, size - 1),
                                             cell.y + fwi_clamp(way.y, 0, size - 1)});
    }
    return fw_grid_distance(grid, cell, goal.cell) <= goal.range;
}

bool fwi_crowd_are_fellows(const fw_crowd *crowd, const fwi_walker *a, const fwi_walker *b) {
    const fwi_crowd_order *first = &crowd->orders[a->group], *second = &crowd->orders[b->group];
    return first->given && second->given && fwi_crowd_same_goal(first->goal, second->goal);
}

/* The first source centres the body on the goal: those who cannot arrive make for that one. */
static int32_t crowd_list_sources(fw_crowd *crowd, int32_t size, fw_crowd_goal goal) {
    const fw_grid *grid = crowd->grid;
    int32_t count = 0, half = (size - 1) / 2;
    crowd->sources[count++] =
        (fw_cell){fwi_max(goal.cell.x - half, 0), fwi_max(goal.cell.y - half, 0)};
    for (int32_t y = 1 - size - goal.range; y <= goal.range; y++) {
        for (int32_t x = 1 - size - goal.range; x <= goal.range; x++) {
            fw_cell cell = fwi_grid_wrap(grid, (fw_cell){goal.cell.x + x, goal.cell.y + y});
            if (fwi_grid_contains(grid, cell) && !fwi_same_cell(cell, crowd->sources[0]) &&
                fwi_crowd_reaches(grid, size, cell, goal)) {
                crowd->sources[count++] = cell;
            }
        }
    }
    return count;
}

/* Begins the next field that is out of date, taking them in turn. FW_OK says that none is. */
static fw_status crowd_begin_route(fw_crowd *crowd) {
    int32_t classes = crowd->grid->layer_count;
    for (int32_t i = 1; i <= crowd->route_count; i++) {
        int32_t index = (crowd->tally.route + i) % crowd->route_count;
        const fwi_crowd_route *route = &crowd->routes[index];
        const fwi_crowd_order *order = &crowd->orders[index / classes];
        if (route->members == 0 || !order->given || fwi_crowd_is_current(route, order)) {
            continue;
        }
        crowd->tally.route = index;
        crowd->tally.goal = order->goal;
        fw_field_query query = {crowd->sources, .movement = index % classes, .partial = true};
        query.source_count =
            crowd_list_sources(crowd, crowd->grid->layers[query.movement].size, order->goal);
        fw_status status = fw_field_begin(crowd->spare, &query);
        return status == FW_OK ? FW_PENDING : status;
    }
    return FW_OK;
}

static void crowd_swap_in_route(fw_crowd *crowd) {
    fwi_crowd_route *route = &crowd->routes[crowd->tally.route];
    fw_field *old = route->field;
    route->field = crowd->spare;
    route->goal = crowd->tally.goal;
    route->renewed = true;
    crowd->spare = old;
    fwi_field_empty(old);
}

fw_status fwi_crowd_refresh_routes(fw_crowd *crowd) {
    int64_t cells = crowd->grid->cell_count, budget = crowd->field_budget;
    if (budget == 0) {
        int32_t ticks = (crowd->grid->width + crowd->grid->height) / CROWD_LINES_PER_TICK;
        budget = cells * crowd->tally.live_routes / fwi_max(ticks, CROWD_REFRESH_TICKS);
        budget = budget > CROWD_LEAST_BUDGET ? budget : CROWD_LEAST_BUDGET;
    }
    for (int32_t i = 0; i < crowd->route_count; i++) {
        crowd->routes[i].renewed = false;
    }
    while (budget > 0) {
        fw_status status =
            crowd->spare->state.status == FW_PENDING ? FW_PENDING : crowd_begin_route(crowd);
        if (status != FW_PENDING) {
            return status;
        }
        status = fwi_field_flood(crowd->spare, &budget);
        if (status != FW_OK) {
            return status == FW_PENDING ? FW_OK : status;
        }
        crowd_swap_in_route(crowd);
        budget -= cells / CROWD_CLEARS_PER_CELL;
    }
    return FW_OK;
}

FWI_INLINE void crowd_insert_move(fwi_field_move *moves, int32_t count, fwi_field_move move) {
    for (; count > 0 && moves[count - 1].total > move.total; count--) {
        moves[count] = moves[count - 1];
    }
    moves[count] = move;
}

static int32_t crowd_downhill_with_portals(const fw_field *field, int32_t at,
                                           fwi_field_move *moves) {
    int32_t total = field->state.status == FW_OK ? fwi_field_moves(field, at, moves) : 0, count = 0;
    for (int32_t i = 0; i < total; i++) {
        if (field->values[moves[i].to] < field->values[at]) {
            crowd_insert_move(moves, count++, moves[i]);
        }
    }
    return count;
}

int32_t fwi_crowd_downhill(const fw_crowd *crowd, const fwi_walker *walker, int32_t at,
                           fwi_field_move moves[FWI_FIELD_MOVES]) {
    const fw_grid *grid = crowd->grid;
    const fw_field *field = fwi_walker_route(crowd, walker)->field;
    const fwi_layer *layer = fwi_walker_layer(crowd, walker);
    if (grid->portal_count > 0 && (grid->flags[at] & FWI_PORTAL_FROM)) {
        return crowd_downhill_with_portals(field, at, moves);
    }
    const uint32_t *values = field->values;
    unsigned ways = 0;
    for (int way = 0; way < FWI_DIRECTIONS; way++) {
        ways |= (unsigned)(values[fwi_grid_step(grid, at, way)] < values[at]) << way;
    }
    int32_t count = 0;
    for (ways &= layer->exits[at]; ways; ways &= ways - 1) {
        int way = fwi_lowest_bit(ways);
        int32_t to = fwi_grid_step(grid, at, way);
        uint64_t step = (uint64_t)layer->costs[to] * fwi_field_step_cost(field, way);
        crowd_insert_move(moves, count++, (fwi_field_move){to, values[to] + step});
    }
    return count;
}

int32_t fwi_crowd_flow(const fw_crowd *crowd, const fwi_walker *walker, int32_t at) {
    fwi_field_move moves[FWI_FIELD_MOVES];
    return fwi_crowd_downhill(crowd, walker, at, moves) > 0 ? moves[0].to : at;
}
