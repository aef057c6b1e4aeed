/* A crowd's life, and the coming and going of its agents. */
#include "steer/crowd.h"

#include "core/numbers.h"

static const float crowd_least_speed = 0.001f, crowd_most_speed = 1000;

static bool crowd_allocate(fw_crowd *crowd) {
    const fw_allocator *allocator = &crowd->allocator;
    size_t slots = (size_t)crowd->capacity + 1, cells = (size_t)crowd->grid->cell_count;
    crowd->walkers = fwi_allocate(allocator, slots, sizeof *crowd->walkers);
    crowd->ranking = fwi_allocate(allocator, slots, sizeof *crowd->ranking);
    crowd->demoted = fwi_allocate(allocator, slots, sizeof *crowd->demoted);
    crowd->pins = fwi_allocate(allocator, slots, sizeof *crowd->pins);
    crowd->orders = fwi_allocate(allocator, (size_t)crowd->group_count, sizeof *crowd->orders);
    crowd->routes = fwi_allocate(allocator, (size_t)crowd->route_count, sizeof *crowd->routes);
    crowd->occupants = fwi_allocate(allocator, cells, sizeof *crowd->occupants);
    crowd->marks = fwi_allocate(allocator, cells, sizeof *crowd->marks);
    crowd->visited = fwi_allocate(allocator, cells, sizeof *crowd->visited);
    return crowd->walkers && crowd->ranking && crowd->demoted && crowd->pins && crowd->orders &&
           crowd->routes && crowd->occupants && crowd->marks && crowd->visited &&
           fw_field_create(&(fw_field_desc){crowd->grid, *allocator}, &crowd->spare) == FW_OK;
}

