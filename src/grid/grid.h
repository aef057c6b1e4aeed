/* The inside of a grid, for the modules that read it directly.
 *
 * Every array by cell is flat and has a border of one cell, which is blocked and opaque. All the
 * rules of movement are folded into a layer's `exits`, so a search needs only this:
 *
 *     for each bit d of layer->exits[index]:
 *         next = fwi_grid_step(grid, index, d);  // index + grid->offsets[d] unless grid->wraps
 *         cost = layer->costs[next] * grid->step_costs[d];
 *     if grid->flags[index] & FWI_PORTAL_FROM: also follow fwi_grid_portals_from
 *
 * Backward, the neighbour in direction d steps here if its exits have bit fwi_opposite(d). */
#ifndef FOEWIT_GRID_GRID_H
#define FOEWIT_GRID_GRID_H

#include "core/cpu.h"
#include "foewit/grid.h"

#include <stdlib.h>

/* The library's one integer cost scale. The ratio is within 2e-9 of the square root of 2. Sums
 * need 64 bits. */
enum { FWI_STRAIGHT = 13860, FWI_DIAGONAL = 19601 };

/* Hexagons use the four straight directions and, by the parity of the row or column, two of the
 * diagonal ones, all at the straight cost. Diagonal 4 + d lies between d and the next clockwise. */
enum {
    FWI_EAST,
    FWI_SOUTH,
    FWI_WEST,
    FWI_NORTH,
    FWI_SOUTH_EAST,
    FWI_SOUTH_WEST,
    FWI_NORTH_WEST,
    FWI_NORTH_EAST,
    FWI_DIRECTIONS
};

/* The four straight directions, as bits. */
enum { FWI_SIDES = 0x0f };

