/* Dijkstra's algorithm outward from the unit. */
#include "foewit/range.h"

#include "core/numbers.h"
#include "grid/grid.h"
#include "path/wave.h"

/* Room made at the start, so that ordinary ranges never allocate. */
enum { RANGE_USUAL_STEPS = 32, RANGE_NODES_PER_LINE = 8 };

/* A cell's `left` is 1 more than the allowance that remains on arriving, or else one of these. */
enum { RANGE_UNREACHED = 0, RANGE_BARRED = INT32_MAX };

/* The part of the map that a range could reach, with a border. Keeping records for no more than
 * this holds them in the cache on a map of any size. */
typedef struct range_window {
    fw_cell corner;
    int32_t columns, rows;
} range_window;

struct fw_range {
    const fw_grid *grid;
    range_window window;
    int32_t *left;  /* by slot of the window */
    uint32_t *came; /* by slot: the tag of the cell before, doubled, plus 1 if the unit may stop */
    fw_cell *cells;
    float *costs;
    size_t capacity; /* of those four, which share one block */
    int32_t count;
    int32_t full; /* `left` at the start */
    fwi_wave wave;
    fwi_pairs late; /* a heap of arrivals by portal */
    fw_allocator allocator;
};

static range_window range_window_around(const fw_grid *grid, fw_cell start, int32_t steps) {
    steps = grid->wraps || grid->portal_count > 0 ? FW_MAX_GRID_SIDE : steps;
    fw_cell low = {fwi_max(start.x - steps, 0) - 1, fwi_max(start.y - steps, 0) - 1};
    fw_cell high = {fwi_min(start.x + steps + 1, grid->width),
                    fwi_min(start.y + steps + 1, grid->height)};
    return (range_window){low, high.x - low.x + 1, high.y - low.y + 1};
}

FWI_INLINE int32_t range_slot(range_window window, fw_cell cell) {
    return (cell.y - window.corner.y) * window.columns + cell.x - window.corner.x;
}

/* Makes room for any range of so many steps, wherever it starts. */
static bool range_reserve(fw_range *range, int32_t steps) {
    const fw_grid *grid = range->grid;
    const fw_allocator *allocator = &range->allocator;
    range_window most =
        range_window_around(grid, (fw_cell){grid->width / 2, grid->height / 2}, steps);
    size_t slots = (size_t)most.columns * (size_t)most.rows;
    if (slots > range->capacity) {
        size_t each = sizeof(fw_cell) + sizeof(float) + sizeof(int32_t) + sizeof(uint32_t);
        fw_cell *block = fwi_allocate_raw(allocator, slots, each);
        if (!block) {
            return false;
        }
        fwi_release(allocator, range->cells);
        range->cells = block;
        range->costs = (float *)(range->cells + slots);
        range->left = (int32_t *)(range->costs + slots);
        range->came = (uint32_t *)(range->left + slots);
        range->capacity = slots;
    }
    return fwi_pairs_reserve(&range->late, allocator, (size_t)grid->portal_count) &&
           fwi_wave_reserve(&range->wave, allocator,
                            RANGE_NODES_PER_LINE * (most.columns + most.rows));
}

