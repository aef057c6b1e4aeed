/* From a query to the cells at which its path may end. */
#include "path/search.h"

#include "core/numbers.h"
#include "foewit/hash.h"

/* Up to this range, a look at the regions around a target can rule a search out. */
enum { AIM_SURVEYED_RANGE = 32 };

/* Once rings round many goals have covered the map this many times, one pass over it is quicker. */
enum { AIM_RING_PASSES = 4 };

/* Which cells a path might reach. It errs toward yes, and is exact on a grid without portals and
 * one-way edges. */
typedef struct aim_reach {
    uint32_t regions[FWI_DIRECTIONS];
    int32_t region_count;
    bool by_portal; /* a portal leaves one of those regions */
    bool by_nodes;  /* instead of all that: the general search has been everywhere */
} aim_reach;

static bool aim_is_in_regions(const fw_search *search, const aim_reach *reach, fw_cell cell) {
    uint32_t region = fwi_region_of(search->grid, fwi_search_layer(search), cell);
    bool found = false;
    for (int32_t i = 0; i < reach->region_count; i++) {
        found |= reach->regions[i] == region;
    }
    return found;
}

static aim_reach aim_reach_of_start(const fw_search *search) {
    const fw_grid *grid = search->grid;
    const fwi_layer *layer = fwi_search_layer(search);
    const fw_query *query = &search->progress.query;
    aim_reach reach = {0};
    if (layer->costs[fwi_grid_index(grid, query->start)] != FW_BLOCKED) {
        reach.regions[reach.region_count++] = fwi_region_of(grid, layer, query->start);
    } else if (query->leave_blocked_start) {
        for (unsigned left = fwi_layer_ways_out(grid, layer, query->start); left;
             left &= left - 1) {
            fw_cell next = fwi_grid_beside(grid, query->start, fwi_lowest_bit(left));
            reach.regions[reach.region_count++] = fwi_region_of(grid, layer, next);
        }
    }
    for (int32_t i = 0; i < grid->portal_count && !reach.by_portal; i++) {
        reach.by_portal =
            aim_is_in_regions(search, &reach, fwi_grid_cell(grid, grid->portals[i].from));
    }
    return reach;
}

static bool aim_is_open(const fw_search *search, fw_cell cell) {
    return fwi_grid_contains(search->grid, cell) &&
           fwi_search_layer(search)->costs[fwi_grid_index(search->grid, cell)] != FW_BLOCKED;
}

/* `cell` must be open. */
static bool aim_may_reach(const fw_search *search, const aim_reach *reach, fw_cell cell) {
    const fw_grid *grid = search->grid;
    if (reach->by_nodes) {
        return fwi_astar_reaches(search, fwi_grid_index(grid, cell));
    }
    bool found = aim_is_in_regions(search, reach, cell);
    for (int32_t i = 0; reach->by_portal && !found && i < grid->portal_count; i++) {
        found = fw_grid_connected(grid, search->progress.query.movement, cell,
                                  fwi_grid_cell(grid, grid->portals[i].to));
    }
    return found;
}

/* ---- Ends ---- */

