/* Dijkstra's algorithm outward from the unit. */
#include "path/range.h"

#include "core/numbers.h"

/* Room made at the start, so that ordinary ranges never allocate. */
enum { RANGE_USUAL_STEPS = 32, RANGE_NODES_PER_LINE = 8 };

enum { RANGE_PORTALS_CHECKED = 128 };

static fwi_range_window range_window_around(const fw_grid *grid, fw_cell start, int32_t steps) {
    fw_cell low = {fwi_max(start.x - steps, 0) - 1, fwi_max(start.y - steps, 0) - 1};
    fw_cell high = {fwi_min(start.x + steps + 1, grid->width),
                    fwi_min(start.y + steps + 1, grid->height)};
    return (fwi_range_window){low, high.x - low.x + 1, high.y - low.y + 1};
}

/* It may err toward yes, to stay quick where portals are many. */
static bool range_may_meet_portal(const fw_grid *grid, fw_cell start, int32_t steps) {
    int32_t index = fwi_grid_index(grid, start), count;
    int32_t rows = fwi_min(steps, grid->height) * grid->stride + fwi_min(steps, grid->width);
    const fwi_portal *portals = fwi_grid_portals_within(grid, index - rows, index + rows, &count);
    bool near = count > RANGE_PORTALS_CHECKED;
    for (int32_t i = 0; i < count && !near; i++) {
        fw_cell from = fwi_grid_cell(grid, portals[i].from);
        near = abs(from.x - start.x) <= steps && fw_grid_distance(grid, start, from) <= steps;
    }
    return near;
}

/* Whether so many steps could take a unit over a wrapped edge or into a portal. */
static bool range_may_leap(const fw_grid *grid, fw_cell start, int32_t steps) {
    return (grid->wrap_x && (start.x < steps || start.x + steps >= grid->width)) ||
           (grid->wrap_y && (start.y < steps || start.y + steps >= grid->height)) ||
           (grid->portal_count > 0 && range_may_meet_portal(grid, start, steps));
}

