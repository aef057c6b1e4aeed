/* Changes to terrain, edges and portals, and the log of them. */
#include "grid/upkeep.h"

#include "core/memory.h"
#include "core/numbers.h"

static void edit_record(fw_grid *grid, fw_cell cell, uint64_t hash_change) {
    grid->log[grid->revision++ % FWI_EDIT_LOG] = (fwi_edit){grid->hash, cell};
    grid->hash ^= hash_change;
}

int32_t fwi_grid_edits_since(const fw_grid *grid, fwi_grid_mark mark) {
    if (mark.revision > grid->revision || grid->revision - mark.revision > FWI_EDIT_LOG) {
        return -1;
    }
    int32_t count = (int32_t)(grid->revision - mark.revision);
    uint64_t then = count > 0 ? grid->log[mark.revision % FWI_EDIT_LOG].hash_before : grid->hash;
    return then == mark.hash ? count : -1;
}

static void edit_repair_layers(fw_grid *grid, fw_cell cell, bool edges_changed) {
    for (int32_t i = 0; i < grid->layer_count; i++) {
        fwi_layer_repair(grid, &grid->layers[i], cell, edges_changed);
    }
}

static void edit_flag(fw_grid *grid, int32_t index, unsigned flag, bool on) {
    grid->flags[index] = (uint8_t)((grid->flags[index] & ~flag) | (on ? flag : 0));
}

/* ---- Terrain ---- */

void fwi_grid_put_terrain(fw_grid *grid, fw_cell cell, uint8_t terrain) {
    int32_t index = fwi_grid_index(grid, cell);
    if (grid->terrain[index] == terrain) {
        return;
    }
    edit_record(grid, cell,
                fwi_grid_term(FWI_TERM_TERRAIN, index, 0, grid->terrain[index]) ^
                    fwi_grid_term(FWI_TERM_TERRAIN, index, 0, terrain));
    grid->terrain[index] = terrain;
    edit_flag(grid, index, FWI_OPAQUE, grid->terrain_opaque[terrain]);
    edit_repair_layers(grid, cell, false);
}

static fw_status edit_check_terrain(const fw_grid *grid, fw_cell cell, int32_t terrain) {
    if (!fwi_grid_contains(grid, cell)) {
        return FW_OUT_OF_BOUNDS;
    }
    return terrain >= 0 && terrain < grid->terrain_count ? FW_OK : FW_BAD_COST;
}

fw_status fw_grid_set(fw_grid *grid, fw_cell cell, int32_t terrain) {
    fw_status status = grid ? edit_check_terrain(grid, cell, terrain) : FW_BAD_ARGUMENT;
    if (status == FW_OK) {
        fwi_grid_put_terrain(grid, cell, (uint8_t)terrain);
    }
    return status;
}

fw_status fw_grid_set_many(fw_grid *grid, const fw_cell *cells, const uint8_t *terrain,
                           int32_t count) {
    if (!grid || count < 0 || (count > 0 && (!cells || !terrain))) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < count; i++) {
        status = edit_check_terrain(grid, cells[i], terrain[i]);
    }
    for (int32_t i = 0; status == FW_OK && i < count; i++) {
        fwi_grid_put_terrain(grid, cells[i], terrain[i]);
    }
    return status;
}

/* ---- Edges ---- */

bool fwi_grid_reserve_barriers(fw_grid *grid) {
    if (!grid->barriers) {
        grid->barriers = fwi_allocate(&grid->allocator, (size_t)grid->cell_count, 1);
    }
    return grid->barriers != NULL;
}

void fwi_grid_put_barriers(fw_grid *grid, fw_cell cell, uint8_t barriers) {
    int32_t index = fwi_grid_index(grid, cell);
    uint8_t old = grid->barriers[index];
    if (old == barriers) {
        return;
    }
    unsigned facing = 0;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        facing |= (grid->barriers[fwi_grid_step(grid, index, d)] >> fwi_opposite(d) & 1u) << d;
    }
    grid->one_way_count += fwi_count_bits(barriers ^ facing) - fwi_count_bits(old ^ facing);
    grid->barrier_count += fwi_count_bits(barriers) - fwi_count_bits(old);
    grid->barriers[index] = barriers;
    edit_record(grid, cell,
                fwi_grid_term(FWI_TERM_BARRIERS, index, 0, old) ^
                    fwi_grid_term(FWI_TERM_BARRIERS, index, 0, barriers));
    edit_repair_layers(grid, cell, true);
}

static void edit_bar_step(fw_grid *grid, fw_cell from, int direction, bool barred) {
    unsigned others = grid->barriers[fwi_grid_index(grid, from)] & ~(1u << direction);
    fwi_grid_put_barriers(grid, from, (uint8_t)(others | (unsigned)barred << direction));
}

