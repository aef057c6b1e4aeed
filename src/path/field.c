/* A field's life: its memory, its queries and its snapshots. */
#include "path/field.h"

#include "core/numbers.h"

static const float field_most_daring = 100;

fw_status fw_field_create(const fw_field_desc *desc, fw_field **field) {
    if (field) {
        *field = NULL;
    }
    if (!desc || !desc->grid || !field) {
        return FW_BAD_ARGUMENT;
    }
    const fw_grid *grid = desc->grid;
    const fw_allocator *allocator = &desc->allocator;
    fw_field *made = fwi_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->grid = grid;
    made->allocator = *allocator;
    made->values = fwi_allocate_raw(allocator, (size_t)grid->cell_count, sizeof *made->values);
    if (!made->values || !fwi_wave_create(&made->wave, allocator) ||
        !fwi_wave_grow(&made->wave, allocator,
                       FWI_FIELD_NODES_PER_LINE * (grid->width + grid->height) +
                           FWI_FIELD_BATCH * FWI_DIRECTIONS) ||
        !fwi_rays_create(&made->rays, grid, allocator) ||
        !fwi_pairs_reserve(&made->sources, allocator, 1) ||
        !fwi_pairs_reserve(&made->scouts, allocator, 2 * (size_t)grid->height)) {
        fw_field_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    made->state.high = grid->cell_count - 1;
    fwi_field_empty(made);
    *field = made;
    return FW_OK;
}

void fw_field_destroy(fw_field *field) {
    if (!field) {
        return;
    }
    const fw_allocator *allocator = &field->allocator;
    fwi_wave_release(&field->wave, allocator);
    fwi_rays_release(&field->rays, allocator);
    fwi_release(allocator, field->values);
    fwi_release(allocator, field->repulsion);
    fwi_release(allocator, field->sources.items);
    fwi_release(allocator, field->havens.items);
    fwi_release(allocator, field->late.items);
    fwi_release(allocator, field->scouts.items);
    fwi_release(allocator, field->arrivals.items);
    fwi_release(allocator, field);
}

typedef struct field_box {
    fw_cell low, high;
} field_box;

/* Holds every cell that could be within the query's limit. No step costs less than 1. */
static field_box field_box_in_reach(const fw_grid *grid, const fw_field_query *query) {
    field_box map = {{0, 0}, {grid->width - 1, grid->height - 1}};
    if (query->limit == 0 || query->flee || grid->wraps || grid->portal_count > 0) {
        return map;
    }
    int32_t steps = (int32_t)fwi_minf(query->limit + 1, FW_MAX_GRID_SIDE);
    field_box box = {map.high, map.low};
    for (int32_t i = 0; i < query->source_count; i++) {
        fw_cell source = query->sources[i];
        box.low.x = fwi_clamp(source.x - steps, 0, box.low.x);
        box.low.y = fwi_clamp(source.y - steps, 0, box.low.y);
        box.high.x = fwi_clamp(source.x + steps, box.high.x, map.high.x);
        box.high.y = fwi_clamp(source.y + steps, box.high.y, map.high.y);
    }
    return box;
}

static bool field_repulsion_has_nan(const fw_grid *grid, const fw_field_query *query) {
    field_box box = field_box_in_reach(grid, query);
    int found = 0;
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            found |= isnan(query->repulsion[y * grid->width + x]);
        }
    }
    return found;
}

static fw_status field_check_flight(const fw_field *field, const fw_field_query *query) {
    const fw_field *threat = query->flee;
    if (threat == field || threat->grid != field->grid || threat->state.status != FW_OK ||
        !(query->daring == 0 || (query->daring >= 1 && query->daring <= field_most_daring))) {
        return FW_BAD_ARGUMENT;
    }
    return query->source_count > 0 || query->partial ? FW_UNSUPPORTED : FW_OK;
}

