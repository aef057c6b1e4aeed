#include "playground.h"

#include "shell.h"

#include "common/numbers.h"
#include "foewit/random.h"

#include <stdlib.h>
#include <string.h>

enum { NODES_PER_TICK = 4, LAST_X = PLAYGROUND_WIDTH - 1, LAST_Y = PLAYGROUND_HEIGHT - 1 };

static void fill(playground *playground, fw_cell low, fw_cell high, uint8_t ground) {
    for (int32_t y = max_int(low.y, 0); y <= min_int(high.y, LAST_Y); y++) {
        for (int32_t x = max_int(low.x, 0); x <= min_int(high.x, LAST_X); x++) {
            playground->ground[y * PLAYGROUND_WIDTH + x] = ground;
        }
    }
}

/* Splits the area with a wall that has one door, until the rooms are about `room` wide. Walls lie
 * on every `door` + 1st line, so that none can close an earlier door. */
static void divide(playground *playground, fw_random *random, fw_cell low, fw_cell high,
                   int32_t room, int32_t door) {
    int32_t pitch = door + 1;
    int32_t columns = (high.x - low.x + 2) / pitch;
    int32_t rows = (high.y - low.y + 2) / pitch;
    bool upright = columns > rows;
    if (max_int(columns, rows) * pitch <= room) {
        return;
    }
    int32_t lines = upright ? columns : rows;
    int32_t wall = fw_random_between(random, (lines + 2) / 3, lines * 2 / 3) * pitch - 1;
    int32_t gap = (int32_t)fw_random_below(random, (uint32_t)(upright ? rows : columns)) * pitch;
    fw_cell wall_low = upright ? (fw_cell){low.x + wall, low.y} : (fw_cell){low.x, low.y + wall};
    fw_cell wall_high = upright ? (fw_cell){wall_low.x, high.y} : (fw_cell){high.x, wall_low.y};
    fw_cell door_low = {wall_low.x + (upright ? 0 : gap), wall_low.y + (upright ? gap : 0)};
    fw_cell door_high = {door_low.x + (upright ? 0 : door - 1),
                         door_low.y + (upright ? door - 1 : 0)};
    fill(playground, wall_low, wall_high, GROUND_WALL);
    fill(playground, door_low, door_high, GROUND_PLAIN);
    divide(playground, random, low, (fw_cell){wall_high.x - upright, wall_high.y - !upright}, room,
           door);
    divide(playground, random, (fw_cell){wall_low.x + upright, wall_low.y + !upright}, high, room,
           door);
}

static void scatter_swamp(playground *playground, fw_random *random) {
    for (int32_t i = 0; i < 60; i++) {
        int32_t x = fw_random_between(random, 5, LAST_X - 9);
        int32_t y = fw_random_between(random, -2, LAST_Y);
        int32_t width = fw_random_between(random, 1, 5);
        int32_t height = fw_random_between(random, 1, 4);
        bool is_rock = i >= 48;
        fill(playground, (fw_cell){x, y}, (fw_cell){x + (is_rock ? 0 : width), y + height},
             is_rock ? GROUND_WALL : GROUND_MUD);
    }
}

void playground_lay_out(playground *playground, layout layout) {
    fw_random random = fw_random_seed(7);
    fw_cell corner = {LAST_X, LAST_Y};
    memset(playground->ground, GROUND_PLAIN, sizeof playground->ground);
    if (layout == LAYOUT_ROOMS) {
        divide(playground, &random, (fw_cell){0, 0}, corner, 13, 3);
    } else if (layout == LAYOUT_MAZE) {
        divide(playground, &random, (fw_cell){0, 0}, corner, 3, 2);
    } else if (layout == LAYOUT_SWAMP) {
        scatter_swamp(playground, &random);
    }
    playground->layout = layout;
    playground->query.start = (fw_cell){0, 36};
    playground->query.goal = (fw_cell){42, 0};
    playground_rebuild(playground);
}

playground *playground_create(void) {
    playground *made = calloc(1, sizeof *made);
    if (made) {
        made->size = 1;
        made->path = (fw_path){.cells = made->cells, .capacity = COUNT_OF(made->cells)};
        playground_lay_out(made, LAYOUT_ROOMS);
    }
    return made;
}

void playground_destroy(playground *playground) {
    if (playground) {
        fw_search_destroy(playground->search);
        fw_grid_destroy(playground->grid);
        free(playground);
    }
}

void playground_rebuild(playground *playground) {
    fw_search_destroy(playground->search);
    fw_grid_destroy(playground->grid);
    bool is_square = playground->moves == FW_MOVES_8 || playground->moves == FW_MOVES_4;
    playground->size = is_square ? playground->size : 1;
    fw_grid_desc desc = {
        .width = PLAYGROUND_WIDTH,
        .height = PLAYGROUND_HEIGHT,
        .terrain = playground->ground,
        .moves = playground->moves,
        .corners = playground->corners,
        .classes = &(fw_movement){.size = playground->size},
        .class_count = 1,
    };
    fw_grid_create(&desc, &playground->grid);
    fw_search_create(&(fw_search_desc){.grid = playground->grid}, &playground->search);
    playground_search(playground);
}

void playground_paint(playground *playground, fw_cell cell, uint8_t ground) {
    if (fw_grid_set(playground->grid, cell, ground) == FW_OK) {
        playground->ground[cell.y * PLAYGROUND_WIDTH + cell.x] = ground;
    }
}

void playground_search(playground *playground) {
    /* One search is quicker than a browser's clock can tell, so take the mean of many. */
    const double timing_seconds = 0.002;
    const int32_t most_runs = 2000;
    if (playground->prepared) {
        fw_grid_prepare(playground->grid);
    }
    int32_t runs = 0;
    double start = host_seconds();
    double elapsed = 0;
    while (runs < most_runs && elapsed < timing_seconds) {
        for (int32_t goal = 2 * runs + 1; runs < goal; runs++) {
            playground->status =
                fw_search_find(playground->search, &playground->query, &playground->path);
        }
        elapsed = host_seconds() - start;
    }
    playground->microseconds = elapsed / runs * 1e6;
}

void playground_begin_watching(playground *playground) {
    fw_status status = fw_search_begin(playground->search, &playground->query);
    playground->status = status < FW_OK ? status : FW_PENDING;
}

void playground_tick(playground *playground) {
    if (playground->status == FW_PENDING) {
        playground->status = fw_search_step(playground->search, NODES_PER_TICK, &playground->path);
    }
}
