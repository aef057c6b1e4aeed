/* The playground's map, options and search, apart from how they are shown. */
#ifndef APPS_SHELL_PLAYGROUND_H
#define APPS_SHELL_PLAYGROUND_H

#include "foewit/path.h"

enum {
    PLAYGROUND_WIDTH = 45,
    PLAYGROUND_HEIGHT = 39,
    PLAYGROUND_CELLS = PLAYGROUND_WIDTH * PLAYGROUND_HEIGHT
};
enum { GROUND_WALL = FW_BLOCKED, GROUND_PLAIN = 1, GROUND_MUD = 5 };

typedef enum layout { LAYOUT_ROOMS, LAYOUT_SWAMP, LAYOUT_MAZE, LAYOUT_EMPTY, LAYOUT_COUNT } layout;

typedef struct playground {
    uint8_t ground[PLAYGROUND_CELLS];
    layout layout;
    fw_moves moves;
    fw_corners corners;
    int32_t size;
    bool prepared;
    fw_query query;

    fw_grid *grid;
    fw_search *search;
    fw_cell cells[4 * PLAYGROUND_CELLS];
    fw_path path;
    fw_status status; /* FW_PENDING while a search is being watched */
    double microseconds;

    int32_t brush;
    fw_cell *dragged;   /* the start or the goal, while one is held */
    fw_vec2 last_point; /* of the stroke being painted */
    bool painting, erasing;
} playground;

/* NULL when out of memory. */
playground *playground_create(void);
void playground_destroy(playground *playground);

void playground_lay_out(playground *playground, layout layout);

/* Makes the grid again after a change of options, and searches. */
void playground_rebuild(playground *playground);
void playground_paint(playground *playground, fw_cell cell, uint8_t ground);
void playground_search(playground *playground);

/* The same search, a few nodes a tick. */
void playground_begin_watching(playground *playground);
void playground_tick(playground *playground);

#endif