static fw_status edit_check_ends(const fw_grid *grid, fw_cell from, fw_cell to) {
    if (!grid) {
        return FW_BAD_ARGUMENT;
    }
    if (!fwi_grid_contains(grid, from) || !fwi_grid_contains(grid, to)) {
        return FW_OUT_OF_BOUNDS;
    }
    return fwi_same_cell(from, to) ? FW_BAD_ARGUMENT : FW_OK;
}

fw_status fw_grid_set_edge(fw_grid *grid, fw_cell from, fw_cell to, fw_edge edge) {
    fw_status status = edit_check_ends(grid, from, to);
    if (status != FW_OK) {
        return status;
    }
    int direction = fwi_grid_direction_to(grid, from, to);
    if (direction < 0 || (unsigned)edge > FW_EDGE_ONE_WAY) {
        return FW_BAD_ARGUMENT;
    }
    if (!fwi_grid_reserve_barriers(grid)) {
        return FW_OUT_OF_MEMORY;
    }
    edit_bar_step(grid, from, direction, edge == FW_EDGE_WALL);
    edit_bar_step(grid, to, fwi_opposite(direction), edge != FW_EDGE_OPEN);
    return FW_OK;
}

/* ---- Portals ---- */

/* Where that portal is or would go. */
static int32_t portal_place(const fw_grid *grid, int32_t from, int32_t to) {
    int32_t low = 0, high = grid->portal_count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        const fwi_portal *portal = &grid->portals[middle];
        if (portal->from < from || (portal->from == from && portal->to < to)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const fwi_portal *fwi_grid_portals_within(const fw_grid *grid, int32_t low, int32_t high,
                                          int32_t *count) {
    int32_t first = portal_place(grid, low, 0);
    *count = portal_place(grid, high + 1, 0) - first;
    return *count > 0 ? &grid->portals[first] : NULL;
}

int32_t fwi_grid_portal_cost(const fw_grid *grid, int32_t from, int32_t to) {
    int32_t place = portal_place(grid, from, to);
    bool found = place < grid->portal_count && grid->portals[place].from == from &&
                 grid->portals[place].to == to;
    return found ? grid->portals[place].cost : FW_BLOCKED;
}

bool fwi_grid_reserve_portals(fw_grid *grid, int32_t count) {
    return fwi_reserve(&grid->allocator, &grid->portals, &grid->portal_capacity, (size_t)count,
                       sizeof *grid->portals);
}

static bool portal_leads_to(const fw_grid *grid, int32_t index) {
    for (int32_t i = 0; i < grid->portal_count; i++) {
        if (grid->portals[i].to == index) {
            return true;
        }
    }
    return false;
}

void fwi_grid_put_portal(fw_grid *grid, fwi_portal portal) {
    int32_t old_cost = fwi_grid_portal_cost(grid, portal.from, portal.to);
    if (old_cost == portal.cost) {
        return;
    }
    int32_t place = portal_place(grid, portal.from, portal.to);
    int32_t had = old_cost != FW_BLOCKED, has = portal.cost != FW_BLOCKED;
    memmove(&grid->portals[place + has], &grid->portals[place + had],
            (size_t)(grid->portal_count - place - had) * sizeof portal);
    grid->portal_count += has - had;
    if (has) {
        grid->portals[place] = portal;
    }
    int32_t leaving;
    fwi_grid_portals_from(grid, portal.from, &leaving);
    edit_flag(grid, portal.from, FWI_PORTAL_FROM, leaving > 0);
    edit_flag(grid, portal.to, FWI_PORTAL_TO, has || portal_leads_to(grid, portal.to));
    edit_record(grid, fwi_grid_cell(grid, portal.from),
                fwi_grid_term(FWI_TERM_PORTAL, portal.from, portal.to, old_cost) ^
                    fwi_grid_term(FWI_TERM_PORTAL, portal.from, portal.to, portal.cost));
}

fw_status fw_grid_set_portal(fw_grid *grid, fw_cell from, fw_cell to, int32_t cost) {
    fw_status status = edit_check_ends(grid, from, to);
    if (status != FW_OK) {
        return status;
    }
    if (cost < 0 || cost > FW_MAX_COST) {
        return FW_BAD_COST;
    }
    if (!fwi_grid_reserve_portals(grid, grid->portal_count + 1)) {
        return FW_OUT_OF_MEMORY;
    }
    fwi_grid_put_portal(grid,
                        (fwi_portal){fwi_grid_index(grid, from), fwi_grid_index(grid, to), cost});
    return FW_OK;
}
