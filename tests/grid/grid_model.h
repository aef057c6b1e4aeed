/* The rules of a grid, written again as plainly as possible, with a Dijkstra over them. The model
 * shares no code with the library. Its edits go to a real grid too, so that the two can be
 * compared. */
#ifndef TESTS_GRID_MODEL_H
#define TESTS_GRID_MODEL_H

#include "foewit/path.h"
#include "foewit/random.h"

enum { MODEL_SIDE = 40, MODEL_CELLS = MODEL_SIDE * MODEL_SIDE, MODEL_TERRAINS = 6 };
enum { MODEL_CLASSES = 2, MODEL_PORTALS = 12 };

/* What a random model may hold. */
enum {
    MODEL_WEIGHTS = 1,
    MODEL_BREAKABLE = 2,
    MODEL_SIZES = 4,
    MODEL_EDGES = 8,
    MODEL_JUMPS = 16,
    MODEL_WRAP = 32,
    MODEL_FEATURES = 64
};

typedef struct model_portal {
    fw_cell from, to;
    int32_t cost;
} model_portal;

typedef struct grid_model {
    fw_random random;
    unsigned features;
    int32_t wall_percent;
    fw_grid_desc desc;
    fw_movement classes[MODEL_CLASSES];
    uint8_t terrain[MODEL_CELLS];
    bool forbidden[MODEL_CELLS][3][3]; /* by cell, then the step's y + 1 and x + 1 */
    model_portal portals[MODEL_PORTALS];
    fw_grid *grid;
} grid_model;

/* Makes a random model of at most `side` cells a side, and its grid. */
void model_create(grid_model *model, uint64_t seed, unsigned features, int32_t side);

/* A new grid with the model's present contents. */
fw_grid *model_fresh_grid(const grid_model *model);
void model_edit(grid_model *model);
fw_cell model_any_cell(grid_model *model);
bool model_chance(grid_model *model, int32_t percent);

int32_t model_index(const grid_model *model, fw_cell cell);
fw_cell model_cell(const grid_model *model, int32_t index);
int32_t model_cost(const grid_model *model, int32_t movement, fw_cell cell);

/* The cost of a step on foot by `x`, `y`, or 0. Where it leads goes in `to`. */
double model_step(const grid_model *model, int32_t movement, fw_cell from, int32_t x, int32_t y,
                  fw_cell *to);

/* The shortest line between the centres of two cells, where neighbours are 1 apart. */
void model_line(const grid_model *model, fw_cell from, fw_cell to, double *x, double *y);
int32_t model_distance(const grid_model *model, fw_cell from, fw_cell to);

/* The least cost from the query's start to each cell, or HUGE_VAL. */
void model_dijkstra(const grid_model *model, const fw_query *query, double turn_cost,
                    double costs[MODEL_CELLS]);

/* The least that it costs to visit exactly these cells in order, or HUGE_VAL. */
double model_walk(const grid_model *model, const fw_query *query, const fw_path *path);

#endif
