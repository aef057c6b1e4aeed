/* The tables that make the fast searches fast, kept beside one layer of costs under one rule of
 * movement. They depend only on the layer's present contents. */
#ifndef FOEWIT_GRID_JUMP_MAP_H
#define FOEWIT_GRID_JUMP_MAP_H

#include "foewit/core.h"

/* The longest side of a layer, and the most cells in one. */
enum { FWI_JUMP_MAX_SIDE = 32767, FWI_JUMP_MAX_CELLS = 1 << 28 };

/* Which diagonal steps are allowed, by the two cells that the step passes between. */
typedef enum fwi_jump_rule {
    FWI_JUMP_BOTH_OPEN, /* no corner cutting */
    FWI_JUMP_ONE_OPEN,  /* past a corner, but not between two */
    FWI_JUMP_ANY,       /* every diagonal step */
    FWI_JUMP_NONE,      /* four moves */
} fwi_jump_rule;

typedef struct fwi_jump_map fwi_jump_map;

/* `costs` is width * height bytes, row by row, with 0 for a blocked cell. It is borrowed, and must
 * outlive the map. NULL when out of memory. */
fwi_jump_map *fwi_jump_map_create(const fw_allocator *allocator, const uint8_t *costs,
                                  int32_t width, int32_t height, fwi_jump_rule rule);
void fwi_jump_map_destroy(fwi_jump_map *map);

/* Call after each change of one cell, with the cost that it had before. Ends any preparation. */
void fwi_jump_map_edit(fwi_jump_map *map, fw_cell cell, uint8_t old_cost);

/* Call after any number of changes at once. Ends any preparation. */
void fwi_jump_map_rebuild(fwi_jump_map *map);

/* Speeds up searches until the next change. Gives FW_OK or FW_OUT_OF_MEMORY. */
fw_status fwi_jump_map_prepare(fwi_jump_map *map);
bool fwi_jump_map_is_prepared(const fwi_jump_map *map);

size_t fwi_jump_map_bytes(const fwi_jump_map *map);

#endif
