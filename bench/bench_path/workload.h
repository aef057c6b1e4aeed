/* A map with queries on it, and the ways of timing them. */
#ifndef BENCH_PATH_WORKLOAD_H
#define BENCH_PATH_WORKLOAD_H

#include "bench.h"
#include "foewit/formats/map.h"
#include "foewit/path.h"

typedef struct workload {
    int32_t width, height;
    fw_moves moves;
    uint8_t *costs;
    fw_scenario_row *rows; /* both ends are open */
    int32_t count;
} workload;

typedef struct timing {
    double microseconds, cost; /* means over the queries */
} timing;

/* A grid and a search, with what it took to set them up. */
typedef struct engine {
    fw_grid *grid;
    fw_search *search;
    double milliseconds;
    size_t bytes; /* held at present */
} engine;

/* Cleared memory, or the end of the program. */
void *allocate(size_t count, size_t size);

/* A map of one cost, with room for `count` queries. */
workload workload_blank(int32_t side, int32_t count);

/* A Moving AI scenario and the map beside it. `legend` may be NULL. */
workload workload_load(const char *scenario_path, const fw_legend *legend);

/* Keeps `count` of the queries, evenly spread. */
void workload_sample(workload *work, int32_t count);
void workload_release(workload *work);

void engine_open(engine *ours, const workload *work);
void engine_prepare(engine *ours);
void engine_close(engine *ours);

/* Each makes one pass over the queries and expands every path to cells. */
timing time_foewit(const engine *ours, const workload *work);
timing time_libtcod(const workload *work);
timing time_heap_astar(const workload *work);

#endif