static fw_status field_check_query(const fw_field *field, const fw_field_query *query) {
    if (!field || !query || !fwi_grid_layer(field->grid, query->movement) ||
        query->source_count < 0 || (query->source_count > 0 && !query->sources) ||
        !isfinite(query->limit) || query->limit < 0) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < query->source_count; i++) {
        float cost = query->source_costs ? query->source_costs[i] : 0;
        if (!fwi_grid_contains(field->grid, query->sources[i])) {
            return FW_OUT_OF_BOUNDS;
        }
        if (!(cost >= 0 && cost <= FW_FIELD_MAX_DISTANCE)) {
            return FW_BAD_COST;
        }
    }
    if (query->repulsion && field_repulsion_has_nan(field->grid, query)) {
        return FW_BAD_COST;
    }
    if (query->partial && query->limit > 0) {
        return FW_UNSUPPORTED;
    }
    return query->flee ? field_check_flight(field, query) : FW_OK;
}

bool fwi_field_add_source(fw_field *field, int32_t index, float cost) {
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return fwi_pairs_append(&field->sources, &field->allocator, fwi_pair(bits, index));
}

static bool field_reserve_repulsion(fw_field *field) {
    if (!field->repulsion) {
        field->repulsion = fwi_allocate(&field->allocator, (size_t)field->grid->cell_count, 1);
    }
    return field->repulsion != NULL;
}

/* Repulsion that is nothing everywhere is dropped, so that the rays can do the work. */
static bool field_copy_repulsion(fw_field *field, const fw_field_query *query) {
    const fw_grid *grid = field->grid;
    if (!field_reserve_repulsion(field)) {
        return false;
    }
    field_box box = field_box_in_reach(grid, query);
    uint8_t any = 0;
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        const float *given = &query->repulsion[y * grid->width];
        uint8_t *row = &field->repulsion[fwi_grid_index(grid, (fw_cell){0, y})];
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            row[x] = (uint8_t)(fwi_clampf(given[x], 0, FW_MAX_COST) + 0.5f);
            any |= row[x];
        }
    }
    field->state.repelled = any != 0;
    return true;
}

/* A source is entered for its own cost however dear, since a way need only come up to it. */
static bool field_repel_from_dear_cells(fw_field *field, const fw_field_query *query,
                                        int32_t dearest) {
    const fw_grid *grid = field->grid;
    if (!field_reserve_repulsion(field)) {
        return false;
    }
    const uint8_t *costs = fwi_field_layer(field)->costs;
    uint8_t *repulsion = field->repulsion;
    field_box box = field_box_in_reach(grid, query);
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        int32_t row = fwi_grid_index(grid, (fw_cell){0, y});
        for (int32_t i = row + box.low.x; i <= row + box.high.x; i++) {
            repulsion[i] = costs[i] > dearest ? FW_MAX_COST : 0;
        }
    }
    for (int32_t i = 0; i < query->source_count; i++) {
        repulsion[fwi_grid_index(grid, query->sources[i])] = 0;
    }
    field->state.repelled = true;
    return true;
}

/* The grid keeps portals by their near ends, and a backward flood wants them by their far ends. */
static bool field_sort_arrivals(fw_field *field) {
    bool ok = true;
    for (int32_t i = 0; ok && i < field->grid->portal_count; i++) {
        const fwi_portal *portal = &field->grid->portals[i];
        ok = fwi_pairs_push(&field->late, &field->allocator,
                            fwi_pair((uint32_t)portal->to, portal->from));
    }
    while (ok && field->late.count > 0) {
        ok = fwi_pairs_append(&field->arrivals, &field->allocator, fwi_pairs_pop(&field->late));
    }
    return ok;
}

