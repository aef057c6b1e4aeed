/* From every cell of a route to its waypoints. */
#include "path/search.h"

#include <math.h>

/* The heading of a step on foot that stays on this side of any wrapped edge, or else -1. */
static int smooth_heading(const fw_search *search, fw_cell from, fw_cell to) {
    const fw_grid *grid = search->grid;
    const fwi_layer *layer = fwi_search_layer(search);
    int32_t index = fwi_grid_index(grid, from), next = fwi_grid_index(grid, to);
    int direction = fwi_grid_direction_to(grid, from, to);
    if (direction < 0 || next != index + grid->offsets[direction] ||
        !(fwi_layer_ways_from(grid, layer, from) >> direction & 1) ||
        (grid->flags[index] & FWI_PORTAL_FROM && fwi_grid_portal_cost(grid, index, next) > 0)) {
        return -1;
    }
    return fwi_grid_headings(grid, from)[direction];
}

/* Keeps the ends, and each cell at which the heading changes. Returns how many that is. */
static size_t smooth_keep_corners(const fw_search *search, fw_cell *cells, size_t count) {
    size_t kept = 0;
    int heading = -1;
    for (size_t i = 0; i < count; i++) {
        int onward = i + 1 < count ? smooth_heading(search, cells[i], cells[i + 1]) : -1;
        if (onward < 0 || onward != heading) {
            cells[kept++] = cells[i];
        }
        heading = onward;
    }
    return kept;
}

/* A far cell that can be reached in a line from the first, found by doubling and then halving. */
static size_t smooth_farthest(const fw_search *search, const fw_cell *cells, size_t count) {
    size_t clear = 1, blocked = count;
    while (clear + 1 < blocked) {
        size_t doubled = 2 * clear < count ? 2 * clear : count - 1;
        size_t probe = blocked == count ? doubled : (clear + blocked) / 2;
        if (fwi_line_is_clear(search->grid, fwi_search_layer(search), cells[0], cells[probe])) {
            clear = probe;
        } else {
            blocked = probe;
        }
    }
    return clear;
}

static double smooth_length(const fw_cell *cells, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        int32_t x = cells[i].x - cells[i - 1].x, y = cells[i].y - cells[i - 1].y;
        length += sqrt(x * x + y * y);
    }
    return length;
}

static bool smooth_runs_straight(fw_cell a, fw_cell b, fw_cell c) {
    fw_cell in = {b.x - a.x, b.y - a.y}, out = {c.x - b.x, c.y - b.y};
    return in.x * out.y == in.y * out.x && in.x * out.x + in.y * out.y > 0;
}

/* Pulls a stretch taut, in place. Returns how many cells are left. */
static size_t smooth_pull(const fw_search *search, fw_cell *cells, size_t count) {
    size_t kept = 1;
    for (size_t at = 0; at + 1 < count;) {
        at += smooth_farthest(search, cells + at, count - at);
        while (kept > 1 && (smooth_runs_straight(cells[kept - 2], cells[kept - 1], cells[at]) ||
                            fwi_line_is_clear(search->grid, fwi_search_layer(search),
                                              cells[kept - 2], cells[at]))) {
            kept--;
        }
        cells[kept++] = cells[at];
    }
    return kept;
}

/* The count of cells in the stretch that begins here: steps on foot, all onto ground of
 * one cost. */
static size_t smooth_stretch(const fw_search *search, const fw_cell *cells, size_t count) {
    const uint8_t *costs = fwi_search_layer(search)->costs;
    uint8_t cost = costs[fwi_grid_index(search->grid, cells[1])];
    size_t length = 1;
    while (length < count && costs[fwi_grid_index(search->grid, cells[length])] == cost &&
           smooth_heading(search, cells[length - 1], cells[length]) >= 0) {
        length++;
    }
    return length > 1 ? length : 2;
}

void fwi_route_smooth(fw_search *search) {
    fw_cell *cells = search->route.items;
    size_t count = search->route.count;
    if (search->grid->moves != FW_MOVES_8 || search->progress.query.turn_cost > 0) {
        search->route.count = smooth_keep_corners(search, cells, count);
        return;
    }
    size_t kept = 1;
    for (size_t at = 0; at + 1 < count;) {
        size_t length = smooth_stretch(search, cells + at, count - at);
        int32_t cost = fwi_search_layer(search)->costs[fwi_grid_index(search->grid, cells[at + 1])];
        double before = smooth_length(cells + at, length);
        size_t pulled = smooth_pull(search, cells + at, length);
        search->progress.cost -= cost * (before - smooth_length(cells + at, pulled));
        memmove(cells + kept, cells + at + 1, (pulled - 1) * sizeof *cells);
        kept += pulled - 1;
        at += length - 1;
    }
    search->route.count = kept;
}
