/* The ground of Tanks, and the geometry of things that drive and shoot along rows and columns. */
#ifndef GAMES_TANKS_GROUND_H
#define GAMES_TANKS_GROUND_H

#include "common/numbers.h"
#include "foewit/grid.h"
#include "tanks/constants.h"

#include <stdlib.h>

typedef enum ground {
    GROUND_EMPTY,
    GROUND_BRICK,
    GROUND_STEEL,
    GROUND_RIVER,
    GROUND_GRASS,
    GROUND_MUD,
    GROUND_ICE,
    GROUND_BASE,
    GROUND_COUNT
} ground;

typedef enum heading { HEADING_UP, HEADING_RIGHT, HEADING_DOWN, HEADING_LEFT, NO_HEADING } heading;

enum { HEADINGS = NO_HEADING, TANK_CLASS = 0, LANE_SHUT = 1000 };

/* A grid whose one movement class is a tank, which breaks brick. */
fw_status tanks_create_ground(int32_t width, int32_t height, const uint8_t *terrain,
                              fw_grid **grid);

/* Outside the map is steel. */
ground tanks_ground_at(const fw_grid *grid, fw_cell cell);

/* How many of the four cells under a tank at `stand` are of that ground. */
int32_t tanks_ground_under(const fw_grid *grid, fw_cell stand, ground kind);

/* Whether a tank fits at `stand` as the ground is now, without shooting. */
bool tanks_ground_is_clear(const fw_grid *grid, fw_cell stand);

/* The rows of brick among the next `rows` in front of a tank, or LANE_SHUT if no shot can pass. */
int32_t tanks_bricks_ahead(const fw_grid *grid, fw_cell stand, heading toward, int32_t rows);

/* The heading in which a shot from `stand` would meet something the size of a tank at `target`
 * after breaking at most `bricks` rows, or NO_HEADING. */
heading tanks_line_of_fire(const fw_grid *grid, fw_cell stand, fw_cell target, int32_t bricks);

static inline bool is_vertical(heading toward) {
    return toward == HEADING_UP || toward == HEADING_DOWN;
}

static inline heading turned(heading from, int32_t quarters) {
    return (heading)(((int32_t)from + quarters) % HEADINGS);
}

static inline fw_cell stepped(fw_cell from, heading toward, int32_t length) {
    static const fw_cell steps[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, 0}};
    return (fw_cell){from.x + steps[toward].x * length, from.y + steps[toward].y * length};
}

static inline bool same_cell(fw_cell a, fw_cell b) {
    return a.x == b.x && a.y == b.y;
}

static inline int32_t manhattan(fw_cell a, fw_cell b) {
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* How far `to` lies in front of `from`, and how far to its right. */
static inline int32_t ahead_of(fw_cell from, heading toward, fw_cell to) {
    fw_cell unit = stepped((fw_cell){0, 0}, toward, 1);
    return (to.x - from.x) * unit.x + (to.y - from.y) * unit.y;
}

static inline int32_t beside(fw_cell from, heading toward, fw_cell to) {
    return ahead_of(from, turned(toward, 1), to);
}

/* Along the longer side of the way. */
static inline heading heading_to(fw_cell from, fw_cell to) {
    if (abs(to.x - from.x) > abs(to.y - from.y)) {
        return to.x > from.x ? HEADING_RIGHT : HEADING_LEFT;
    }
    return to.y > from.y ? HEADING_DOWN : HEADING_UP;
}

/* One of the four cells under a tank. A tank's place, its stand, is its top left cell. */
static inline fw_cell corner_of(fw_cell stand, int32_t corner) {
    return (fw_cell){stand.x + corner % TILE, stand.y + corner / TILE};
}

/* The left (0) or right (1) cell of the row that lies `row` cells beyond a tank's front. */
static inline fw_cell cell_ahead(fw_cell stand, heading toward, int32_t row, int32_t side) {
    static const int32_t front_corners[HEADINGS][TILE] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}};
    return stepped(corner_of(stand, front_corners[toward][side]), toward, row + 1);
}

/* In units. */
static inline fw_cell center_of(fw_cell stand) {
    return (fw_cell){(stand.x + 1) * CELL, (stand.y + 1) * CELL};
}

/* From units to the cells in which the game is drawn. */
static inline fw_vec2 in_cells(fw_cell point) {
    return (fw_vec2){(float)point.x / CELL, (float)point.y / CELL};
}

#endif
