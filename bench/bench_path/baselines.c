/* The searches that ours is timed against, under the same rules of movement. */
#include "workload.h"

#include <libtcod/path.h>
#include <math.h>
#include <stdlib.h>

#define DIAGONAL 1.4142135623730951

/* The cost of the cell that a step enters, or 0 if it is blocked or the step cuts a corner. */
static inline int entry_cost(const workload *work, int x, int y, int to_x, int to_y) {
    const uint8_t *from_row = &work->costs[y * work->width];
    const uint8_t *to_row = &work->costs[to_y * work->width];
    return x == to_x || y == to_y || (from_row[to_x] && to_row[x]) ? to_row[to_x] : 0;
}

static float libtcod_cost(int x, int y, int to_x, int to_y, void *work) {
    return (float)entry_cost(work, x, y, to_x, to_y);
}

/* It does not report costs. */
timing time_libtcod(const workload *work) {
    workload own = *work;
    float diagonal = work->moves == FW_MOVES_4 ? 0.0f : (float)DIAGONAL;
    TCOD_path_t path =
        TCOD_path_new_using_function(work->width, work->height, libtcod_cost, &own, diagonal);
    double began = bench_seconds();
    for (int32_t i = 0; i < work->count; i++) {
        fw_cell at = work->rows[i].start, goal = work->rows[i].goal;
        bool found = TCOD_path_compute(path, at.x, at.y, goal.x, goal.y);
        bench_require(found ? FW_OK : FW_BAD_DATA, "libtcod");
        while (!TCOD_path_is_empty(path)) {
            TCOD_path_walk(path, &at.x, &at.y, false);
        }
    }
    double seconds = bench_seconds() - began;
    TCOD_path_delete(path);
    return (timing){seconds * 1e6 / work->count, 0};
}

/* ---- A textbook A* with 8 moves: a binary heap with decrease-key, and stamps for clearing ---- */

typedef struct heap_entry {
    double total;
    int32_t cell;
} heap_entry;

typedef struct astar_cell {
    double cost;
    int32_t parent, place, stamp; /* `place` in the heap is 0 once the cell is closed */
} astar_cell;

typedef struct astar {
    astar_cell *cells;
    heap_entry *heap; /* from 1 */
    int32_t count, stamp;
    fw_cell *path;
} astar;

static void heap_put(astar *search, int32_t place, heap_entry entry) {
    search->heap[place] = entry;
    search->cells[entry.cell].place = place;
}

static void heap_raise(astar *search, int32_t place, heap_entry entry) {
    for (; place > 1 && search->heap[place / 2].total > entry.total; place /= 2) {
        heap_put(search, place, search->heap[place / 2]);
    }
    heap_put(search, place, entry);
}

static int32_t heap_pop(astar *search) {
    const heap_entry *heap = search->heap;
    heap_entry first = heap[1], last = heap[search->count--];
    int32_t place = 1;
    for (int32_t child = 2; child <= search->count; place = child, child *= 2) {
        child += child < search->count && heap[child + 1].total < heap[child].total;
        if (heap[child].total >= last.total) {
            break;
        }
        heap_put(search, place, heap[child]);
    }
    heap_put(search, place, last);
    search->cells[first.cell].place = 0;
    return first.cell;
}

static void astar_reach(astar *search, int32_t index, int32_t parent, double cost,
                        fw_cell to_goal) {
    astar_cell *cell = &search->cells[index];
    bool fresh = cell->stamp != search->stamp;
    if (fresh || (cell->place != 0 && cost < cell->cost)) {
        int32_t across = abs(to_goal.x), down = abs(to_goal.y);
        double estimate = across + down + (DIAGONAL - 2) * (across < down ? across : down);
        *cell = (astar_cell){cost, parent, fresh ? ++search->count : cell->place, search->stamp};
        heap_raise(search, cell->place, (heap_entry){cost + estimate, index});
    }
}

static double astar_find(astar *search, const workload *work, fw_cell start, fw_cell goal) {
    static const fw_cell steps[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                     {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    int32_t width = work->width, last = goal.y * width + goal.x;
    search->stamp++;
    search->count = 0;
    astar_reach(search, start.y * width + start.x, -1, 0, (fw_cell){0, 0});
    for (int32_t index; search->count > 0 && (index = heap_pop(search)) != last;) {
        int32_t x = index % width, y = index / width;
        for (int d = 0; d < 8; d++) {
            fw_cell to = {x + steps[d].x, y + steps[d].y};
            bool inside = to.x >= 0 && to.y >= 0 && to.x < width && to.y < work->height;
            int ground = inside ? entry_cost(work, x, y, to.x, to.y) : 0;
            if (ground != 0) {
                double cost = search->cells[index].cost + ground * (d < 4 ? 1 : DIAGONAL);
                astar_reach(search, to.y * width + to.x, index, cost,
                            (fw_cell){goal.x - to.x, goal.y - to.y});
            }
        }
    }
    fw_cell *out = search->path;
    for (int32_t index = last; index >= 0; index = search->cells[index].parent) {
        *out++ = (fw_cell){index % width, index / width};
    }
    return search->cells[last].cost;
}

/* Every query must have a path. */
timing time_heap_astar(const workload *work) {
    size_t cells = (size_t)work->width * (size_t)work->height;
    astar search = {.cells = allocate(cells, sizeof *search.cells),
                    .heap = allocate(cells + 1, sizeof *search.heap),
                    .path = allocate(cells, sizeof *search.path)};
    double cost = 0, began = bench_seconds();
    for (int32_t i = 0; i < work->count; i++) {
        cost += astar_find(&search, work, work->rows[i].start, work->rows[i].goal);
    }
    double seconds = bench_seconds() - began;
    free(search.cells);
    free(search.heap);
    free(search.path);
    return (timing){seconds * 1e6 / work->count, cost / work->count};
}
