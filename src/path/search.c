/* Searches: checking a query, choosing the engine, and handing over the answer. */
#include "path/search.h"

#include "core/numbers.h"
#include "path/jump_search.h"

/* On a small map, a new search has so much room that it seldom allocates again. A large map would
 * outgrow any fixed room, so there it starts with little. */
enum { SEARCH_SMALL_MAP = 1 << 17, SEARCH_AMPLE_NODES = 1 << 14, SEARCH_FEW_NODES = 1 << 11 };

/* The lists of a route and of ends start with room for this many cells. */
enum { SEARCH_USUAL_ROUTE = 1024, SEARCH_USUAL_ENDS = 64 };

/* Up to this many ends, one jump search for each beats one general search for all. */
enum { SEARCH_MAX_JUMPED_ENDS = 8 };

fw_status fwi_search_create(const fw_search_desc *desc, size_t expected_nodes, fw_search **search) {
    if (search) {
        *search = NULL;
    }
    if (!search || !desc || !desc->grid) {
        return FW_BAD_ARGUMENT;
    }
    fw_search *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->grid = desc->grid;
    made->allocator = desc->allocator;
    made->progress.status = FW_STALE;
    size_t cells = (size_t)desc->grid->cell_count;
    size_t nodes = cells < expected_nodes ? cells : expected_nodes;
    size_t pages = nodes / FWI_PAGE + 2 * FWI_DIRECTIONS;
    if (!FWI_LIST_RESERVE(made, nodes, pages * FWI_PAGE) || !FWI_LIST_RESERVE(made, pages, pages) ||
        !FWI_LIST_RESERVE(made, entries, nodes + FWI_PAGE) ||
        !FWI_LIST_RESERVE(made, route, nodes < SEARCH_USUAL_ROUTE ? nodes : SEARCH_USUAL_ROUTE) ||
        !FWI_LIST_RESERVE(made, goals, 1) || !FWI_LIST_RESERVE(made, ends, SEARCH_USUAL_ENDS) ||
        !fwi_astar_clear(made)) {
        fw_search_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *search = made;
    return FW_OK;
}

fw_status fw_search_create(const fw_search_desc *desc, fw_search **search) {
    const fw_grid *grid = desc ? desc->grid : NULL;
    bool is_large = grid && grid->cell_count > SEARCH_SMALL_MAP;
    fw_status status =
        fwi_search_create(desc, is_large ? SEARCH_FEW_NODES : SEARCH_AMPLE_NODES, search);
    if (status != FW_OK || !grid || !grid->layers[0].jump) {
        return status;
    }
    (*search)->jump = fwi_jump_search_create(&desc->allocator, grid);
    if (!(*search)->jump) {
        fw_search_destroy(*search);
        *search = NULL;
        return FW_OUT_OF_MEMORY;
    }
    return FW_OK;
}

void fw_search_destroy(fw_search *search) {
    if (!search) {
        return;
    }
    fwi_jump_search_destroy(search->jump);
    fwi_release(&search->allocator, search->goals.items);
    fwi_release(&search->allocator, search->ends.items);
    fwi_release(&search->allocator, search->route.items);
    fwi_release(&search->allocator, search->page_table.items);
    fwi_release(&search->allocator, search->pages.items);
    fwi_release(&search->allocator, search->nodes.items);
    fwi_release(&search->allocator, search->entries.items);
    fwi_release(&search->allocator, search);
}

static fw_status search_check_query(const fw_grid *grid, const fw_query *query) {
    if (!query || !fwi_grid_layer(grid, query->movement) || query->goal_count < 0 ||
        (query->goal_count > 0 && !query->goals) || query->range < 0 || query->min_range < 0 ||
        (query->range > 0 && query->min_range > query->range)) {
        return FW_BAD_ARGUMENT;
    }
    if (!(query->turn_cost >= 0 && query->turn_cost <= FW_MAX_TURN_COST)) {
        return isfinite(query->turn_cost) ? FW_BAD_COST : FW_BAD_ARGUMENT;
    }
    bool inside = fwi_grid_contains(grid, query->start) &&
                  (query->goals || fwi_grid_contains(grid, query->goal));
    for (int32_t i = 0; i < query->goal_count; i++) {
        inside &= fwi_grid_contains(grid, query->goals[i]);
    }
    return inside ? FW_OK : FW_OUT_OF_BOUNDS;
}

/* Makes a query the search's own, and takes aim. */
fw_status fwi_search_accept(fw_search *search, const fw_query *query) {
    if (!search) {
        return FW_BAD_ARGUMENT;
    }
    search->progress.status = FW_STALE;
    fw_status status = search_check_query(search->grid, query);
    if (status != FW_OK) {
        return status;
    }
    size_t count = query->goals ? (size_t)query->goal_count : 1;
    if (!FWI_LIST_RESERVE(search, goals, count)) {
        return FW_OUT_OF_MEMORY;
    }
    memcpy(search->goals.items, query->goals ? query->goals : &query->goal,
           count * sizeof(fw_cell));
    search->goals.count = count;
    search->route.count = 0;
    search->engine = FWI_ENGINE_NONE;
    search->progress = (fwi_progress){.query = *query};
    search->progress.query.goals = NULL;
    search->progress.query.range = fwi_min(query->range, 2 * FW_MAX_GRID_SIDE);
    fwi_astar_choose_units(search);
    fwi_targets_sort(search);
    search->progress.status = fwi_aim_take(search);
    search->progress.shortfall = search->progress.aim.shortfall;
    return FW_OK;
}

fw_status fwi_search_report(const fw_search *search, fw_path *path) {
    const fwi_progress *progress = &search->progress;
    if (progress->status < 0) {
        return progress->status;
    }
    path->nodes = progress->nodes;
    path->shortfall = progress->status == FW_PENDING ? FW_SHORTFALL_NONE : progress->shortfall;
    if (progress->status != FW_OK && progress->status != FW_PARTIAL) {
        return progress->status;
    }
    path->cost = progress->cost;
    path->count = (int32_t)search->route.count;
    for (int32_t i = 0; i < path->count && i < path->capacity; i++) {
        path->cells[i] = search->route.items[i];
    }
    return path->count > path->capacity ? FW_BUFFER_TOO_SMALL : progress->status;
}

/* ---- Dispatch to the jump engines ---- */

FWI_INLINE bool search_may_jump(const fw_search *search, const fw_query *query) {
    const fw_grid *grid = search->grid;
    const fwi_layer *layer = &grid->layers[query->movement];
    return fwi_layer_is_plain(grid, layer) && query->turn_cost == 0 &&
           layer->costs[fwi_grid_index(grid, query->start)] != FW_BLOCKED &&
           (!query->smooth || grid->moves == FW_MOVES_8);
}

/* The commonest query needs no aim, and its cells go straight into the caller's path. */
FWI_INLINE bool search_is_direct(const fw_search *search, const fw_query *query) {
    const fw_grid *grid = search->grid;
    const fwi_layer *layer = fwi_grid_layer(grid, query->movement);
    return layer && !query->goals && !query->smooth && !query->in_sight && !query->aligned &&
           !query->accept && (query->goal_count | query->range | query->min_range) == 0 &&
           fwi_grid_contains(grid, query->start) && fwi_grid_contains(grid, query->goal) &&
           search_may_jump(search, query) &&
           fwi_region_of(grid, layer, query->start) == fwi_region_of(grid, layer, query->goal);
}

/* Finds the way to one end, into the search's route. */
static fw_status search_jump_to(fw_search *search, size_t end) {
    fwi_progress *progress = &search->progress;
    fw_cell goal = fwi_grid_cell(search->grid, search->ends.items[end]);
    fw_path path = {0};
    fw_status status = FW_BUFFER_TOO_SMALL;
    while (status == FW_BUFFER_TOO_SMALL) {
        if (!FWI_LIST_RESERVE(search, route, (size_t)path.count)) {
            return FW_OUT_OF_MEMORY;
        }
        path = (fw_path){.cells = search->route.items, .capacity = (int32_t)search->route.capacity};
        status = fwi_jump_search_find(search->jump, fwi_search_layer(search)->jump,
                                      progress->query.start, goal, &path);
    }
    search->route.count = (size_t)path.count;
    progress->cost = path.cost;
    progress->nodes += path.nodes;
    return status;
}

static fw_status search_jump_to_best_end(fw_search *search) {
    fwi_progress *progress = &search->progress;
    search->engine = FWI_ENGINE_JUMP;
    size_t best = 0;
    double least = HUGE_VAL;
    fw_status status = FW_OK;
    for (size_t end = 0; status == FW_OK && end < search->ends.count; end++) {
        status = search_jump_to(search, end);
        if (progress->cost < least) {
            least = progress->cost;
            best = end;
        }
    }
    if (status == FW_OK && best + 1 < search->ends.count) {
        status = search_jump_to(search, best);
    }
    if (status == FW_OK && progress->query.smooth) {
        fwi_route_smooth(search);
    }
    return status == FW_OK && progress->shortfall != FW_SHORTFALL_NONE ? FW_PARTIAL : status;
}

/* Several goals may lie far apart, and then one general search stops at the nearest. */
static bool search_has_few_ends(const fw_search *search) {
    size_t count = search->ends.count;
    return count == 1 || (count > 1 && count <= SEARCH_MAX_JUMPED_ENDS && search->goals.count == 1);
}

static fw_status search_find_by_aim(fw_search *search, const fw_query *query, fw_path *path) {
    fw_status status = fwi_search_accept(search, query);
    if (status != FW_OK) {
        return status;
    }
    if (search->progress.status == FW_PENDING) {
        if (search_may_jump(search, query) && search_has_few_ends(search)) {
            search->progress.status = search_jump_to_best_end(search);
        } else {
            fwi_sliced_start(search);
        }
    }
    while (search->progress.status == FW_PENDING) {
        fwi_sliced_advance(search, INT32_MAX);
    }
    return fwi_search_report(search, path);
}

fw_status fw_search_find(fw_search *search, const fw_query *query, fw_path *path) {
    if (!fwi_path_reset(path) || !search || !query) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status;
    if (search_is_direct(search, query)) {
        search->engine = FWI_ENGINE_JUMP;
        status = fwi_jump_search_find(search->jump, search->grid->layers[query->movement].jump,
                                      query->start, query->goal, path);
    } else {
        status = search_find_by_aim(search, query, path);
    }
    search->progress.status = FW_STALE;
    return status;
}

fw_status fw_search_find_many(fw_search *search, const fw_query *queries, int32_t count,
                              fw_path *paths, fw_status *statuses) {
    if (!search || count < 0 || (count > 0 && (!queries || !paths || !statuses))) {
        return FW_BAD_ARGUMENT;
    }
    fw_status first_failure = FW_OK;
    for (int32_t i = 0; i < count; i++) {
        statuses[i] = fw_search_find(search, &queries[i], &paths[i]);
        first_failure = first_failure == FW_OK && statuses[i] < 0 ? statuses[i] : first_failure;
    }
    return first_failure;
}
