/* How a grid builds its layers and regions, and keeps them right under edits. */
#ifndef FOEWIT_GRID_UPKEEP_H
#define FOEWIT_GRID_UPKEEP_H

#include "grid/grid.h"

/* Regions are tracked in square chunks, through the cells on their rims. */
enum { FWI_CHUNK = 16, FWI_CHUNK_RIM = 4 * (FWI_CHUNK - 1) };

/* A square of positions, which may reach past the edges of the map. */
typedef struct fwi_patch {
    fw_cell corner;
    int32_t side;
} fwi_patch;

/* Gives position i of a patch, if that is on the map. */
FWI_INLINE bool fwi_patch_cell(const fw_grid *grid, fwi_patch patch, int32_t i, fw_cell *cell) {
    *cell = (fw_cell){patch.corner.x + i % patch.side, patch.corner.y + i / patch.side};
    *cell = fwi_grid_wrap(grid, *cell);
    return fwi_grid_contains(grid, *cell);
}

/* The positions whose exits an edit of `cell` can change. */
FWI_INLINE fwi_patch fwi_patch_around(const fwi_layer *layer, fw_cell cell) {
    return (fwi_patch){{cell.x - layer->size, cell.y - layer->size}, layer->size + 2};
}

/* A grid's hash is the exclusive or of one such term for each thing in it. */
typedef enum fwi_hash_term { FWI_TERM_TERRAIN, FWI_TERM_BARRIERS, FWI_TERM_PORTAL } fwi_hash_term;

FWI_INLINE uint64_t fwi_grid_term(fwi_hash_term kind, int32_t index, int32_t other, int32_t value) {
    uint64_t bits = (uint64_t)index << 37 | (uint64_t)other << 10 | (uint64_t)value << 2 | kind;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return value == 0 ? 0 : bits ^ bits >> 31;
}

/* Reads a class into the layer's tables by terrain. */
fw_status fwi_layer_describe(const fw_grid *grid, fwi_layer *layer, const fw_movement *movement);

/* After a failure, the layer still needs fwi_layer_release. */
bool fwi_layer_build(fw_grid *grid, fwi_layer *layer);
void fwi_layer_release(const fw_grid *grid, fwi_layer *layer);

/* Catches up with a change to one cell's terrain or, if `edges_changed`, its barriers. */
void fwi_layer_repair(fw_grid *grid, fwi_layer *layer, fw_cell cell, bool edges_changed);

void fwi_regions_build(fw_grid *grid, fwi_layer *layer);

/* Catches up with the exits inside a patch. */
void fwi_regions_repair(fw_grid *grid, fwi_layer *layer, fwi_patch patch);

/* Edits that cannot fail, because their arguments are checked and their memory is there. */
void fwi_grid_put_terrain(fw_grid *grid, fw_cell cell, uint8_t terrain);
void fwi_grid_put_barriers(fw_grid *grid, fw_cell cell, uint8_t barriers);
void fwi_grid_put_portal(fw_grid *grid, fwi_portal portal);

bool fwi_grid_reserve_barriers(fw_grid *grid);
bool fwi_grid_reserve_portals(fw_grid *grid, int32_t count);

#endif
