/* The fast exact searches from one cell to another: jump point search where every open cell costs
 * the same, and a search cell by cell on weighted ground. */
#ifndef FOEWIT_PATH_JUMP_SEARCH_H
#define FOEWIT_PATH_JUMP_SEARCH_H

#include "grid/jump_map.h"

/* One thread's scratch memory. It serves every map of its size. */
typedef struct fwi_jump_search fwi_jump_search;

typedef struct fwi_jump_result {
    double cost;      /* a step costs the cell it enters, times the square root of 2 if diagonal */
    int32_t count;    /* cells in the path, both ends included */
    int32_t expanded; /* nodes searched */
} fwi_jump_result;

/* NULL when out of memory. */
fwi_jump_search *fwi_jump_search_create(const fw_allocator *allocator, int32_t width,
                                        int32_t height);
void fwi_jump_search_destroy(fwi_jump_search *search);

/* `start` and `goal` must be open cells of the map. Gives FW_OK, FW_UNREACHABLE (only after
 * searching the whole region, so ask the region labels first) or FW_OUT_OF_MEMORY (the list of
 * nodes grows to fit the largest search so far). */
fw_status fwi_jump_search_find(fwi_jump_search *search, const fwi_jump_map *map, fw_cell start,
                               fw_cell goal, fwi_jump_result *result);

/* Writes the path that the last search found: result.count cells, from the start to the goal. */
void fwi_jump_search_trace(const fwi_jump_search *search, fw_cell *cells);

/* The nodes that the last search reached, for drawing. The start is its own parent. */
int32_t fwi_jump_search_node_count(const fwi_jump_search *search);
void fwi_jump_search_node(const fwi_jump_search *search, int32_t index, fw_cell *cell,
                          fw_cell *parent);

size_t fwi_jump_search_bytes(const fwi_jump_search *search);

#endif