static int aim_compare_indices(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

bool fwi_aim_is_end(const fw_search *search, fw_cell cell) {
    if (search->ends.count == 0) {
        return aim_is_open(search, cell) && fwi_targets_accept(search, cell);
    }
    int32_t index = fwi_grid_index(search->grid, cell);
    return bsearch(&index, search->ends.items, search->ends.count, sizeof index,
                   aim_compare_indices) != NULL;
}

static bool aim_add_end(fw_search *search, fw_cell cell) {
    if (!FWI_LIST_RESERVE(search, ends, search->ends.count + 1)) {
        return false;
    }
    search->ends.items[search->ends.count++] = fwi_grid_index(search->grid, cell);
    return true;
}

/* ---- The cells nearest to the goals ---- */

typedef struct aim_survey {
    const aim_reach *reach;
    fw_cell goal;
    int64_t least; /* the square of the distance to the nearest cell so far */
} aim_survey;

static bool aim_is_in_reach(const fw_search *search, const aim_reach *reach, fw_cell cell) {
    return aim_is_open(search, cell) && aim_may_reach(search, reach, cell);
}

/* `cell` must be in reach. */
static bool aim_consider(fw_search *search, aim_survey *survey, fw_cell cell) {
    const fw_grid *grid = search->grid;
    fw_cell offset = fwi_grid_displacement(grid, cell, survey->goal);
    int64_t square = offset.x * offset.x + offset.y * offset.y;
    square += fwi_grid_is_hex(grid) ? offset.x * offset.y : 0;
    if (square < survey->least) {
        survey->least = square;
        search->ends.count = 0;
    }
    return square > survey->least || aim_add_end(search, cell);
}

static bool aim_survey_cell(fw_search *search, aim_survey *survey, fw_cell cell) {
    cell = fwi_grid_wrap(search->grid, cell);
    return !aim_is_in_reach(search, survey->reach, cell) || aim_consider(search, survey, cell);
}

static bool aim_is_on_rim(const fw_search *search, const aim_reach *reach, fw_cell cell) {
    if (!aim_is_in_reach(search, reach, cell)) {
        return false;
    }
    for (unsigned left = fwi_grid_directions(search->grid, cell); left; left &= left - 1) {
        if (!aim_is_in_reach(search, reach,
                             fwi_grid_beside(search->grid, cell, fwi_lowest_bit(left)))) {
            return true;
        }
    }
    return false;
}

/* The cell nearest to a goal that is out of reach lies on the rim of what is in reach. */
static bool aim_survey_rim(fw_search *search, aim_survey *survey) {
    const fw_grid *grid = search->grid;
    bool fits = true;
    for (int32_t at = 0; fits && at < grid->width * grid->height; at++) {
        fw_cell cell = {at % grid->width, at / grid->width};
        size_t goals = aim_is_on_rim(search, survey->reach, cell) ? search->goals.count : 0;
        for (size_t i = 0; fits && i < goals; i++) {
            survey->goal = search->goals.items[i];
            fits = aim_consider(search, survey, cell);
        }
    }
    return fits;
}

/* Looks at the square ring of cells at `radius` from the goal. */
static bool aim_survey_ring(fw_search *search, aim_survey *survey, int32_t radius) {
    const fw_grid *grid = search->grid;
    fw_cell low = {survey->goal.x - radius, survey->goal.y - radius};
    fw_cell high = {survey->goal.x + radius, survey->goal.y + radius};
    fw_cell first = {grid->wrap_x ? survey->goal.x - grid->width / 2 : 0,
                     grid->wrap_y ? survey->goal.y - grid->height / 2 : 0};
    fw_cell last = {first.x + grid->width - 1, first.y + grid->height - 1};
    bool fits = true;
    for (int32_t x = fwi_max(low.x, first.x); fits && x <= fwi_min(high.x, last.x); x++) {
        fits = aim_survey_cell(search, survey, (fw_cell){x, low.y}) &&
               aim_survey_cell(search, survey, (fw_cell){x, high.y});
    }
    for (int32_t y = fwi_max(low.y, first.y); fits && y <= fwi_min(high.y, last.y); y++) {
        fits = aim_survey_cell(search, survey, (fw_cell){low.x, y}) &&
               aim_survey_cell(search, survey, (fw_cell){high.x, y});
    }
    return fits;
}

/* Makes the ends the cells in reach that are nearest to a goal, within `limit` rings of it. */
static bool aim_find_nearest(fw_search *search, const aim_reach *reach, int32_t limit) {
    aim_survey survey = {.reach = reach, .least = INT32_MAX};
    /* A ring of hexagons comes nearer than its radius, but never by a factor of root 2. */
    int64_t slack = fwi_grid_is_hex(search->grid) ? 2 : 1;
    search->ends.count = 0;
    for (int32_t radius = 0; radius <= limit && radius * radius <= survey.least * slack; radius++) {
        uint64_t covered = (uint64_t)search->goals.count * 4 * radius * radius;
        if (limit > AIM_SURVEYED_RANGE &&
            covered > (uint64_t)search->grid->cell_count * AIM_RING_PASSES) {
            return aim_survey_rim(search, &survey);
        }
        for (size_t i = 0; i < search->goals.count; i++) {
            survey.goal = search->goals.items[i];
            if (!aim_survey_ring(search, &survey, radius)) {
                return false;
            }
        }
    }
    return true;
}

/* ---- Taking aim ---- */

static void aim_settle(fw_search *search) {
    if (search->ends.count > 1) {
        qsort(search->ends.items, search->ends.count, sizeof(int32_t), aim_compare_indices);
    }
    size_t count = 0;
    for (size_t i = 0; i < search->ends.count; i++) {
        if (i == 0 || search->ends.items[i] != search->ends.items[i - 1]) {
            search->ends.items[count++] = search->ends.items[i];
        }
    }
    search->ends.count = count;
    search->progress.aim.ends_hash = fw_hash_bytes(0, search->ends.items, count * sizeof(int32_t));
    fwi_aim_place_beacons(search);
}

static fw_status aim_at_nearest(fw_search *search, const aim_reach *reach) {
    const fw_query *query = &search->progress.query;
    bool any_open = fwi_query_has_conditions(query);
    for (size_t i = 0; i < search->goals.count; i++) {
        any_open |= aim_is_open(search, search->goals.items[i]);
    }
    search->progress.aim =
        (fwi_aim){.shortfall = any_open ? FW_SHORTFALL_NO_ROUTE : FW_SHORTFALL_GOAL_BLOCKED};
    if (!query->partial) {
        return FW_UNREACHABLE;
    }
    if (!aim_find_nearest(search, reach, fwi_max(search->grid->width, search->grid->height))) {
        return FW_OUT_OF_MEMORY;
    }
    aim_settle(search);
    return search->ends.count > 0 ? FW_PENDING : FW_UNREACHABLE;
}

fw_status fwi_aim_take(fw_search *search) {
    const fw_query *query = &search->progress.query;
    aim_reach reach = aim_reach_of_start(search);
    search->progress.aim = (fwi_aim){0};
    search->ends.count = 0;
    if (reach.region_count == 0 || search->goals.count == 0) {
        search->progress.aim.shortfall =
            reach.region_count == 0 ? FW_SHORTFALL_START_BLOCKED : FW_SHORTFALL_NO_ROUTE;
        return FW_UNREACHABLE;
    }
    bool conditional = fwi_query_has_conditions(query);
    bool surveyed = query->range > 0 && query->range <= AIM_SURVEYED_RANGE;
    if (surveyed && !aim_find_nearest(search, &reach, query->range)) {
        return FW_OUT_OF_MEMORY;
    }
    for (size_t i = 0; !conditional && i < search->goals.count; i++) {
        fw_cell goal = search->goals.items[i];
        if (aim_is_open(search, goal) && aim_may_reach(search, &reach, goal) &&
            !aim_add_end(search, goal)) {
            return FW_OUT_OF_MEMORY;
        }
    }
    if (search->ends.count == 0 && (surveyed || !conditional)) {
        return aim_at_nearest(search, &reach);
    }
    search->ends.count = conditional ? 0 : search->ends.count;
    aim_settle(search);
    return FW_PENDING;
}

fw_status fwi_aim_fall_short(fw_search *search) {
    return aim_at_nearest(search, &(aim_reach){.by_nodes = true});
}
