/* A map of cells: what each costs to enter, which steps are allowed, and what blocks sight.
 *
 * A cell holds one byte of terrain. On a plain grid that byte is its cost. With movement classes it
 * is a kind of ground, which each class prices for itself. A step costs the cell that it enters,
 * times the square root of 2 on a diagonal.
 *
 * Edits are cheap and take effect at once. Any number of threads may read and search a grid while
 * none edits it. Questions about a cell outside the map, or a class that does not exist, answer
 * false or 0. */
#ifndef FOEWIT_GRID_H
#define FOEWIT_GRID_H

#include "foewit/draw.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Costs are whole numbers from 1 to FW_MAX_COST. For finer steps, let plain ground cost 10. */
#define FW_BLOCKED 0
#define FW_MAX_COST 255

#define FW_MAX_GRID_SIDE 16384
#define FW_MAX_GRID_CELLS (1 << 26)
#define FW_MAX_CLASSES 32
#define FW_MAX_UNIT_SIZE 16

/* The hexagonal layouts are Tiled's four. Each names the rows that are pushed half a cell to the
 * right (pointed tops), or the columns that are pushed half a cell down (flat tops). */
typedef enum fw_moves {
    FW_MOVES_8,
    FW_MOVES_4,
    FW_MOVES_HEX_ODD_ROWS,
    FW_MOVES_HEX_EVEN_ROWS,
    FW_MOVES_HEX_ODD_COLUMNS,
    FW_MOVES_HEX_EVEN_COLUMNS,
} fw_moves;

/* When a diagonal step may cut past the two cells beside it. */
typedef enum fw_corners {
    FW_CORNERS_NEVER,  /* both must be open */
    FW_CORNERS_ONE,    /* one may be blocked */
    FW_CORNERS_ALWAYS, /* both may be blocked */
} fw_corners;

/* A movement class: how one kind of unit gets about. Each table has `terrain_count` entries. */
typedef struct fw_movement {
    const int32_t *costs; /* by terrain, or FW_BLOCKED; NULL makes the terrain its own cost */

    /* By terrain: above 0 for a wall that this class can break, and then the time that it takes,
     * which is added to the cost. Such a cell counts as a corner, and no diagonal enters or leaves
     * it. May be NULL. */
    const int32_t *break_costs;

    /* The unit covers size x size cells (0 means 1). Its position is its top left cell, and it
     * pays for the dearest cell under it. Above 1 is FW_UNSUPPORTED on hexagons. */
    int32_t size;
} fw_movement;

typedef struct fw_grid fw_grid;

typedef struct fw_grid_desc {
    int32_t width, height;
    const uint8_t *terrain; /* row after row; NULL fills the map with terrain 1 */
    fw_moves moves;
    fw_corners corners;

    /* Leaving by one edge enters by the other. A side that wraps has at least 3 cells, and an even
     * count where hexagonal rows or columns alternate along it. */
    bool wrap_x, wrap_y;

    const fw_movement *classes; /* calls name one by its index; with none, the grid is plain */
    int32_t class_count;
    const bool *opaque;    /* by terrain: blocks sight. NULL means whatever blocks class 0 */
    int32_t terrain_count; /* the length of the tables by terrain; 0 means 256 */
    fw_allocator allocator;
} fw_grid_desc;

/* A cost above FW_MAX_COST or below 0, or terrain past the end of the tables, is FW_BAD_COST. */
FW_API fw_status fw_grid_create(const fw_grid_desc *desc, fw_grid **grid);
FW_API void fw_grid_destroy(fw_grid *grid);

/* Spends time and memory to speed up searches on a map that has stopped changing. A later edit is
 * safe: it only gives up the gain until the next call. */
FW_API fw_status fw_grid_prepare(fw_grid *grid);

/* ---- Edits ---- */

/* A cell outside the map is FW_OUT_OF_BOUNDS, and terrain past the tables is FW_BAD_COST. */
FW_API fw_status fw_grid_set(fw_grid *grid, fw_cell cell, int32_t terrain);

/* Gives cells[i] the terrain terrain[i]. After a failure none has changed. */
FW_API fw_status fw_grid_set_many(fw_grid *grid, const fw_cell *cells, const uint8_t *terrain,
                                  int32_t count);