static const int8_t fwi_step_x[FWI_DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int8_t fwi_step_y[FWI_DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};

/* The distance between rows of hexagons, and from a hexagon's centre to its corners, which is also
 * the length of its sides. */
static const float fwi_hex_pitch = 0.8660254f, fwi_hex_radius = 0.57735027f;

/* Bits of a grid's `flags`. */
enum { FWI_OPAQUE = 1, FWI_PORTAL_FROM = 2, FWI_PORTAL_TO = 4 };

enum { FWI_TERRAINS = 256, FWI_EDIT_LOG = 256 };

/* See regions.c. */
typedef struct fwi_regions {
    uint8_t *links;   /* by cell: the directions in which it is joined to a neighbour */
    uint8_t *pieces;  /* by cell: its connected piece within its chunk */
    uint32_t *labels; /* by chunk and piece on the rim: its region */
    uint8_t *next;    /* by chunk and place on the rim: the next place of the same piece */
    uint32_t fresh_label;
} fwi_regions;

/* The map as one movement class finds it. The unit's size is already folded in: search a layer as
 * if the unit were one cell. */
typedef struct fwi_layer {
    uint8_t *costs;     /* by cell: to enter the position, or FW_BLOCKED */
    uint8_t *exits;     /* by cell: bit d allows the step in direction d; 0 where blocked */
    uint8_t *breakable; /* by cell; NULL if the class breaks nothing */
    int32_t size;
    int32_t min_cost, max_cost; /* over the open positions at present; 1 if there is none */
    int32_t breakable_count;
    int32_t cost_counts[FW_MAX_COST + 1];
    uint8_t terrain_costs[FWI_TERRAINS];
    bool terrain_breaks[FWI_TERRAINS];
    fwi_regions regions;
    struct fwi_jump_map *jump; /* NULL on a grid that can never be plain */
} fwi_layer;

/* Usable by a class if both ends are open to it. The whole cost is `cost` * FWI_STRAIGHT. */
typedef struct fwi_portal {
    int32_t from, to, cost;
} fwi_portal;

/* A moment in a grid's life. It survives rollback: a snapshot holds the log of edits. */
typedef struct fwi_grid_mark {
    uint64_t revision, hash;
} fwi_grid_mark;

typedef struct fwi_edit {
    uint64_t hash_before;
    fw_cell cell;
} fwi_edit;

struct fw_grid {
    int32_t width, height;
    int32_t stride;     /* width + 2 */
    int32_t cell_count; /* with the border: the length of an array by cell */
    fw_moves moves;
    fw_corners corners;
    bool wrap_x, wrap_y, wraps;
    int32_t offsets[FWI_DIRECTIONS];
    int32_t step_costs[FWI_DIRECTIONS];

    uint8_t *terrain;  /* by cell */
    uint8_t *flags;    /* by cell */
    uint8_t *barriers; /* by cell: bit d forbids that step; NULL until an edge is set */
    int32_t barrier_count, one_way_count;
    fwi_portal *portals; /* in order of `from`, then of `to` */
    int32_t portal_count;
    size_t portal_capacity;
    fwi_layer *layers; /* by class */
    int32_t layer_count;

    /* `hash` stands for the contents: compare it to notice a change. `revision` counts edits, but
     * goes back with a restore, so it is only good as part of a mark. */
    uint64_t hash, revision;
    fwi_edit log[FWI_EDIT_LOG]; /* the edit that ended revision r is at r % FWI_EDIT_LOG */

    int32_t terrain_count;
    bool terrain_opaque[FWI_TERRAINS];
    int32_t chunk_columns, chunk_count;
    uint32_t *region_queue;
    fw_allocator allocator;
};

FWI_INLINE int fwi_opposite(int direction) {
    return direction ^ 2;
}

FWI_INLINE bool fwi_grid_is_hex(const fw_grid *grid) {
    return grid->moves >= FW_MOVES_HEX_ODD_ROWS;
}

FWI_INLINE bool fwi_grid_contains(const fw_grid *grid, fw_cell cell) {
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height;
}

FWI_INLINE int32_t fwi_grid_index(const fw_grid *grid, fw_cell cell) {
    return (cell.y + 1) * grid->stride + cell.x + 1;
}

FWI_INLINE fw_cell fwi_grid_cell(const fw_grid *grid, int32_t index) {
    return (fw_cell){index % grid->stride - 1, index / grid->stride - 1};
}

/* NULL if there is no such grid or class. */
FWI_INLINE const fwi_layer *fwi_grid_layer(const fw_grid *grid, int32_t movement) {
    return grid && movement >= 0 && movement < grid->layer_count ? &grid->layers[movement] : NULL;
}

/* Brings a cell that is past a wrapped edge back onto the map. */
FWI_INLINE fw_cell fwi_grid_wrap(const fw_grid *grid, fw_cell cell) {
    if (grid->wrap_x && (uint32_t)cell.x >= (uint32_t)grid->width) {
        cell.x = (cell.x % grid->width + grid->width) % grid->width;
    }
    if (grid->wrap_y && (uint32_t)cell.y >= (uint32_t)grid->height) {
        cell.y = (cell.y % grid->height + grid->height) % grid->height;
    }
    return cell;
}

/* The next cell in a direction, as if no edge wrapped. */
FWI_INLINE fw_cell fwi_cell_toward(fw_cell cell, int direction) {
    return (fw_cell){cell.x + fwi_step_x[direction], cell.y + fwi_step_y[direction]};
}

/* The next cell in a direction: on the map, or else on its border. */
FWI_INLINE fw_cell fwi_grid_beside(const fw_grid *grid, fw_cell cell, int direction) {
    fw_cell next = fwi_cell_toward(cell, direction);
    return grid->wraps ? fwi_grid_wrap(grid, next) : next;
}

/* The same, by index. */
FWI_INLINE int32_t fwi_grid_step(const fw_grid *grid, int32_t index, int direction) {
    if (FWI_UNLIKELY(grid->wraps)) {
        return fwi_grid_index(grid, fwi_grid_beside(grid, fwi_grid_cell(grid, index), direction));
    }
    return index + grid->offsets[direction];
}

/* Whether a layer's exits follow from its costs and the corner rule alone, on square cells. */
FWI_INLINE bool fwi_layer_is_plain(const fw_grid *grid, const fwi_layer *layer) {
    return !fwi_grid_is_hex(grid) && !grid->wraps &&
           (grid->barrier_count | grid->portal_count | layer->breakable_count) == 0;
}

FWI_INLINE fwi_grid_mark fwi_grid_now(const fw_grid *grid) {
    return (fwi_grid_mark){grid->revision, grid->hash};
}

/* How many edits came after `mark`, or -1 if the log does not reach back to it. Edit i of them is
 * at log[(mark.revision + i) % FWI_EDIT_LOG]. It may have changed the costs and exits of positions
 * from `size` cells above and left of its cell to one cell below and right. */
int32_t fwi_grid_edits_since(const fw_grid *grid, fwi_grid_mark mark);

/* The portals that leave the cells from index `low` to `high`, which are `count` in a row. */
const fwi_portal *fwi_grid_portals_within(const fw_grid *grid, int32_t low, int32_t high,
                                          int32_t *count);

FWI_INLINE const fwi_portal *fwi_grid_portals_from(const fw_grid *grid, int32_t index,
                                                   int32_t *count) {
    return fwi_grid_portals_within(grid, index, index, count);
}

/* The directions in which a cell has neighbours, as bits. */
unsigned fwi_grid_directions(const fw_grid *grid, fw_cell cell);

/* The direction of the step between two cells, or -1 if they are not neighbours. */
int fwi_grid_direction_to(const fw_grid *grid, fw_cell from, fw_cell to);

/* The shortest displacement between two cells, across wrapped edges too. On hexagons it is in
 * axial coordinates, where the six steps are (1,0), (0,1), (1,-1) and their opposites. */
fw_cell fwi_grid_displacement(const fw_grid *grid, fw_cell from, fw_cell to);

/* The cell at such a displacement, which may be outside the map. */
fw_cell fwi_grid_displace(const fw_grid *grid, fw_cell from, fw_cell displacement);

/* The count of steps that a displacement takes. */
FWI_INLINE int32_t fwi_grid_steps(const fw_grid *grid, fw_cell displacement) {
    int32_t x = abs(displacement.x), y = abs(displacement.y);
    if (fwi_grid_is_hex(grid)) {
        return (x + y + abs(displacement.x + displacement.y)) / 2;
    }
    return grid->moves == FW_MOVES_4 ? x + y : x > y ? x : y;
}

/* Whether a displacement is a line of equal steps. */
FWI_INLINE bool fwi_grid_is_aligned(const fw_grid *grid, fw_cell offset) {
    if (offset.x == 0 || offset.y == 0) {
        return true;
    }
    return fwi_grid_is_hex(grid) ? offset.x == -offset.y
                                 : grid->moves == FW_MOVES_8 && abs(offset.x) == abs(offset.y);
}

/* By direction: a number below 8 that two steps share if they point the same way as drawn. */
const uint8_t *fwi_grid_headings(const fw_grid *grid, fw_cell cell);

/* The cost of the portal between two cells, or FW_BLOCKED. */
int32_t fwi_grid_portal_cost(const fw_grid *grid, int32_t from, int32_t to);

/* The steps that a position would allow if it were open itself. */
unsigned fwi_layer_ways_out(const fw_grid *grid, const fwi_layer *layer, fw_cell cell);

/* Whether a unit can slide between two positions on square cells, with nothing to break and every
 * position that it overlaps after the first costing what the last does. It does not wrap. */
bool fwi_line_is_clear(const fw_grid *grid, const fwi_layer *layer, fw_cell from, fw_cell to);

/* The label of an open cell's region. Labels depend on past edits: only compare them. */
uint32_t fwi_region_of(const fw_grid *grid, const fwi_layer *layer, fw_cell cell);

/* The corners of the box of cells that can be seen in a draw list's current view. */
void fwi_grid_visible(const fw_grid *grid, const fw_draw_list *list, fw_cell *first, fw_cell *last);

/* Fills each visible cell with its colour, which may be 0 for none. */
typedef fw_color (*fwi_paint_fn)(const void *user, int32_t index);
void fwi_grid_paint(const fw_grid *grid, fwi_paint_fn color_of, const void *user,
                    fw_draw_list *list);

#endif
