/* Whether a cell meets the conditions of a query: in range, in line or in sight of a target. */
#include "path/search.h"

#include "core/numbers.h"

#include <stdlib.h>

/* Many targets with a range are sorted into bands, so that a cell is tested only against those
 * near. */
enum { TARGETS_BAND_ROWS = 32, TARGETS_BAND_KEYS = FW_MAX_GRID_SIDE };

/* Band after band of rows, and from left to right in each. */
static int32_t targets_key(fw_cell cell) {
    return cell.y / TARGETS_BAND_ROWS * TARGETS_BAND_KEYS + cell.x;
}

static int targets_compare(const void *left, const void *right) {
    const fw_cell *a = left, *b = right;
    int32_t order = targets_key(*a) - targets_key(*b);
    return order != 0 ? order : a->y - b->y;
}

static bool targets_are_sorted(const fw_search *search) {
    int32_t range = search->progress.query.range;
    return search->goals.count > FWI_MAX_BEACONS && range > 0 &&
           (size_t)range <= search->goals.count;
}

void fwi_targets_sort(fw_search *search) {
    if (targets_are_sorted(search)) {
        qsort(search->goals.items, search->goals.count, sizeof(fw_cell), targets_compare);
    }
}

/* How many of the sorted targets have a lesser key. */
static size_t targets_before(const fw_search *search, int32_t key) {
    const fw_cell *targets = search->goals.items;
    size_t low = 0, count = search->goals.count;
    for (; count > 1; count -= count / 2) {
        low += targets_key(targets[low + count / 2]) < key ? count / 2 : 0;
    }
    return low + (targets_key(targets[low]) < key);
}

static bool targets_suit(const fw_search *search, fw_cell cell, fw_cell target) {
    const fw_grid *grid = search->grid;
    const fw_query *query = &search->progress.query;
    fw_cell offset = fwi_grid_displacement(grid, cell, target);
    int32_t distance = fwi_grid_steps(grid, offset);
    return distance >= query->min_range && (query->range == 0 || distance <= query->range) &&
           (!query->aligned || fwi_grid_is_aligned(grid, offset)) &&
           (!query->in_sight || fw_grid_sees(grid, cell, target));
}

/* Tries the sorted targets in a box, and some that are just above or below it. */
static bool targets_suit_within(const fw_search *search, fw_cell cell, fw_cell low, fw_cell high) {
    const fw_cell *end = search->goals.items + search->goals.count;
    for (int32_t y = low.y - low.y % TARGETS_BAND_ROWS; y <= high.y; y += TARGETS_BAND_ROWS) {
        const fw_cell *target =
            search->goals.items + targets_before(search, targets_key((fw_cell){low.x, y}));
        for (; target < end && targets_key(*target) <= targets_key((fw_cell){high.x, y});
             target++) {
            if (targets_suit(search, cell, *target)) {
                return true;
            }
        }
    }
    return false;
}

static bool targets_suit_any(const fw_search *search, fw_cell cell) {
    const fw_grid *grid = search->grid;
    int32_t range = search->progress.query.range;
    if (targets_are_sorted(search)) {
        bool wraps_x = grid->wrap_x && (cell.x < range || cell.x + range >= grid->width);
        bool wraps_y = grid->wrap_y && (cell.y < range || cell.y + range >= grid->height);
        fw_cell reach = {wraps_x ? grid->width : range, wraps_y ? grid->height : range};
        return targets_suit_within(
            search, cell, (fw_cell){fwi_max(cell.x - reach.x, 0), fwi_max(cell.y - reach.y, 0)},
            (fw_cell){fwi_min(cell.x + reach.x, grid->width - 1),
                      fwi_min(cell.y + reach.y, grid->height - 1)});
    }
    bool found = false;
    for (size_t i = 0; !found && i < search->goals.count; i++) {
        found = targets_suit(search, cell, search->goals.items[i]);
    }
    return found;
}

bool fwi_targets_accept(const fw_search *search, fw_cell cell) {
    const fw_query *query = &search->progress.query;
    return targets_suit_any(search, cell) &&
           (!query->accept || query->accept(query->user, cell.x, cell.y));
}