/* What lies between two neighbouring cells. It holds for every class, and does not block sight. */
typedef enum fw_edge {
    FW_EDGE_OPEN,
    FW_EDGE_WALL,    /* a thin wall, whose ends count as corners */
    FW_EDGE_ONE_WAY, /* can be crossed only from `from` to `to` */
} fw_edge;

/* Cells that are not neighbours are FW_BAD_ARGUMENT. */
FW_API fw_status fw_grid_set_edge(fw_grid *grid, fw_cell from, fw_cell to, fw_edge edge);

/* A one-way jump between any two cells, whose whole `cost` is up to FW_MAX_COST, whatever the
 * ground that it lands on. FW_BLOCKED removes it. */
FW_API fw_status fw_grid_set_portal(fw_grid *grid, fw_cell from, fw_cell to, int32_t cost);

/* ---- Questions ---- */

FW_API int32_t fw_grid_width(const fw_grid *grid);
FW_API int32_t fw_grid_height(const fw_grid *grid);
FW_API fw_moves fw_grid_moves(const fw_grid *grid);
FW_API bool fw_grid_contains(const fw_grid *grid, fw_cell cell);
FW_API int32_t fw_grid_terrain(const fw_grid *grid, fw_cell cell);

/* What a unit of that class pays to enter the position, or FW_BLOCKED if it cannot stand there. */
FW_API int32_t fw_grid_cost(const fw_grid *grid, int32_t movement, fw_cell cell);

/* The cost of one step or portal, or 0 if the unit cannot take it. */
FW_API double fw_grid_step_cost(const fw_grid *grid, int32_t movement, fw_cell from, fw_cell to);

/* Writes the cells of the map that touch `cell`, open or not, and returns their count. */
FW_API int32_t fw_grid_neighbors(const fw_grid *grid, fw_cell cell, fw_cell neighbors[8]);

/* The count of steps between two cells if nothing were in the way. */
FW_API int32_t fw_grid_distance(const fw_grid *grid, fw_cell from, fw_cell to);

/* Whether both cells are open and in one region, known at once. Regions leave out portals, and take
 * one-way edges as open. */
FW_API bool fw_grid_connected(const fw_grid *grid, int32_t movement, fw_cell a, fw_cell b);

/* Reads the whole map for the first cell of its largest region. FW_UNREACHABLE if none is open. */
FW_API fw_status fw_grid_largest_region(const fw_grid *grid, int32_t movement, fw_cell *cell);

/* Line of sight from centre to centre. It is symmetric, and the two ends never block it. */
FW_API bool fw_grid_sees(const fw_grid *grid, fw_cell from, fw_cell to);

/* Sets seen[i] to whether from[i] sees to[i]. */
FW_API fw_status fw_grid_sees_many(const fw_grid *grid, const fw_cell *from, const fw_cell *to,
                                   int32_t count, bool *seen);

/* ---- Rollback ---- */

/* Stands for the present terrain, edges and portals, however they came about, and costs nothing.
 * Keep it beside a path to notice that the map has changed. */
FW_API uint64_t fw_grid_hash(const fw_grid *grid);

/* Restore into a grid made from the same desc. It repairs only the cells that differ. */
FW_API fw_status fw_grid_snapshot(const fw_grid *grid, fw_stream *stream);
FW_API fw_status fw_grid_restore(fw_grid *grid, fw_stream *stream);

/* ---- Drawing ---- */

/* The map starts at 0,0, and the centres of cells that share a side are 1 apart. */
FW_API fw_vec2 fw_grid_center(const fw_grid *grid, fw_cell cell);

/* The cell under a point, which may lie outside the map. */
FW_API fw_cell fw_grid_cell_at(const fw_grid *grid, fw_vec2 point);

/* The width and height of the whole map as drawn. */
FW_API fw_vec2 fw_grid_extent(const fw_grid *grid);

/* Fills one square or hexagon, shrunk about its centre to `scale` (1 leaves no gap). */
FW_API void fw_grid_draw_cell(const fw_grid *grid, fw_cell cell, float scale, fw_color color,
                              fw_draw_list *list);

/* The ground as one class finds it, with thin walls, one-way edges and portals. */
FW_API void fw_grid_draw(const fw_grid *grid, int32_t movement, fw_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