fw_status fw_range_create(const fw_range_desc *desc, fw_range **range) {
    if (range) {
        *range = NULL;
    }
    if (!desc || !desc->grid || !range) {
        return FW_BAD_ARGUMENT;
    }
    fw_range *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    *made = (fw_range){.grid = desc->grid, .allocator = desc->allocator};
    if (!fwi_wave_create(&made->wave, &made->allocator) ||
        !range_reserve(made, RANGE_USUAL_STEPS)) {
        fw_range_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *range = made;
    return FW_OK;
}

void fw_range_destroy(fw_range *range) {
    if (!range) {
        return;
    }
    fwi_wave_release(&range->wave, &range->allocator);
    fwi_release(&range->allocator, range->late.items);
    fwi_release(&range->allocator, range->cells);
    fwi_release(&range->allocator, range);
}

static void range_empty(fw_range *range) {
    range->window = (range_window){0};
    range->count = 0;
    range->late.count = 0;
    fwi_wave_clear(&range->wave);
}

/* A node's tag is its cell, which saves a division for each. */
FWI_INLINE uint32_t range_tag(fw_cell cell) {
    return (uint32_t)cell.y * 0x10000 + (uint32_t)cell.x;
}

FWI_INLINE fw_cell range_tagged(uint32_t tag) {
    return (fw_cell){(int32_t)(tag % 0x10000), (int32_t)(tag / 0x10000)};
}

FWI_INLINE float range_cost_of(int32_t spent) {
    return (float)(spent * (1.0 / FWI_STRAIGHT));
}

/* The marks under a large unit, leaving out the cells that it starts on. */
static unsigned range_marks_under(const fw_grid *grid, const fw_range_query *query, fw_cell at) {
    int32_t size = grid->layers[query->movement].size;
    unsigned marks = 0;
    for (int32_t i = 0; i < size * size; i++) {
        fw_cell cell = fwi_grid_wrap(grid, (fw_cell){at.x + i % size, at.y + i / size});
        fw_cell own =
            fwi_grid_wrap(grid, (fw_cell){cell.x - query->start.x, cell.y - query->start.y});
        if ((uint32_t)own.x >= (uint32_t)size || (uint32_t)own.y >= (uint32_t)size) {
            marks |= query->marks[cell.y * grid->width + cell.x];
        }
    }
    return marks;
}

/* Each portal is taken at most once, and the heap has room for them all. */
static void range_take_portals(fw_range *range, const fwi_layer *layer, fwi_wave_node node) {
    int32_t count;
    const fwi_portal *portals = fwi_grid_portals_from(range->grid, node.index, &count);
    for (int32_t i = 0; i < count; i++) {
        int32_t to = portals[i].to;
        int32_t slot = range_slot(range->window, fwi_grid_cell(range->grid, to));
        int64_t spent = node.value + (int64_t)portals[i].cost * FWI_STRAIGHT;
        if (layer->costs[to] != FW_BLOCKED && range->full - spent > range->left[slot]) {
            range->left[slot] = (int32_t)(range->full - spent);
            range->came[slot] = node.tag * 2;
            fwi_pairs_push(&range->late, &range->allocator, fwi_pair((uint32_t)spent, to));
        }
    }
}

/* The nearest node, from the wave or from the portals. */
static fwi_wave_node range_take(fw_range *range) {
    fwi_wave *wave = &range->wave;
    uint32_t due = fwi_pair_key(range->late.items[0]) >> FWI_WAVE_SHIFT;
    for (; wave->count > 0 && wave->bucket < due; wave->bucket++) {
        if (!fwi_wave_bucket_is_empty(wave)) {
            return fwi_wave_pop(wave);
        }
    }
    wave->bucket = due;
    uint64_t pair = fwi_pairs_pop(&range->late);
    int32_t index = fwi_pair_index(pair);
    return (fwi_wave_node){fwi_pair_key(pair), index, range_tag(fwi_grid_cell(range->grid, index))};
}

/* Lists a cell whose cost is now certain, and returns whether the unit may go on from it. */
FWI_INLINE bool range_settle(fw_range *range, const fw_range_query *query, fwi_wave_node node,
                             int32_t slot, bool one_cell) {
    fw_cell cell = range_tagged(node.tag);
    int32_t left = range->full - (int32_t)node.value;
    if (range->left[slot] != left) {
        return false;
    }
    unsigned marks = 0;
    if (query->marks && node.value > 0) {
        marks = one_cell ? query->marks[cell.y * range->grid->width + cell.x]
                         : range_marks_under(range->grid, query, cell);
    }
    if (marks & query->block_mask) {
        range->left[slot] = RANGE_BARRED;
        return false;
    }
    bool may_stop = !(marks & query->no_stop_mask);
    range->came[slot] |= may_stop;
    range->cells[range->count] = cell;
    range->costs[range->count] = range_cost_of((int32_t)node.value);
    range->count += may_stop;
    return !(marks & query->halt_mask) && left > FWI_STRAIGHT;
}

/* Records a better way to a neighbour, and queues it. */
FWI_INLINE void range_step(fw_range *range, fwi_wave_node from, int32_t to, int32_t slot,
                           uint32_t tag, int32_t cost) {
    range->left[slot] = range->full - (int32_t)from.value - cost;
    range->came[slot] = from.tag * 2;
    fwi_wave_push(&range->wave, from.value + (uint32_t)cost, to, tag);
}

static bool range_flood(fw_range *range, const fw_range_query *query, const fwi_layer *layer) {
    const fw_grid *grid = range->grid;
    while (range->wave.count > 0 || range->late.count > 0) {
        if (!fwi_wave_reserve(&range->wave, &range->allocator, FWI_DIRECTIONS)) {
            return false;
        }
        fwi_wave_node node = range->late.count ? range_take(range) : fwi_wave_take(&range->wave);
        fw_cell cell = range_tagged(node.tag);
        if (!range_settle(range, query, node, range_slot(range->window, cell), layer->size == 1)) {
            continue;
        }
        for (unsigned steps = layer->exits[node.index]; steps; steps &= steps - 1) {
            int d = fwi_lowest_bit(steps);
            fw_cell next = fwi_grid_beside(grid, cell, d);
            int32_t to = fwi_grid_index(grid, next), slot = range_slot(range->window, next);
            int32_t cost = layer->costs[to] * grid->step_costs[d];
            if (range->full - (int32_t)node.value - cost > range->left[slot]) {
                range_step(range, node, to, slot, range_tag(next), cost);
            }
        }
        if (grid->flags[node.index] & FWI_PORTAL_FROM) {
            range_take_portals(range, layer, node);
        }
    }
    return true;
}

/* The start of the same flood, for a board game's grid: a unit of one cell, steps of one length,
 * and neither wrapping nor portals. The first way found to a cell is then its cheapest, so the new
 * neighbours can be picked out without a branch. It stops early if the wave has to grow. */
FWI_INLINE void range_flood_board(fw_range *shared, fw_range_query query, const fwi_layer *layer,
                                  int directions) {
    fw_range range = *shared; /* a copy can live in registers */
    const uint8_t *costs = layer->costs, *exits = layer->exits;
    int32_t stride = range.grid->stride, columns = range.window.columns;
    while (range.wave.count > 0 && fwi_wave_has_room(&range.wave, FWI_DIRECTIONS)) {
        fwi_wave_node node = fwi_wave_take(&range.wave);
        int32_t slot = range_slot(range.window, range_tagged(node.tag));
        if (!range_settle(&range, &query, node, slot, true)) {
            continue;
        }
        unsigned fresh = 0;
        for (int d = 0; d < directions; d++) {
            int32_t beside = slot + fwi_step_y[d] * columns + fwi_step_x[d];
            fresh |= (unsigned)(range.left[beside] == RANGE_UNREACHED) << d;
        }
        for (unsigned steps = exits[node.index] & fresh; steps; steps &= steps - 1) {
            int d = fwi_lowest_bit(steps);
            fw_cell step = {fwi_step_x[d], fwi_step_y[d]};
            int32_t to = node.index + step.y * stride + step.x;
            int32_t cost = costs[to] * FWI_STRAIGHT;
            if ((int32_t)node.value + cost < range.full) {
                range_step(&range, node, to, slot + step.y * columns + step.x,
                           node.tag + range_tag(step), cost);
            }
        }
    }
    shared->wave = range.wave;
    shared->count = range.count;
}

/* On a large map each row is a cache miss. Asked for together, they overlap. */
FWI_INLINE void range_prefetch(const fw_range *range, const fwi_layer *layer,
                               const uint8_t *marks) {
    const fw_grid *grid = range->grid;
    range_window window = range->window;
    int32_t last = window.columns - 3;
    for (int32_t row = 1; row + 1 < window.rows && window.columns <= RANGE_USUAL_STEPS; row++) {
        fw_cell first = {window.corner.x + 1, window.corner.y + row};
        for (int end = 0; end < 2; end++, first.x += last) {
            FWI_PREFETCH(&layer->costs[fwi_grid_index(grid, first)]);
            FWI_PREFETCH(&layer->exits[fwi_grid_index(grid, first)]);
            FWI_PREFETCH(marks ? &marks[first.y * grid->width + first.x] : layer->costs);
        }
    }
}

fw_status fw_range_find(fw_range *range, const fw_range_query *query) {
    if (!range) {
        return FW_BAD_ARGUMENT;
    }
    range_empty(range);
    const fw_grid *grid = range->grid;
    const fwi_layer *layer = query ? fwi_grid_layer(grid, query->movement) : NULL;
    if (!layer || !(query->allowance >= 0 && query->allowance <= FW_MAX_ALLOWANCE)) {
        return FW_BAD_ARGUMENT;
    }
    if (!fwi_grid_contains(grid, query->start)) {
        return FW_OUT_OF_BOUNDS;
    }
    int32_t start = fwi_grid_index(grid, query->start);
    if (layer->costs[start] == FW_BLOCKED) {
        return FW_UNREACHABLE;
    }
    int32_t steps = (int32_t)(query->allowance + 0.5f) / layer->min_cost;
    if (!range_reserve(range, steps)) {
        return FW_OUT_OF_MEMORY;
    }
    range_window window = range->window = range_window_around(grid, query->start, steps);
    range_prefetch(range, layer, query->marks);
    memset(range->left, 0, (size_t)window.columns * (size_t)window.rows * sizeof *range->left);
    range->full = (int32_t)((double)query->allowance * FWI_STRAIGHT + 0.5) + 1;
    fwi_wave_node origin = {.tag = range_tag(query->start)};
    range_step(range, origin, start, range_slot(window, query->start), origin.tag, 0);
    bool board = layer->size == 1 && !grid->wraps && grid->portal_count == 0;
    if (board && grid->moves == FW_MOVES_4) {
        range_flood_board(range, *query, layer, 4);
    } else if (board && fwi_grid_is_hex(grid)) {
        range_flood_board(range, *query, layer, FWI_DIRECTIONS);
    }
    if (range_flood(range, query, layer)) {
        return FW_OK;
    }
    range_empty(range);
    return FW_OUT_OF_MEMORY;
}

const fw_cell *fw_range_cells(const fw_range *range, int32_t *count) {
    if (count) {
        *count = range ? range->count : 0;
    }
    return range ? range->cells : NULL;
}

const float *fw_range_costs(const fw_range *range, int32_t *count) {
    return fw_range_cells(range, count) ? range->costs : NULL;
}

/* The slot of a cell that was reached, or -1. */
static int32_t range_reached(const fw_range *range, fw_cell cell) {
    if (!range || !fwi_grid_contains(range->grid, cell)) {
        return -1;
    }
    range_window window = range->window;
    if ((uint32_t)(cell.x - window.corner.x) >= (uint32_t)window.columns ||
        (uint32_t)(cell.y - window.corner.y) >= (uint32_t)window.rows) {
        return -1;
    }
    int32_t slot = range_slot(window, cell);
    return range->left[slot] == RANGE_UNREACHED || range->left[slot] == RANGE_BARRED ? -1 : slot;
}

bool fw_range_contains(const fw_range *range, fw_cell cell) {
    int32_t slot = range_reached(range, cell);
    return slot >= 0 && range->came[slot] % 2;
}

float fw_range_cost(const fw_range *range, fw_cell cell) {
    int32_t slot = range_reached(range, cell);
    return slot >= 0 ? range_cost_of(range->full - range->left[slot]) : INFINITY;
}

/* The start comes before itself. */
static fw_cell range_before(const fw_range *range, fw_cell cell) {
    return range_tagged(range->came[range_slot(range->window, cell)] / 2);
}

fw_status fw_range_route(const fw_range *range, fw_cell cell, fw_path *path) {
    if (!range || !path || path->capacity < 0 || (path->capacity > 0 && !path->cells)) {
        return FW_BAD_ARGUMENT;
    }
    int32_t slot = range_reached(range, cell);
    *path = (fw_path){path->cells, path->capacity,
                      .shortfall = slot >= 0 ? FW_SHORTFALL_NONE : FW_SHORTFALL_NO_ROUTE};
    if (slot < 0) {
        return fwi_grid_contains(range->grid, cell) ? FW_UNREACHABLE : FW_OUT_OF_BOUNDS;
    }
    path->cost = (double)(range->full - range->left[slot]) / FWI_STRAIGHT;
    path->count = 1;
    for (fw_cell at = cell; !fwi_same_cell(at, range->cells[0]); at = range_before(range, at)) {
        path->count++;
    }
    for (int32_t i = path->count - 1; i >= 0; i--, cell = range_before(range, cell)) {
        if (i < path->capacity) {
            path->cells[i] = cell;
        }
    }
    return path->count > path->capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}

void fw_range_draw(const fw_range *range, fw_color color, fw_draw_list *list) {
    range_window window = range ? range->window : (range_window){0};
    for (int32_t slot = 0; slot < window.columns * window.rows; slot++) {
        fw_cell cell = {window.corner.x + slot % window.columns,
                        window.corner.y + slot / window.columns};
        if (range_reached(range, cell) >= 0) {
            float opacity = fw_range_contains(range, cell) ? 1 : 0.4f;
            fw_grid_draw_cell(range->grid, cell, 0.92f, fw_color_fade(color, opacity), list);
        }
    }
}
