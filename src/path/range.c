/* Dijkstra's algorithm outward from the unit. Only the cells that it reached are ever reset. */
#include "foewit/range.h"

#include "core/numbers.h"
#include "grid/grid.h"
#include "path/wave.h"

/* Room made at the start, so that ordinary ranges never allocate. */
enum { RANGE_USUAL_STEPS = 32, RANGE_NODES_PER_LINE = 8 };

/* All zeros is a cell not reached, so a large map's pages stay untouched. */
typedef struct range_record {
    uint32_t left; /* 1 more than the allowance that remains on arriving */
    uint32_t came; /* the index of the cell before, doubled, plus 1 if the unit may stop */
} range_record;

struct fw_range {
    const fw_grid *grid;
    range_record *records; /* by cell */
    fwi_wave wave;
    fwi_pairs late; /* a heap of arrivals by portal */
    int32_t *reached;
    fw_cell *cells;
    float *costs;
    size_t reached_capacity, cell_capacity, cost_capacity;
    int32_t reached_count, count;
    uint32_t full; /* `left` at the start */
    fw_allocator allocator;
};

/* Makes room for every cell within so many steps. */
static bool range_reserve(fw_range *range, int32_t steps) {
    const fw_grid *grid = range->grid;
    const fw_allocator *allocator = &range->allocator;
    int32_t side = grid->portal_count ? INT32_MAX : 2 * steps + 3;
    int32_t columns = fwi_min(side, grid->width), rows = fwi_min(side, grid->height);
    size_t most = (size_t)columns * (size_t)rows;
    return fwi_reserve(allocator, &range->reached, &range->reached_capacity, most + 1,
                       sizeof *range->reached) &&
           fwi_reserve(allocator, &range->cells, &range->cell_capacity, most,
                       sizeof *range->cells) &&
           fwi_reserve(allocator, &range->costs, &range->cost_capacity, most,
                       sizeof *range->costs) &&
           fwi_pairs_reserve(&range->late, allocator, (size_t)grid->portal_count) &&
           fwi_wave_reserve(&range->wave, allocator, RANGE_NODES_PER_LINE * (columns + rows));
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
    made->records =
        fwi_allocate(&made->allocator, (size_t)made->grid->cell_count, sizeof *made->records);
    if (!made->records || !fwi_wave_create(&made->wave, &made->allocator) ||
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
    fwi_release(&range->allocator, range->records);
    fwi_release(&range->allocator, range->reached);
    fwi_release(&range->allocator, range->cells);
    fwi_release(&range->allocator, range->costs);
    fwi_release(&range->allocator, range);
}

static void range_empty(fw_range *range) {
    for (int32_t i = 0, count = range->reached_count; i < count; i++) {
        range->records[range->reached[i]] = (range_record){0};
    }
    range->reached_count = range->count = 0;
    range->late.count = 0;
    fwi_wave_clear(&range->wave);
}

/* A node's tag is its cell, which saves a division for each. */
FWI_INLINE uint32_t range_tag(fw_cell cell) {
    return (uint32_t)cell.y << 16 | (uint32_t)cell.x;
}

FWI_INLINE float range_cost_of(uint32_t spent) {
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

/* Records a way to `to` if it is the best so far. `left` may be negative. */
FWI_INLINE bool range_improve(fw_range *range, int32_t from, int32_t to, int64_t left) {
    range_record *record = &range->records[to];
    if (left <= record->left) {
        return false;
    }
    range->reached[range->reached_count] = to;
    range->reached_count += record->left == 0;
    *record = (range_record){(uint32_t)left, (uint32_t)from * 2};
    return true;
}

/* Each portal is taken at most once, and the heap has room for them all. */
static void range_take_portals(fw_range *range, const fwi_layer *layer, fwi_wave_node node) {
    int32_t count;
    const fwi_portal *portals = fwi_grid_portals_from(range->grid, node.index, &count);
    for (int32_t i = 0; i < count; i++) {
        int32_t to = portals[i].to;
        int64_t spent = node.value + (int64_t)portals[i].cost * FWI_STRAIGHT;
        if (layer->costs[to] != FW_BLOCKED &&
            range_improve(range, node.index, to, range->full - spent)) {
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

/* `simple` promises a unit of one cell, and neither wrapping nor portals. */
FWI_INLINE void range_expand(fw_range *range, const fw_range_query *query, const fwi_layer *layer,
                             fwi_wave_node node, bool simple) {
    const fw_grid *grid = range->grid;
    fw_cell cell = {(int32_t)(node.tag & 0xffff), (int32_t)(node.tag >> 16)};
    unsigned marks = 0;
    if (query->marks && node.value > 0) {
        marks = simple ? query->marks[cell.y * grid->width + cell.x]
                       : range_marks_under(grid, query, cell);
    }
    if (marks & query->block_mask) {
        range->records[node.index].left = UINT32_MAX;
        return;
    }
    bool may_stop = !(marks & query->no_stop_mask);
    range->records[node.index].came |= may_stop;
    range->cells[range->count] = cell;
    range->costs[range->count] = range_cost_of(node.value);
    range->count += may_stop;
    int64_t left = range->full - node.value;
    if ((marks & query->halt_mask) || left <= FWI_STRAIGHT) {
        return;
    }
    for (unsigned steps = layer->exits[node.index]; steps; steps &= steps - 1) {
        int d = fwi_lowest_bit(steps);
        int32_t to = simple ? node.index + grid->offsets[d] : fwi_grid_step(grid, node.index, d);
        int32_t step = layer->costs[to] * grid->step_costs[d];
        if (range_improve(range, node.index, to, left - step)) {
            fw_cell next = simple ? (fw_cell){cell.x + fwi_step_x[d], cell.y + fwi_step_y[d]}
                                  : fwi_grid_beside(grid, cell, d);
            fwi_wave_push(&range->wave, node.value + (uint32_t)step, to, range_tag(next));
        }
    }
    if (!simple && grid->flags[node.index] & FWI_PORTAL_FROM) {
        range_take_portals(range, layer, node);
    }
}

FWI_INLINE bool range_flood(fw_range *range, const fw_range_query *query, const fwi_layer *layer,
                            bool simple) {
    while (range->wave.count > 0 || (!simple && range->late.count > 0)) {
        fwi_wave_node node =
            !simple && range->late.count > 0 ? range_take(range) : fwi_wave_take(&range->wave);
        if (range->records[node.index].left != range->full - node.value) {
            continue;
        }
        if (!fwi_wave_reserve(&range->wave, &range->allocator, FWI_DIRECTIONS)) {
            return false;
        }
        range_expand(range, query, layer, node, simple);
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
    if (!range_reserve(range, (int32_t)query->allowance / layer->min_cost)) {
        return FW_OUT_OF_MEMORY;
    }
    range->full = (uint32_t)((double)query->allowance * FWI_STRAIGHT + 0.5) + 1;
    range_improve(range, start, start, range->full);
    fwi_wave_push(&range->wave, 0, start, range_tag(query->start));
    bool simple = layer->size == 1 && !grid->wraps && grid->portal_count == 0;
    if (simple ? range_flood(range, query, layer, true) : range_flood(range, query, layer, false)) {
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

/* NULL for a cell that was not reached, or that a mark blocks. */
static const range_record *range_record_at(const fw_range *range, fw_cell cell) {
    if (!range || !fwi_grid_contains(range->grid, cell)) {
        return NULL;
    }
    const range_record *record = &range->records[fwi_grid_index(range->grid, cell)];
    return record->left > 0 && record->left <= range->full ? record : NULL;
}

bool fw_range_contains(const fw_range *range, fw_cell cell) {
    const range_record *record = range_record_at(range, cell);
    return record && record->came % 2;
}

float fw_range_cost(const fw_range *range, fw_cell cell) {
    const range_record *record = range_record_at(range, cell);
    return record ? range_cost_of(range->full - record->left) : INFINITY;
}

fw_status fw_range_route(const fw_range *range, fw_cell cell, fw_path *path) {
    if (!range || !path || path->capacity < 0 || (path->capacity > 0 && !path->cells)) {
        return FW_BAD_ARGUMENT;
    }
    const range_record *end = range_record_at(range, cell);
    *path = (fw_path){path->cells, path->capacity,
                      .shortfall = end ? FW_SHORTFALL_NONE : FW_SHORTFALL_NO_ROUTE};
    if (!end) {
        return fwi_grid_contains(range->grid, cell) ? FW_UNREACHABLE : FW_OUT_OF_BOUNDS;
    }
    path->cost = (double)(range->full - end->left) / FWI_STRAIGHT;
    path->count = 1;
    for (const range_record *at = end; at->left != range->full; path->count++) {
        at = &range->records[at->came / 2];
    }
    int32_t index = fwi_grid_index(range->grid, cell);
    for (int32_t i = path->count - 1; i >= 0; i--) {
        if (i < path->capacity) {
            path->cells[i] = fwi_grid_cell(range->grid, index);
        }
        index = (int32_t)(range->records[index].came / 2);
    }
    return path->count > path->capacity ? FW_BUFFER_TOO_SMALL : FW_OK;
}

void fw_range_draw(const fw_range *range, fw_color color, fw_draw_list *list) {
    for (int32_t i = 0; range && i < range->reached_count; i++) {
        fw_cell cell = fwi_grid_cell(range->grid, range->reached[i]);
        if (range_record_at(range, cell)) {
            float opacity = fw_range_contains(range, cell) ? 1 : 0.4f;
            fw_grid_draw_cell(range->grid, cell, 0.92f, fw_color_fade(color, opacity), list);
        }
    }
}
