/* Straight walks at any angle. A unit is as wide as its cells, so between two columns it overlaps
 * the same rows of both. */
#include "grid/grid.h"

#include "core/numbers.h"

bool fwi_line_is_clear(const fw_grid *grid, const fwi_layer *layer, fw_cell from, fw_cell to) {
    int32_t first = fwi_grid_index(grid, from), cost = layer->costs[fwi_grid_index(grid, to)];
    int32_t wide = abs(to.x - from.x), tall = abs(to.y - from.y);
    int across = to.x < from.x ? FWI_WEST : FWI_EAST, down = to.y < from.y ? FWI_NORTH : FWI_SOUTH;
    int forward = wide >= tall ? across : down, sideways = wide >= tall ? down : across;
    int32_t run = fwi_max(wide, tall), rise = fwi_min(wide, tall);
    for (int32_t step = 0; step < run; step++) {
        int32_t last_row = ((step + 1) * rise + run - 1) / run;
        for (int32_t row = step * rise / run; row <= last_row; row++) {
            int32_t near = first + step * grid->offsets[forward] + row * grid->offsets[sideways];
            int32_t far = near + grid->offsets[forward];
            unsigned onward = row < last_row ? 1u << sideways : 0;
            if (!(layer->exits[near] >> forward & 1) ||
                (layer->exits[near] & layer->exits[far] & onward) != onward ||
                layer->costs[far] != cost || (near != first && layer->costs[near] != cost) ||
                (layer->breakable && (layer->breakable[near] || layer->breakable[far]))) {
                return false;
            }
        }
    }
    return true;
}
