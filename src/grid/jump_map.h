/* The tables that make the fast searches fast, kept beside one layer of a grid of square cells that
 * does not wrap. They depend only on the layer's present costs and exits, and may be searched while
 * the layer is plain. */
#ifndef FOEWIT_GRID_JUMP_MAP_H
#define FOEWIT_GRID_JUMP_MAP_H

#include "grid/grid.h"

typedef struct fwi_jump_map fwi_jump_map;

/* The grid and the layer must outlive the map. NULL when out of memory. */
fwi_jump_map *fwi_jump_map_create(const fw_grid *grid, const fwi_layer *layer);
void fwi_jump_map_destroy(fwi_jump_map *map);

/* Call after a change, with the first and last corner of a box that holds every position whose cost
 * changed and all their neighbours. The box may overhang the map. Ends any preparation. */
void fwi_jump_map_repair(fwi_jump_map *map, fw_cell first, fw_cell last);

/* Speeds up searches until the next change. Gives FW_OK or FW_OUT_OF_MEMORY. */
fw_status fwi_jump_map_prepare(fwi_jump_map *map);

#endif
