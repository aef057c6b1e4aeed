/* Rollback. What can be worked out from the walkers (cells held, members, the ranking) is not
 * stored. */
#include "steer/crowd.h"

#include "foewit/hash.h"

fw_status fw_crowd_snapshot(const fw_crowd *crowd, fw_stream *stream) {
    if (!crowd || !stream) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_write_u32(stream, (uint32_t)crowd->route_count);
    fw_stream_write(stream, &crowd->tally, sizeof crowd->tally);
    fw_stream_write(stream, crowd->orders, (size_t)crowd->group_count * sizeof *crowd->orders);
    fw_stream_write(stream, &crowd->walkers[1],
                    (size_t)(crowd->tally.slots - 1) * sizeof *crowd->walkers);
    for (int32_t i = 0; i < crowd->route_count; i++) {
        const fwi_crowd_route *route = &crowd->routes[i];
        if (route->members > 0) {
            fw_stream_write(stream, &route->goal, sizeof route->goal);
            fw_field_snapshot(route->field, stream);
        }
    }
    return fw_field_snapshot(crowd->spare, stream);
}

static bool crowd_within(int64_t value, int64_t end) {
    return value >= 0 && value < end;
}

static bool crowd_walker_is_sound(const fw_crowd *crowd, const fwi_walker *walker, int32_t slots) {
    const fw_grid *grid = crowd->grid;
    const int64_t far = (int64_t)1 << 30;
    fw_crowd_agent agent = {fwi_grid_cell(grid, walker->at), walker->movement, walker->group,
                            .speed = walker->speed};
    return fwi_crowd_check_agent(crowd, &agent) == FW_OK &&
           walker->size == fwi_walker_layer(crowd, walker)->size &&
           walker->route == walker->group * grid->layer_count + walker->movement &&
           crowd_within(walker->from, grid->cell_count) && crowd_within(walker->cornered, slots) &&
           crowd_within(walker->strain, far) &&
           crowd_within(walker->setbacks, FWI_CROWD_MOST_SETBACKS) && walker->rest > -far &&
           crowd_within(walker->watched_at, grid->cell_count) &&
           (!walker->watched || walker->watched_at > 0) &&
           fwi_crowd_is_clear(crowd, walker, walker->at, walker->at);
}

/* Each walker joins the crowd only once it is known to be sound, so the crowd can always be
 * emptied. */
static fw_status crowd_read_walker(fw_crowd *crowd, int32_t slots, fw_stream *stream) {
    int32_t slot = crowd->tally.slots;
    fwi_walker *walker = &crowd->walkers[slot];
    fw_status status = fw_stream_read(stream, walker, sizeof *walker);
    bool alive = walker->flags & FWI_WALKER_ALIVE;
    if (status != FW_OK || walker->rank < 1 || walker->rank >= slots ||
        crowd->ranking[walker->rank] || !crowd_within(walker->yields_to, slots) ||
        !crowd_within(walker->watched, slots) ||
        (alive ? !crowd_walker_is_sound(crowd, walker, slots) : walker->at != 0)) {
        status = FW_BAD_DATA;
    } else if (alive) {
        status = fwi_crowd_join_route(crowd, fwi_walker_route(crowd, walker));
    }
    if (status != FW_OK) {
        *walker = (fwi_walker){0};
        return status;
    }
    if (alive) {
        fwi_crowd_occupy(crowd, walker, slot);
        crowd->tally.count++;
    }
    crowd->ranking[walker->rank] = crowd->tally.slots++;
    return FW_OK;
}

/* The free list must hold exactly the slots that are not in use. */
static bool crowd_free_list_is_sound(const fw_crowd *crowd, int32_t slot) {
    for (int32_t left = crowd->tally.slots - 1 - crowd->tally.count; left > 0; left--) {
        if (slot < 1 || slot >= crowd->tally.slots ||
            (crowd->walkers[slot].flags & FWI_WALKER_ALIVE)) {
            return false;
        }
        slot = crowd->walkers[slot].next_free;
    }
    return slot == 0;
}

static fw_status crowd_read_orders(fw_crowd *crowd, fw_stream *stream) {
    for (int32_t group = 0; group < crowd->group_count; group++) {
        fwi_crowd_order order;
        if (fw_stream_read(stream, &order, sizeof order) != FW_OK ||
            (order.given && fw_crowd_set_goal(crowd, group, &order.goal) != FW_OK)) {
            return FW_BAD_DATA;
        }
    }
    return FW_OK;
}

static fw_status crowd_read_fields(fw_crowd *crowd, fw_stream *stream) {
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < crowd->route_count; i++) {
        fwi_crowd_route *route = &crowd->routes[i];
        if (route->members > 0) {
            fw_stream_read(stream, &route->goal, sizeof route->goal);
            status = fw_field_restore(route->field, stream);
        }
    }
    status = status == FW_OK ? fw_field_restore(crowd->spare, stream) : status;
    bool orphan =
        crowd->spare->state.status == FW_PENDING && !crowd->routes[crowd->tally.route].members;
    return status == FW_OK && orphan ? FW_BAD_DATA : status;
}

static fw_status crowd_read(fw_crowd *crowd, fw_stream *stream) {
    fwi_crowd_tally tally;
    if (fw_stream_read_u32(stream) != (uint32_t)crowd->route_count ||
        fw_stream_read(stream, &tally, sizeof tally) != FW_OK || tally.slots < 1 ||
        tally.slots > crowd->capacity + 1 || !crowd_within(tally.route, crowd->route_count)) {
        return FW_BAD_DATA;
    }
    memset(crowd->ranking, 0, (size_t)tally.slots * sizeof *crowd->ranking);
    fw_status status = crowd_read_orders(crowd, stream);
    while (status == FW_OK && crowd->tally.slots < tally.slots) {
        status = crowd_read_walker(crowd, tally.slots, stream);
    }
    if (status != FW_OK) {
        return status;
    }
    if (tally.count != crowd->tally.count || tally.live_routes != crowd->tally.live_routes ||
        !crowd_free_list_is_sound(crowd, tally.first_free)) {
        return FW_BAD_DATA;
    }
    crowd->tally = tally;
    return crowd_read_fields(crowd, stream);
}

fw_status fw_crowd_restore(fw_crowd *crowd, fw_stream *stream) {
    if (!crowd || !stream) {
        return FW_BAD_ARGUMENT;
    }
    fwi_crowd_empty(crowd);
    fw_status status = crowd_read(crowd, stream);
    if (status != FW_OK) {
        fwi_crowd_empty(crowd);
    }
    return status;
}

/* Fields are left out: they follow from the goals and the grid, and show in where walkers go. */
uint64_t fw_crowd_hash(const fw_crowd *crowd) {
    if (!crowd) {
        return 0;
    }
    uint64_t hash = fw_hash_bytes(0, &crowd->tally, sizeof crowd->tally);
    hash = fw_hash_bytes(hash, crowd->orders, (size_t)crowd->group_count * sizeof *crowd->orders);
    return fw_hash_bytes(hash, crowd->walkers, (size_t)crowd->tally.slots * sizeof *crowd->walkers);
}
