/* The inside of a jump map, for the searches that read it. */
#ifndef FOEWIT_GRID_JUMP_TABLES_H
#define FOEWIT_GRID_JUMP_TABLES_H

#include "grid/jump_map.h"

/* The direction in which a search arrived at its start. */
enum { FWI_NOWHERE = FWI_DIRECTIONS };

/* The cost of a step into a cell of cost 1. The ratio is nearer to the square root of 2 than a
 * double can be, and the dearest path of the largest map still fits in 64 bits. */
#define FWI_FINE_STRAIGHT UINT64_C(93222358)
#define FWI_FINE_DIAGONAL UINT64_C(131836323)

/* A ray runs straight on from a cell until it meets a wall or a jump point: a cell where a shortest
 * path may have to turn, or where the cost of the ground changes. A ray that would grow longer than
 * its limit counts as ending at a jump point, which keeps both edits and searches local.
 * A blocked cell is all zeros. */
typedef struct fwi_jump_cell {
    uint8_t rays[4]; /* by straight direction: the number of steps */
    uint8_t exits;
    bool mixed; /* an exit leads to ground of another cost */
} fwi_jump_cell;

/* A sweep reads the marks of this many cells at once, even if some lie beyond the map. */
enum { FWI_SWEEP_BLOCK = 8 };

/* In a cell's marks, bit d says that its ray in straight direction d ends at a jump point, and this
 * bit says that a sweep in the leading direction passes on through the cell. */
FWI_INLINE unsigned fwi_jump_passes(unsigned lead) {
    return 0x10u << lead % 4;
}

enum { FWI_LANDMARKS = 32 };

/* The cost of the way from a cell to each landmark of its region, in quanta, rounded down. */
typedef struct fwi_landmark_row {
    int16_t quanta[FWI_LANDMARKS];
} fwi_landmark_row;

typedef struct fwi_landmarks {
    void *block;            /* kept after an edit, for the next preparation */
    fwi_landmark_row *rows; /* by cell, inside `block`; NULL while not prepared */
    uint64_t quantum;       /* on the fine scale */
} fwi_landmarks;

struct fwi_jump_map {
    const fw_grid *grid;
    const fwi_layer *layer;
    fwi_jump_cell *cells; /* indexed as the grid's arrays are */
    uint8_t *marks;       /* likewise, with a margin of FWI_SWEEP_BLOCK rows */
    uint8_t *marks_block;
    fwi_landmarks landmarks;
    int cost_bits;         /* a typical open cell costs about 2 to this power */
    uint8_t ray_limits[2]; /* along a row and along a column */

    /* The steps worth taking on even ground, by direction of arrival and exits. */
    uint8_t onward[FWI_DIRECTIONS + 1][UINT8_MAX + 1];
    uint8_t passes[UINT8_MAX + 1]; /* by exits: those bits of the marks */
};

/* Of equally good paths the searches follow the one that takes its leading steps first. Those are
 * the diagonal ones, or with four moves the horizontal ones. */
FWI_INLINE unsigned fwi_jump_leading(bool four_moves) {
    return four_moves ? 1u << FWI_EAST | 1u << FWI_WEST : 0xfu << FWI_SOUTH_EAST;
}

/* The two straight directions that branch off a leading one. */
FWI_INLINE unsigned fwi_jump_branches(bool four_moves, unsigned lead) {
    return four_moves ? 1u << FWI_SOUTH | 1u << FWI_NORTH : 1u << lead % 4 | 1u << (lead + 1) % 4;
}

/* The steps that follow one in `direction` where nothing is in the way. */
FWI_INLINE unsigned fwi_jump_natural(bool four_moves, unsigned direction) {
    bool leads = fwi_jump_leading(four_moves) >> direction & 1;
    return 1u << direction | (leads ? fwi_jump_branches(four_moves, direction) : 0);
}

#endif