fw_status fwi_field_begin(fw_field *field, const fw_field_query *query, int32_t dearest) {
    fw_status status = field_check_query(field, query);
    if (status != FW_OK) {
        return status;
    }
    const fw_grid *grid = field->grid;
    fwi_field_state *state = &field->state;
    fwi_field_empty(field);
    state->grid_hash = grid->hash;
    state->movement = query->movement;
    state->limit = query->limit;
    state->aim = query->partial && query->source_count ? fwi_grid_index(grid, *query->sources) : 0;
    state->repelled = false;
    field->sources.count = field->havens.count = field->arrivals.count = 0;
    bool ok = field_sort_arrivals(field) &&
              (!query->repulsion || field_copy_repulsion(field, query)) &&
              (dearest == FW_MAX_COST || field_repel_from_dear_cells(field, query, dearest)) &&
              (!query->flee || fwi_field_add_refuges(field, query->flee, query->daring));
    for (int32_t i = 0; ok && i < query->source_count; i++) {
        ok = fwi_field_add_source(field, fwi_grid_index(grid, query->sources[i]),
                                  query->source_costs ? query->source_costs[i] : 0);
    }
    return ok ? fwi_field_start(field, false) : FW_OUT_OF_MEMORY;
}

fw_status fw_field_begin(fw_field *field, const fw_field_query *query) {
    return fwi_field_begin(field, query, FW_MAX_COST);
}

fw_status fw_field_step(fw_field *field, int32_t budget) {
    return field && budget >= 0 ? fwi_field_flood(field, &(int64_t){budget}) : FW_BAD_ARGUMENT;
}

fw_status fw_field_build(fw_field *field, const fw_field_query *query) {
    fw_status status = fw_field_begin(field, query);
    return status == FW_OK ? fwi_field_flood(field, &(int64_t){INT64_MAX}) : status;
}

bool fw_field_is_stale(const fw_field *field) {
    return !field || field->state.status == FW_STALE || field->state.grid_hash != field->grid->hash;
}

/* ---- Snapshots ---- */

static void field_write_pairs(const fwi_pairs *pairs, size_t count, fw_stream *stream) {
    fw_stream_write_u32(stream, (uint32_t)count);
    if (count > 0) {
        fw_stream_write(stream, pairs->items, count * sizeof *pairs->items);
    }
}

fw_status fw_field_snapshot(const fw_field *field, fw_stream *stream) {
    if (!field || !stream) {
        return FW_BAD_ARGUMENT;
    }
    const fwi_field_state *state = &field->state;
    const fwi_wave *wave = &field->wave;
    bool pending = state->status == FW_PENDING;
    fw_stream_write_u32(stream, (uint32_t)field->grid->cell_count);
    fw_stream_write(stream, state, sizeof *state);
    if (state->low <= state->high) {
        size_t count = (size_t)(state->high - state->low) + 1;
        fw_stream_write(stream, &field->values[state->low], count * sizeof *field->values);
    }
    if (state->repelled) {
        fw_stream_write(stream, field->repulsion, (size_t)field->grid->cell_count);
    }
    const fwi_pairs *lists[] = {&field->sources, &field->havens, &field->late, &field->scouts,
                                &field->arrivals};
    for (size_t i = 0; i < FWI_COUNT(lists); i++) {
        field_write_pairs(lists[i], pending ? lists[i]->count : 0, stream);
    }
    for (size_t i = 0; i < FWI_COUNT(field->rays.levels); i++) {
        const fwi_pairs *level = &field->rays.levels[i];
        field_write_pairs(level, state->level_step > 0 ? level->count : 0, stream);
    }
    fw_stream_write_u32(stream, wave->bucket);
    fw_stream_write_u32(stream, wave->shift);
    fw_stream_write_u32(stream, pending ? (uint32_t)wave->count : 0);
    for (int32_t bucket = 0; pending && bucket < FWI_WAVE_BUCKETS; bucket++) {
        for (int32_t slot = wave->heads[bucket]; slot; slot = wave->nodes[slot].next) {
            fw_stream_write(stream, &wave->nodes[slot], offsetof(fwi_wave_node, next));
        }
    }
    return fw_stream_status(stream);
}

static bool field_holds(const fw_field *field, int32_t index) {
    return index >= 0 && fwi_grid_contains(field->grid, fwi_grid_cell(field->grid, index));
}

