/* Getting about: asking the library for a route, keeping it fresh, and driving along it. */
#include "tanks/minds.h"

typedef struct firing_test {
    const world *world;
    int32_t slot;
    fw_cell target;
} firing_test;

static bool is_firing_position(void *user, int32_t x, int32_t y) {
    const firing_test *test = user;
    fw_cell stand = {x, y};
    return tanks_line_of_fire(test->world->stage.grid, stand, test->target, 0) != NO_HEADING &&
           !tanks_is_taken(test->world, stand, test->slot);
}

/* Its distance from the target, or 0 if a tank at `start` can reach none. Asking first spares a
 * search that would cover the whole map to find nothing. */
static int32_t farthest_firing_position(firing_test *test, fw_cell start, int32_t range) {
    for (int32_t distance = range; distance >= TILE; distance--) {
        for (int32_t side = 0; side < HEADINGS; side++) {
            fw_cell stand = stepped(test->target, (heading)side, distance);
            if (fw_grid_connected(test->world->stage.grid, TANK_CLASS, start, stand) &&
                is_firing_position(test, stand.x, stand.y)) {
                return distance;
            }
        }
    }
    return 0;
}

const fw_field *tanks_siege_field(const minds *minds) {
    if (fw_field_is_stale(minds->siege_field)) {
        tanks_build_siege_field(&minds->world->stage, minds->siege_field);
    }
    return minds->siege_field;
}

fw_status tanks_find_route(const minds *minds, int32_t slot, fw_cell start, errand errand,
                           fw_path *path) {
    if (errand.kind == ERRAND_SIEGE) {
        fw_status status = fw_field_route(tanks_siege_field(minds), start, path);
        if (status != FW_UNREACHABLE || minds->world->now.fortified > 0) {
            return status;
        }
        /* The tank has been lured beyond the field. */
        fw_query home = {.start = start, .goal = errand.place, .range = TILE + 1};
        return fw_search_find(minds->search, &home, path);
    }
    fw_query query = {.start = start, .goal = errand.place};
    firing_test test = {minds->world, slot, errand.place};
    int32_t farthest =
        errand.kind == ERRAND_FIRE_ON ? farthest_firing_position(&test, start, errand.range) : 0;
    if (farthest > 0) {
        query.range = errand.range;
        query.min_range = farthest >= errand.min_range ? errand.min_range : TILE;
        query.aligned = true;
        query.accept = is_firing_position;
        query.user = &test;
    }
    return fw_search_find(minds->search, &query, path);
}

static uint32_t ground_mark(const world *world) {
    return (uint32_t)fw_grid_hash(world->stage.grid);
}

static void plan(minds *minds, int32_t slot, errand errand) {
    const world *world = minds->world;
    fw_cell start = world->tanks[slot].stand;
    route *route = &minds->each[slot].route;
    *route = (struct route){errand, start, start, .planned_at = world->now.tick,
                            .ground_mark = ground_mark(world)};
    fw_cell cells[ROUTE_STEPS + 1];
    fw_path path = {.cells = cells, .capacity = COUNT_OF(cells)};
    fw_status status = tanks_find_route(minds, slot, start, errand, &path);
    if (status == FW_OK || status == FW_BUFFER_TOO_SMALL) {
        route->count = min_int(path.count - 1, ROUTE_STEPS);
    }
    for (int32_t i = 0; i < route->count; i++) {
        route->steps[i] = (uint8_t)heading_to(cells[i], cells[i + 1]);
    }
}

/* A route that no longer fits is replaced at once. One that is only stale, because the target has
 * moved or a brick has fallen, serves a little longer. */
static bool needs_plan(const world *world, const route *route, fw_cell stand, errand errand) {
    bool ended = route->next == route->count;
    if (!same_cell(route->at, stand) || (ended && route->count > 0)) {
        return true;
    }
    if (route->is_detour) {
        return false;
    }
    bool stale = ended || !same_cell(route->errand.place, errand.place) ||
                 route->errand.range != errand.range || route->ground_mark != ground_mark(world);
    return route->errand.kind != errand.kind ||
           (stale && world->now.tick - route->planned_at >= REPLAN_TICKS / (ended ? 3 : 1));
}

