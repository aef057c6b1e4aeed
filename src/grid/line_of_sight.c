/* Line of sight. The line crosses one row of cells at each step along its longest axis, and the
 * cell nearest to it there can block it. Exactly between two cells, it takes both to block it. */
#include "grid/grid.h"

/* On hexagons the third axis, x + y, may be the longest. */
typedef enum sight_axis { SIGHT_ALONG_X, SIGHT_ALONG_Y, SIGHT_ALONG_SUM } sight_axis;

FWI_INLINE bool sight_is_blocked(const fw_grid *grid, fw_cell from, sight_axis axis, int32_t along,
                                 int32_t across) {
    fw_cell offset = axis == SIGHT_ALONG_X   ? (fw_cell){along, across}
                     : axis == SIGHT_ALONG_Y ? (fw_cell){across, along}
                                             : (fw_cell){across, along - across};
    fw_cell cell = fwi_grid_is_hex(grid) || grid->wraps
                       ? fwi_grid_displace(grid, from, offset)
                       : (fw_cell){from.x + offset.x, from.y + offset.y};
    return grid->flags[fwi_grid_index(grid, cell)] & FWI_OPAQUE;
}

bool fw_grid_sees(const fw_grid *grid, fw_cell from, fw_cell to) {
    if (!fw_grid_contains(grid, from) || !fw_grid_contains(grid, to)) {
        return false;
    }
    fw_cell offset = fwi_grid_displacement(grid, from, to);
    sight_axis axis = abs(offset.x) >= abs(offset.y) ? SIGHT_ALONG_X : SIGHT_ALONG_Y;
    int32_t run = axis == SIGHT_ALONG_X ? offset.x : offset.y;
    int32_t rise = axis == SIGHT_ALONG_X ? offset.y : offset.x;
    if (fwi_grid_is_hex(grid) && abs(offset.x + offset.y) > abs(run)) {
        axis = SIGHT_ALONG_SUM;
        run = offset.x + offset.y;
        rise = offset.x;
    }
    int32_t length = abs(run), forward = run < 0 ? -1 : 1, sideways = rise < 0 ? -1 : 1;
    int32_t across = 0, excess = 0; /* the line is at across + excess / (2 * length) */
    for (int32_t step = 1; step < length; step++) {
        excess += 2 * abs(rise);
        if (excess > length) {
            excess -= 2 * length;
            across += sideways;
        }
        if (sight_is_blocked(grid, from, axis, step * forward, across) &&
            (excess != length ||
             sight_is_blocked(grid, from, axis, step * forward, across + sideways))) {
            return false;
        }
    }
    return true;
}

fw_status fw_grid_sees_many(const fw_grid *grid, const fw_cell *from, const fw_cell *to,
                            int32_t count, bool *seen) {
    if (!grid || count < 0 || (count > 0 && (!from || !to || !seen))) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        seen[i] = fw_grid_sees(grid, from[i], to[i]);
    }
    return FW_OK;
}