/* Each pair holds a cell's index times `ways`. */
static fw_status field_read_pairs(fw_field *field, fwi_pairs *pairs, uint32_t ways,
                                  fw_stream *stream) {
    size_t count = fw_stream_read_u32(stream);
    pairs->count = 0;
    if (count > fw_stream_remaining(stream) / sizeof *pairs->items) {
        return FW_BAD_DATA;
    }
    if (!fwi_pairs_reserve(pairs, &field->allocator, count)) {
        return FW_OUT_OF_MEMORY;
    }
    for (; pairs->count < count; pairs->count++) {
        fw_stream_read(stream, &pairs->items[pairs->count], sizeof *pairs->items);
        if (!field_holds(field, (int32_t)((uint32_t)pairs->items[pairs->count] / ways))) {
            return FW_BAD_DATA;
        }
    }
    return FW_OK;
}

/* Pushing turns each bucket's order round, and the order decides where a slice ends. */
static void field_reverse_buckets(fwi_wave *wave) {
    for (int32_t bucket = 0; wave->count > 0 && bucket < FWI_WAVE_BUCKETS; bucket++) {
        int32_t reversed = 0;
        for (int32_t slot = wave->heads[bucket], next; slot; slot = next) {
            next = wave->nodes[slot].next;
            wave->nodes[slot].next = reversed;
            reversed = slot;
        }
        wave->heads[bucket] = reversed;
    }
}

static fw_status field_read_wave(fw_field *field, fw_stream *stream) {
    fwi_wave *wave = &field->wave;
    wave->bucket = fw_stream_read_u32(stream);
    wave->shift = fw_stream_read_u32(stream) % (FWI_WAVE_SHIFT + 1);
    for (uint32_t left = fw_stream_read_u32(stream); left > 0; left--) {
        fwi_wave_node node = {0};
        fw_stream_read(stream, &node, offsetof(fwi_wave_node, next));
        if (!field_holds(field, node.index)) {
            return FW_BAD_DATA;
        }
        if (!fwi_wave_reserve(wave, &field->allocator, 1)) {
            return FW_OUT_OF_MEMORY;
        }
        fwi_wave_push(wave, node.value, node.index, node.tag);
    }
    field_reverse_buckets(wave);
    return fw_stream_status(stream);
}

static fw_status field_read(fw_field *field, fw_stream *stream) {
    int32_t cells = field->grid->cell_count;
    fwi_field_state state;
    if (fw_stream_read_u32(stream) != (uint32_t)cells ||
        fw_stream_read(stream, &state, sizeof state) != FW_OK ||
        !fwi_grid_layer(field->grid, state.movement) || state.low < 0 || state.high >= cells) {
        return FW_BAD_DATA;
    }
    if (state.repelled && !field_reserve_repulsion(field)) {
        return FW_OUT_OF_MEMORY;
    }
    field->state = state;
    if (state.low <= state.high) {
        size_t count = (size_t)(state.high - state.low) + 1;
        fw_stream_read(stream, &field->values[state.low], count * sizeof *field->values);
    }
    if (state.repelled) {
        fw_stream_read(stream, field->repulsion, (size_t)cells);
    }
    fwi_pairs *lists[] = {&field->sources, &field->havens, &field->late, &field->scouts,
                          &field->arrivals};
    fw_status status = FW_OK;
    for (size_t i = 0; status == FW_OK && i < FWI_COUNT(lists); i++) {
        status = field_read_pairs(field, lists[i], 1, stream);
    }
    for (size_t i = 0; status == FW_OK && i < FWI_COUNT(field->rays.levels); i++) {
        status = field_read_pairs(field, &field->rays.levels[i], FWI_RAY_WAYS, stream);
    }
    return status == FW_OK ? field_read_wave(field, stream) : status;
}

fw_status fw_field_restore(fw_field *field, fw_stream *stream) {
    if (!field || !stream) {
        return FW_BAD_ARGUMENT;
    }
    fwi_field_empty(field);
    fw_status status = field_read(field, stream);
    if (status != FW_OK) {
        fwi_field_empty(field);
    }
    return status;
}
