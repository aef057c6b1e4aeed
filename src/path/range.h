/* The inside of a range. range.c floods any grid, and range_board.c the usual small case. */
#ifndef FOEWIT_PATH_RANGE_H
#define FOEWIT_PATH_RANGE_H

#include "foewit/range.h"

#include "grid/grid.h"
#include "path/wave.h"

/* The largest window that counts as a board. */
enum { FWI_BOARD_SIDE = 32, FWI_BOARD_SLOTS = FWI_BOARD_SIDE * FWI_BOARD_SIDE };

/* A cell's `left` is 1 more than the allowance that remains on arriving, or else one of these. */
enum { FWI_RANGE_UNREACHED = 0, FWI_RANGE_BARRED = INT32_MAX };

/* The part of the map that a range could reach, with a border. Keeping records for no more than
 * this holds them in the cache on a map of any size. */
typedef struct fwi_range_window {
    fw_cell corner;
    int32_t columns, rows;
} fwi_range_window;

struct fw_range {
    const fw_grid *grid;
    fwi_range_window window;
    int32_t *left;  /* by slot of the window; all zero while the range is empty */
    uint32_t *came; /* by slot: the tag of the cell before, doubled, plus 1 if the unit may stop */
    fw_cell *cells;
    float *costs;
    size_t capacity; /* of those four, which share one block */
    int32_t count;
    int32_t passed; /* cells met but not listed; they are kept at the far end of `cells` */
    int32_t full;   /* `left` at the start */
    fwi_wave wave;
    fwi_pairs late; /* a heap of arrivals by portal */
    fw_allocator allocator;
};

FWI_INLINE int32_t fwi_range_slot(fwi_range_window window, fw_cell cell) {
    return (cell.y - window.corner.y) * window.columns + cell.x - window.corner.x;
}

/* A node's tag is its cell, which saves a division for each. */
FWI_INLINE uint32_t fwi_range_tag(fw_cell cell) {
    return (uint32_t)cell.y * 0x10000 + (uint32_t)cell.x;
}

FWI_INLINE fw_cell fwi_range_tagged(uint32_t tag) {
    return (fw_cell){(int32_t)(tag % 0x10000), (int32_t)(tag / 0x10000)};
}

FWI_INLINE float fwi_range_cost_of(int32_t spent) {
    return (float)(spent * (1.0 / FWI_STRAIGHT));
}

/* Lists a cell whose cost is now certain, and returns whether the unit may go on from it. */
FWI_INLINE bool fwi_range_settle(fw_range *range, const fw_range_query *query, fw_cell cell,
                                 int32_t slot, int32_t spent, unsigned marks) {
    if (FWI_LIKELY(!(marks & (query->block_mask | query->no_stop_mask)))) {
        range->came[slot] |= 1;
        range->cells[range->count] = cell;
        range->costs[range->count++] = fwi_range_cost_of(spent);
    } else {
        range->cells[range->capacity - (size_t)++range->passed] = cell;
        if (marks & query->block_mask) {
            range->left[slot] = FWI_RANGE_BARRED;
            return false;
        }
    }
    return !(marks & query->halt_mask) && range->full - spent > FWI_STRAIGHT;
}

/* Both want `window` and `full` set, and a window with no portal or wrapped edge in it. */
bool fwi_range_is_on_board(const fw_range *range, const fwi_layer *layer);
void fwi_range_flood_board(fw_range *range, const fw_range_query *query, const fwi_layer *layer);

#endif