fw_status fw_crowd_create(const fw_crowd_desc *desc, fw_crowd **crowd) {
    if (crowd) {
        *crowd = NULL;
    }
    if (!desc || !crowd || !desc->grid || desc->capacity < 1 || desc->group_count < 0 ||
        desc->field_budget < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->capacity > FW_CROWD_MAX_AGENTS || desc->group_count > FW_CROWD_MAX_GROUPS) {
        return FW_OVER_LIMIT;
    }
    fw_crowd *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->grid = desc->grid;
    made->allocator = desc->allocator;
    made->capacity = desc->capacity;
    made->group_count = fwi_max(desc->group_count, 1);
    made->route_count = made->group_count * desc->grid->layer_count;
    made->field_budget = desc->field_budget;
    made->tally = (fwi_crowd_tally){.random = fw_random_seed(desc->seed), .slots = 1};
    if (!crowd_allocate(made)) {
        fw_crowd_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *crowd = made;
    return FW_OK;
}

void fw_crowd_destroy(fw_crowd *crowd) {
    if (!crowd) {
        return;
    }
    for (int32_t i = 0; crowd->routes && i < crowd->route_count; i++) {
        fw_field_destroy(crowd->routes[i].field);
    }
    fw_field_destroy(crowd->spare);
    void *blocks[] = {crowd->walkers, crowd->ranking, crowd->demoted,   crowd->pins,
                      crowd->orders,  crowd->routes,  crowd->occupants, crowd->marks,
                      crowd->visited, crowd};
    for (size_t i = 0; i < FWI_COUNT(blocks); i++) {
        fwi_release(&crowd->allocator, blocks[i]);
    }
}

static void crowd_lift(fw_crowd *crowd, const fwi_walker *walker) {
    fwi_crowd_occupy(crowd, walker, 0);
    fwi_crowd_leave_route(crowd, fwi_walker_route(crowd, walker));
}

void fwi_crowd_empty(fw_crowd *crowd) {
    for (int32_t slot = 1; slot < crowd->tally.slots; slot++) {
        if (crowd->walkers[slot].flags & FWI_WALKER_ALIVE) {
            crowd_lift(crowd, &crowd->walkers[slot]);
        }
    }
    memset(crowd->walkers, 0, (size_t)crowd->tally.slots * sizeof *crowd->walkers);
    memset(crowd->orders, 0, (size_t)crowd->group_count * sizeof *crowd->orders);
    fwi_field_empty(crowd->spare);
    crowd->tally = (fwi_crowd_tally){.random = crowd->tally.random, .slots = 1};
}

/* ---- Agents ---- */

static fw_crowd_id crowd_id_of(const fw_crowd *crowd, int32_t slot) {
    return (uint64_t)crowd->walkers[slot].generation << 32 | (uint32_t)slot;
}

static fwi_walker *crowd_look_up(const fw_crowd *crowd, fw_crowd_id id) {
    uint32_t slot = (uint32_t)id;
    bool good = slot < (uint32_t)crowd->tally.slots && crowd_id_of(crowd, (int32_t)slot) == id &&
                (crowd->walkers[slot].flags & FWI_WALKER_ALIVE);
    return good ? &crowd->walkers[slot] : NULL;
}

fw_status fwi_crowd_check_agent(const fw_crowd *crowd, const fw_crowd_agent *agent) {
    const fwi_layer *layer = agent ? fwi_grid_layer(crowd->grid, agent->movement) : NULL;
    if (!layer || agent->group < 0 || agent->group >= crowd->group_count ||
        !(agent->speed == 0 ||
          (agent->speed >= crowd_least_speed && agent->speed <= crowd_most_speed))) {
        return FW_BAD_ARGUMENT;
    }
    return fwi_crowd_fits(crowd->grid, layer->size, agent->cell) ? FW_OK : FW_OUT_OF_BOUNDS;
}

/* Makes `walker` the given agent, or after a failure leaves it as it was. */
static fw_status crowd_place(fw_crowd *crowd, fwi_walker *walker, const fw_crowd_agent *agent) {
    fw_status status = fwi_crowd_check_agent(crowd, agent);
    if (status != FW_OK) {
        return status;
    }
    const fwi_walker old = *walker;
    const fwi_layer *layer = &crowd->grid->layers[agent->movement];
    int32_t at = fwi_grid_index(crowd->grid, agent->cell);
    bool alive = old.flags & FWI_WALKER_ALIVE;
    bool stays = alive && at == old.at && agent->movement == old.movement;
    if (!stays) {
        *walker = (fwi_walker){.at = at,
                               .from = at,
                               .movement = agent->movement,
                               .size = layer->size,
                               .generation = old.generation,
                               .rank = old.rank};
    }
    walker->group = agent->group;
    walker->route = agent->group * crowd->grid->layer_count + agent->movement;
    walker->speed = agent->speed > 0 ? agent->speed : 1;
    bool room =
        stays || (layer->costs[at] != FW_BLOCKED && fwi_crowd_is_clear(crowd, walker, at, at));
    status = room ? fwi_crowd_join_route(crowd, fwi_walker_route(crowd, walker)) : FW_UNREACHABLE;
    if (status != FW_OK) {
        *walker = old;
        return status;
    }
    if (alive) {
        crowd_lift(crowd, &old);
    }
    if (!stays || walker->group != old.group || agent->fixed != !!(old.flags & FWI_WALKER_FIXED)) {
        walker->flags = FWI_WALKER_ALIVE | (agent->fixed ? FWI_WALKER_FIXED : 0);
        walker->nap = walker->watched = walker->cornered = walker->yields_to = 0;
        walker->detour = 0;
    }
    fwi_crowd_occupy(crowd, walker, fwi_walker_slot(crowd, walker));
    return FW_OK;
}

fw_status fw_crowd_add(fw_crowd *crowd, const fw_crowd_agent *agent, fw_crowd_id *id) {
    if (id) {
        *id = 0;
    }
    if (!crowd) {
        return FW_BAD_ARGUMENT;
    }
    fwi_crowd_tally *tally = &crowd->tally;
    if (tally->count == crowd->capacity) {
        return FW_OVER_LIMIT;
    }
    int32_t slot = tally->first_free ? tally->first_free : tally->slots;
    fwi_walker *walker = &crowd->walkers[slot];
    int32_t next_free = walker->next_free;
    fw_status status = crowd_place(crowd, walker, agent);
    if (status != FW_OK) {
        return status;
    }
    if (slot == tally->slots) {
        walker->rank = crowd->ranking[slot] = tally->slots++;
    }
    tally->first_free = next_free;
    tally->count++;
    if (id) {
        *id = crowd_id_of(crowd, slot);
    }
    return FW_OK;
}

fw_status fw_crowd_set(fw_crowd *crowd, fw_crowd_id id, const fw_crowd_agent *agent) {
    if (!crowd) {
        return FW_BAD_ARGUMENT;
    }
    fwi_walker *walker = crowd_look_up(crowd, id);
    return walker ? crowd_place(crowd, walker, agent) : FW_STALE;
}

fw_status fw_crowd_remove(fw_crowd *crowd, fw_crowd_id id) {
    fwi_walker *walker = crowd ? crowd_look_up(crowd, id) : NULL;
    if (!walker) {
        return crowd ? FW_STALE : FW_BAD_ARGUMENT;
    }
    crowd_lift(crowd, walker);
    *walker = (fwi_walker){.generation = walker->generation + 1,
                           .rank = walker->rank,
                           .next_free = crowd->tally.first_free};
    crowd->tally.first_free = fwi_walker_slot(crowd, walker);
    crowd->tally.count--;
    return FW_OK;
}

int32_t fw_crowd_count(const fw_crowd *crowd) {
    return crowd ? crowd->tally.count : 0;
}

fw_crowd_id fw_crowd_at(const fw_crowd *crowd, fw_cell cell) {
    bool inside = crowd && fwi_grid_contains(crowd->grid, cell);
    return inside ? crowd_id_of(crowd, crowd->occupants[fwi_grid_index(crowd->grid, cell)]) : 0;
}

static fw_crowd_activity crowd_activity(const fw_crowd *crowd, const fwi_walker *walker,
                                        fw_cell cell) {
    const fwi_crowd_order *order = &crowd->orders[walker->group];
    if (fwi_walker_is_buried(crowd, walker)) {
        return FW_CROWD_BURIED;
    }
    if (walker->waited == 0 && walker->toll > 0) {
        return FW_CROWD_MOVING;
    }
    if (!order->given || (walker->flags & FWI_WALKER_FIXED)) {
        return FW_CROWD_STOPPED;
    }
    if (fwi_crowd_reaches(crowd->grid, walker->size, cell, order->goal)) {
        return FW_CROWD_ARRIVED;
    }
    bool informed = fwi_crowd_is_current(fwi_walker_route(crowd, walker), order);
    return informed && (walker->flags & FWI_WALKER_SETTLED) ? FW_CROWD_STOPPED : FW_CROWD_WAITING;
}

fw_crowd_state fwi_crowd_describe(const fw_crowd *crowd, const fwi_walker *walker) {
    const fw_grid *grid = crowd->grid;
    fw_cell cell = fwi_grid_cell(grid, walker->at);
    fw_vec2 center = fw_grid_center(grid, cell);
    int64_t left = walker->rest - fwi_walker_pace(walker);
    int way = left > 0 ? fwi_crowd_direction(grid, walker->from, walker->at) : FWI_DIRECTIONS;
    if (way < FWI_DIRECTIONS) {
        fw_cell behind = fwi_cell_toward(cell, fwi_opposite(way));
        fw_vec2 back = fwi_subtract(fw_grid_center(grid, behind), center);
        center = fwi_add(center, fwi_scale(back, (float)left / (float)walker->toll));
    }
    float reach = (float)(walker->size - 1) / 2;
    return (fw_crowd_state){
        {cell, walker->movement, walker->group, walker->speed, walker->flags & FWI_WALKER_FIXED},
        fwi_add(center, (fw_vec2){reach, reach}),
        crowd_activity(crowd, walker, cell)};
}

fw_status fw_crowd_get(const fw_crowd *crowd, const fw_crowd_id *ids, int32_t count,
                       fw_crowd_state *states) {
    if (!crowd || count < 0 || (count > 0 && (!ids || !states))) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        const fwi_walker *walker = crowd_look_up(crowd, ids[i]);
        states[i] = walker ? fwi_crowd_describe(crowd, walker) : (fw_crowd_state){0};
        status = walker ? status : FW_STALE;
    }
    return status;
}