heading tanks_pursue(minds *minds, int32_t slot, errand errand) {
    fw_cell stand = minds->world->tanks[slot].stand;
    route *route = &minds->each[slot].route;
    if (route->next < route->count &&
        same_cell(stand, stepped(route->at, (heading)route->steps[route->next], 1))) {
        route->at = stand;
        route->next++;
    }
    if (minds->searches_left > 0 && needs_plan(minds->world, route, stand, errand)) {
        minds->searches_left--;
        plan(minds, slot, errand);
    }
    bool usable = route->next < route->count && same_cell(route->at, stand);
    return usable ? (heading)route->steps[route->next] : NO_HEADING;
}

static void add_steps(route *route, heading toward, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        route->steps[route->count++] = (uint8_t)toward;
    }
}

/* The steps to one side after which the way ahead is free, or 0. */
static int32_t steps_to_pass(const world *world, int32_t slot, heading toward, heading side) {
    fw_cell stand = world->tanks[slot].stand;
    for (int32_t steps = 1; steps <= 2 * TILE; steps++) {
        fw_cell beside = stepped(stand, side, steps);
        fw_cell ahead = stepped(beside, toward, 1);
        if (!tanks_can_stand(world, beside, slot)) {
            return 0;
        }
        if (fw_grid_cost(world->stage.grid, TANK_CLASS, ahead) != FW_BLOCKED &&
            !tanks_is_taken(world, ahead, slot)) {
            return steps;
        }
    }
    return 0;
}

/* Passes the tank in front, or else gives way. Chance keeps two tanks from mirroring each other. */
static void plan_detour(minds *minds, int32_t slot, heading toward) {
    const world *world = minds->world;
    route *route = &minds->each[slot].route;
    fw_cell stand = world->tanks[slot].stand;
    *route = (struct route){route->errand, stand, stand, .is_detour = true};
    heading side = turned(toward, fw_random_chance(&minds->shared.random, 0.5f) ? 1 : 3);
    for (int32_t tries = 0; tries < 2; tries++, side = turned(side, 2)) {
        int32_t steps = steps_to_pass(world, slot, toward, side);
        if (steps > 0) {
            add_steps(route, side, steps);
            add_steps(route, toward, TILE);
            return;
        }
    }
    heading away = turned(toward, fw_random_between(&minds->shared.random, 1, 3));
    add_steps(route, away, fw_random_between(&minds->shared.random, 1, 2 * TILE));
}

tank_command tanks_advance(minds *minds, int32_t slot, heading toward) {
    const world *world = minds->world;
    mind *mind = &minds->each[slot];
    if (toward == NO_HEADING) {
        return no_command;
    }
    fw_cell next = stepped(world->tanks[slot].stand, toward, 1);
    int32_t cost = fw_grid_cost(world->stage.grid, TANK_CLASS, next);
    if (cost == FW_BLOCKED) {
        mind->route = (route){0};
        return no_command;
    }
    mind->waited = tanks_is_taken(world, next, slot) ? mind->waited + 1 : 0;
    if (mind->waited > PATIENCE_TICKS) {
        mind->waited = 0;
        plan_detour(minds, slot, toward);
    }
    return (tank_command){toward, .fire = cost > MUD_COST};
}

tank_command tanks_wander(minds *minds, int32_t slot, heading drawn) {
    const world *world = minds->world;
    mind *mind = &minds->each[slot];
    fw_cell stand = world->tanks[slot].stand;
    if (world->now.tick >= mind->wander_until ||
        !tanks_can_stand(world, stepped(stand, mind->wander, 1), slot)) {
        mind->wander_until = world->now.tick + WANDER_TICKS;
        mind->wander = drawn != NO_HEADING && tanks_can_stand(world, stepped(stand, drawn, 1), slot)
                           ? drawn
                           : (heading)fw_random_below(&minds->shared.random, HEADINGS);
    }
    bool open = tanks_can_stand(world, stepped(stand, mind->wander, 1), slot);
    return open ? (tank_command){mind->wander} : no_command;
}
