/* Drives the general search a slice at a time, while the grid changes under it.
 *
 * After an edit the steps around it are tried again, which takes up any that got cheaper. A dearer
 * one is left alone, so the costs in the nodes can only be too low. If the route that comes out
 * still costs what its nodes say, nothing can be cheaper. Otherwise the search starts again. */
#include "path/search.h"

#include "grid/upkeep.h"

enum { SLICED_MAX_RESTARTS = 3 };

/* Takes a status from aim.c. Returns whether there is anything to search for. */
static bool sliced_has_aim(fw_search *search, fw_status status) {
    search->progress.status = status;
    search->progress.shortfall = search->progress.aim.shortfall;
    return status == FW_PENDING;
}

static void sliced_check_memory(fw_search *search, bool had_memory) {
    if (!had_memory) {
        search->progress.status = FW_OUT_OF_MEMORY;
    }
}

void fwi_sliced_start(fw_search *search) {
    search->progress.mark = fwi_grid_now(search->grid);
    search->progress.ends_in_doubt = false;
    bool started = fwi_astar_start(search);
    search->engine = started ? FWI_ENGINE_GENERAL : FWI_ENGINE_NONE;
    sliced_check_memory(search, started);
}

/* Returns false when the restarts are used up. */
static bool sliced_restart(fw_search *search) {
    if (search->progress.restarts == SLICED_MAX_RESTARTS) {
        return false;
    }
    search->progress.restarts++;
    if (sliced_has_aim(search, fwi_aim_take(search))) {
        fwi_sliced_start(search);
    }
    return true;
}

static bool sliced_revisit_around(fw_search *search, fw_cell edited) {
    const fw_grid *grid = search->grid;
    fwi_patch patch = fwi_patch_around(fwi_search_layer(search), edited);
    bool fits = true;
    for (int32_t i = 0; i < patch.side * patch.side; i++) {
        fw_cell cell;
        if (!fwi_patch_cell(grid, patch, i, &cell)) {
            continue;
        }
        fits &= fwi_astar_revisit(search, cell);
        int32_t index = fwi_grid_index(grid, cell);
        for (int32_t p = 0; grid->flags[index] & FWI_PORTAL_TO && p < grid->portal_count; p++) {
            if (grid->portals[p].to == index) {
                fits &= fwi_astar_revisit(search, fwi_grid_cell(grid, grid->portals[p].from));
            }
        }
    }
    return fits;
}

static void sliced_catch_up(fw_search *search) {
    const fw_grid *grid = search->grid;
    fwi_progress *progress = &search->progress;
    int32_t edits = fwi_grid_edits_since(grid, progress->mark);
    if (edits == 0 || (edits < 0 && sliced_restart(search))) {
        return;
    }
    progress->missed_edits |= edits < 0;
    fwi_aim old_aim = progress->aim;
    if (!sliced_has_aim(search, fwi_aim_take(search))) {
        return;
    }
    for (uint64_t i = 0; (int32_t)i < edits; i++) {
        fw_cell edited = grid->log[(progress->mark.revision + i) % FWI_EDIT_LOG].cell;
        sliced_check_memory(search, sliced_revisit_around(search, edited));
    }
    progress->mark = fwi_grid_now(grid);
    progress->ends_in_doubt |= fwi_query_has_conditions(&progress->query);
    if (memcmp(&old_aim, &progress->aim, sizeof old_aim) != 0) {
        sliced_check_memory(search, fwi_astar_reconsider(search));
    }
}

static void sliced_answer(fw_search *search) {
    fwi_progress *progress = &search->progress;
    fw_status traced = fwi_route_trace(search);
    sliced_check_memory(search, traced != FW_OUT_OF_MEMORY);
    if (traced == FW_OUT_OF_MEMORY || (traced == FW_STALE && sliced_restart(search))) {
        return;
    }
    if (traced == FW_STALE || progress->missed_edits) {
        progress->shortfall = FW_SHORTFALL_EDITS;
    }
    progress->status = progress->shortfall == FW_SHORTFALL_NONE ? FW_OK : FW_PARTIAL;
    if (progress->query.smooth) {
        fwi_route_smooth(search);
    }
}

/* The general search has stopped: either answers, or gives it more to do. */
static void sliced_conclude(fw_search *search) {
    fwi_progress *progress = &search->progress;
    if (progress->ends_in_doubt) {
        progress->ends_in_doubt = false;
        sliced_check_memory(search, fwi_astar_reconsider(search));
    } else if (progress->best_cost != FWI_NO_COST) {
        sliced_answer(search);
    } else if (progress->missed_edits) {
        int32_t start = fwi_grid_index(search->grid, progress->query.start);
        progress->best_state = (uint32_t)start << progress->heading_bits;
        sliced_answer(search);
    } else if (sliced_has_aim(search, fwi_aim_fall_short(search))) {
        sliced_check_memory(search, fwi_astar_reconsider(search));
    }
}

int32_t fwi_sliced_advance(fw_search *search, int32_t budget) {
    int32_t left = budget;
    if (search->progress.status == FW_PENDING) {
        sliced_catch_up(search);
    }
    while (search->progress.status == FW_PENDING) {
        fw_status status = fwi_astar_run(search, &left);
        if (status != FW_OK) {
            search->progress.status = status;
            break;
        }
        sliced_conclude(search);
    }
    return budget - left;
}

fw_status fw_search_begin(fw_search *search, const fw_query *query) {
    fw_status status = fwi_search_accept(search, query);
    if (status != FW_OK) {
        return status;
    }
    if (search->progress.status == FW_PENDING) {
        fwi_sliced_start(search);
    }
    return search->progress.status < 0 ? search->progress.status : FW_OK;
}

fw_status fw_search_step(fw_search *search, int32_t budget, fw_path *path) {
    if (!search || budget < 0 || !fwi_path_reset(path)) {
        return FW_BAD_ARGUMENT;
    }
    fwi_sliced_advance(search, budget);
    return fwi_search_report(search, path);
}
