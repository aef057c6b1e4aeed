#include "workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size);
    if (!block) {
        bench_require(FW_OUT_OF_MEMORY, "the workload");
        abort();
    }
    return block;
}

static workload workload_create(int32_t width, int32_t height, int32_t count) {
    return (workload){.width = width,
                      .height = height,
                      .costs = allocate((size_t)width * (size_t)height, 1),
                      .rows = allocate((size_t)count, sizeof(fw_scenario_row))};
}

workload workload_blank(int32_t side, int32_t count) {
    workload work = workload_create(side, side, count);
    memset(work.costs, 1, (size_t)side * (size_t)side);
    work.count = count;
    return work;
}

workload workload_load(const char *scenario_path, const fw_legend *legend) {
    char map_path[4096];
    int stem = (int)(strlen(scenario_path) - strlen(".scen"));
    snprintf(map_path, sizeof map_path, "%.*s", stem, scenario_path);
    fw_error error = {0};
    fw_map *map;
    fw_scenario *scenario;
    fw_map_options options = {.legend = legend};
    bench_require(fw_map_load(&(fw_source){map_path}, &options, &map, &error), error.message);
    bench_require(fw_scenario_load(&(fw_source){scenario_path}, &scenario, &error), error.message);
    bool fits = scenario->width == map->width && scenario->height == map->height;
    bench_require(fits ? FW_OK : FW_BAD_DATA, scenario_path);

    workload work = workload_create(map->width, map->height, scenario->count);
    memcpy(work.costs, map->costs, (size_t)map->width * (size_t)map->height);
    for (int32_t i = 0; i < scenario->count; i++) {
        fw_scenario_row row = scenario->rows[i];
        if (work.costs[row.start.y * work.width + row.start.x] != FW_BLOCKED &&
            work.costs[row.goal.y * work.width + row.goal.x] != FW_BLOCKED) {
            work.rows[work.count++] = row;
        }
    }
    fw_scenario_destroy(scenario);
    fw_map_destroy(map);
    return work;
}

void workload_sample(workload *work, int32_t count) {
    if (count < work->count) {
        for (int32_t i = 0; i < count; i++) {
            work->rows[i] = work->rows[(2 * i + 1) * (int64_t)work->count / (2 * (int64_t)count)];
        }
        work->count = count;
    }
}

void workload_release(workload *work) {
    free(work->costs);
    free(work->rows);
}

/* Stands before each block that the library holds. */
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *weigh_allocate(void *user, size_t size) {
    block_header *header = malloc(sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    *(size_t *)user += size;
    return header + 1;
}

static void weigh_release(void *user, void *block) {
    block_header *header = (block_header *)block - 1;
    *(size_t *)user -= header->size;
    free(header);
}

void engine_open(engine *ours, const workload *work) {
    *ours = (engine){0};
    fw_allocator weighing = {weigh_allocate, weigh_release, &ours->bytes};
    fw_grid_desc desc = {work->width, work->height, work->costs, work->moves,
                         .allocator = weighing};
    double began = bench_seconds();
    bench_require(fw_grid_create(&desc, &ours->grid), "the grid");
    bench_require(fw_search_create(&(fw_search_desc){ours->grid, weighing}, &ours->search),
                  "the search");
    ours->milliseconds = (bench_seconds() - began) * 1e3;
}

void engine_prepare(engine *ours) {
    double began = bench_seconds();
    bench_require(fw_grid_prepare(ours->grid), "preparation");
    ours->milliseconds += (bench_seconds() - began) * 1e3;
}

void engine_close(engine *ours) {
    fw_search_destroy(ours->search);
    fw_grid_destroy(ours->grid);
}

timing time_foewit(const engine *ours, const workload *work) {
    fw_path path = {.capacity = work->width * work->height};
    path.cells = allocate((size_t)path.capacity, sizeof *path.cells);
    double cost = 0, began = bench_seconds();
    for (int32_t i = 0; i < work->count; i++) {
        fw_query query = {.start = work->rows[i].start, .goal = work->rows[i].goal};
        if (fw_search_find(ours->search, &query, &path) != FW_OK) {
            bench_require(FW_BAD_DATA, "a query without a path");
        }
        cost += path.cost;
    }
    double seconds = bench_seconds() - began;
    free(path.cells);
    return (timing){seconds * 1e6 / work->count, cost / work->count};
}
