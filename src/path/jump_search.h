/* The fast exact searches from one cell to another: jump point search where every open cell costs
 * the same, and a search in short hops on weighted ground. */
#ifndef FOEWIT_PATH_JUMP_SEARCH_H
#define FOEWIT_PATH_JUMP_SEARCH_H

#include "foewit/path.h"
#include "grid/jump_map.h"

/* One thread's scratch memory. It serves every layer of its grid. */
typedef struct fwi_jump_search fwi_jump_search;

/* NULL when out of memory. */
fwi_jump_search *fwi_jump_search_create(const fw_allocator *allocator, const fw_grid *grid);
void fwi_jump_search_destroy(fwi_jump_search *search);

/* `start` and `goal` must be open positions. Fills in the path's cells, count, cost and nodes.
 * FW_UNREACHABLE comes only after searching a whole region, so ask the region labels first. The
 * list of nodes grows to fit the largest search so far, which may give FW_OUT_OF_MEMORY. */
fw_status fwi_jump_search_find(fwi_jump_search *search, const fwi_jump_map *map, fw_cell start,
                               fw_cell goal, fw_path *path);

/* The nodes that the last search reached, for drawing. The start is its own parent. */
int32_t fwi_jump_search_node_count(const fwi_jump_search *search);
void fwi_jump_search_node(const fwi_jump_search *search, int32_t index, fw_cell *cell,
                          fw_cell *parent);

#endif