/* Makes room for any range of so many steps, wherever it starts. */
static bool range_reserve(fw_range *range, int32_t steps) {
    const fw_grid *grid = range->grid;
    const fw_allocator *allocator = &range->allocator;
    steps = grid->wraps || grid->portal_count > 0 ? FW_MAX_GRID_SIDE : steps;
    fwi_range_window most =
        range_window_around(grid, (fw_cell){grid->width / 2, grid->height / 2}, steps);
    size_t slots = (size_t)fwi_max(most.columns * most.rows, FWI_BOARD_SLOTS);
    if (slots > range->capacity) {
        size_t each = sizeof(fw_cell) + sizeof(float) + sizeof(int32_t) + sizeof(uint32_t);
        fw_cell *block = fwi_allocate(allocator, slots, each);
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

static void range_forget(fw_range *range, fw_cell cell) {
    range->left[fwi_range_slot(range->window, cell)] = FWI_RANGE_UNREACHED;
}

/* A large window is cleared cell by cell, so that a range costs no more than its own size. */
static void range_empty(fw_range *range) {
    size_t slots = (size_t)range->window.columns * (size_t)range->window.rows;
    if (slots <= FWI_BOARD_SLOTS || range->wave.count > 0 || range->late.count > 0) {
        memset(range->left, 0, slots * sizeof *range->left);
    } else {
        for (int32_t i = 0; i < range->count; i++) {
            range_forget(range, range->cells[i]);
        }
        for (int32_t i = 1; i <= range->passed; i++) {
            range_forget(range, range->cells[range->capacity - (size_t)i]);
        }
    }
    range->window = (fwi_range_window){0};
    range->count = range->passed = 0;
    range->late.count = 0;
    fwi_wave_clear(&range->wave);
}

/* The marks under a unit, leaving out the cells that it starts on. */
static unsigned range_marks_under(const fw_grid *grid, const fw_range_query *query, fw_cell at) {
    int32_t size = grid->layers[query->movement].size;
    if (size == 1) {
        return fwi_same_cell(at, query->start) ? 0 : query->marks[at.y * grid->width + at.x];
    }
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
        int32_t slot = fwi_range_slot(range->window, fwi_grid_cell(range->grid, to));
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
    return (fwi_wave_node){fwi_pair_key(pair), index,
                           fwi_range_tag(fwi_grid_cell(range->grid, index))};
}

/* Lists a node's cell, and returns whether the unit may go on from it. */
static bool range_arrive(fw_range *range, const fw_range_query *query, fwi_wave_node node) {
    fw_cell cell = fwi_range_tagged(node.tag);
    int32_t slot = fwi_range_slot(range->window, cell), spent = (int32_t)node.value;
    if (range->left[slot] != range->full - spent) {
        return false;
    }
    unsigned marks = query->marks ? range_marks_under(range->grid, query, cell) : 0;
    return fwi_range_settle(range, query, cell, slot, spent, marks);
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
    fwi_wave_node origin = {.tag = fwi_range_tag(query->start)};
    range_step(range, origin, fwi_grid_index(grid, query->start),
               fwi_range_slot(range->window, query->start), origin.tag, 0);
    while (range->wave.count > 0 || range->late.count > 0) {
        if (!fwi_wave_reserve(&range->wave, &range->allocator, FWI_DIRECTIONS)) {
            return false;
        }
        fwi_wave_node node = range->late.count ? range_take(range) : fwi_wave_take(&range->wave);
        fw_cell cell = fwi_range_tagged(node.tag);
        if (!range_arrive(range, query, node)) {
            continue;
        }
        for (unsigned steps = layer->exits[node.index]; steps; steps &= steps - 1) {
            int d = fwi_lowest_bit(steps);
            fw_cell next = fwi_grid_beside(grid, cell, d);
            int32_t to = fwi_grid_index(grid, next), slot = fwi_range_slot(range->window, next);
            int32_t cost = layer->costs[to] * grid->step_costs[d];
            if (range->full - (int32_t)node.value - cost > range->left[slot]) {
                range_step(range, node, to, slot, fwi_range_tag(next), cost);
            }
        }
        if (grid->flags[node.index] & FWI_PORTAL_FROM) {
            range_take_portals(range, layer, node);
        }
    }
    return true;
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
    bool may_leap = range_may_leap(grid, query->start, steps);
    range->window = range_window_around(grid, query->start, may_leap ? FW_MAX_GRID_SIDE : steps);
    range->full = (int32_t)((double)query->allowance * FWI_STRAIGHT + 0.5) + 1;
    if (!may_leap && fwi_range_is_on_board(range, layer)) {
        fwi_range_flood_board(range, query, layer);
        return FW_OK;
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
    fwi_range_window window = range->window;
    if ((uint32_t)(cell.x - window.corner.x) >= (uint32_t)window.columns ||
        (uint32_t)(cell.y - window.corner.y) >= (uint32_t)window.rows) {
        return -1;
    }
    int32_t slot = fwi_range_slot(window, cell);
    return range->left[slot] == FWI_RANGE_UNREACHED || range->left[slot] == FWI_RANGE_BARRED ? -1
                                                                                             : slot;
}

bool fw_range_contains(const fw_range *range, fw_cell cell) {
    int32_t slot = range_reached(range, cell);
    return slot >= 0 && range->came[slot] % 2;
}

float fw_range_cost(const fw_range *range, fw_cell cell) {
    int32_t slot = range_reached(range, cell);
    return slot >= 0 ? fwi_range_cost_of(range->full - range->left[slot]) : INFINITY;
}

/* The start comes before itself. */
static fw_cell range_before(const fw_range *range, fw_cell cell) {
    return fwi_range_tagged(range->came[fwi_range_slot(range->window, cell)] / 2);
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

static void range_draw_cells(const fw_range *range, const fw_cell *cells, int32_t count,
                             fw_color color, fw_draw_list *list) {
    const float scale = 0.92f;
    for (int32_t i = 0; i < count; i++) {
        if (range_reached(range, cells[i]) >= 0) {
            fw_grid_draw_cell(range->grid, cells[i], scale, color, list);
        }
    }
}

void fw_range_draw(const fw_range *range, fw_color color, fw_draw_list *list) {
    const float passing_opacity = 0.4f;
    if (range) {
        range_draw_cells(range, range->cells, range->count, color, list);
        range_draw_cells(range, range->cells + range->capacity - range->passed, range->passed,
                         fw_color_fade(color, passing_opacity), list);
    }
}
