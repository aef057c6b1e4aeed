/* Dijkstra's algorithm, backward from the sources. It can stop after any cell. */
#include "path/field.h"

#include "core/numbers.h"

bool fwi_field_enqueue(fw_field *field, int32_t index, uint32_t value) {
    fwi_wave *wave = &field->wave;
    if (!fwi_wave_spans(wave, value)) {
        return fwi_pairs_push(&field->late, &field->allocator, fwi_pair(value, index));
    }
    if (!fwi_wave_reserve(wave, &field->allocator, 1)) {
        return false;
    }
    fwi_wave_push(wave, value, index, 0);
    return true;
}

bool fwi_field_offer(fw_field *field, int32_t index, uint64_t value) {
    uint32_t capped = value < FWI_UNREACHED ? (uint32_t)value : FWI_UNREACHED - 1;
    if (capped >= field->values[index] || fwi_field_layer(field)->costs[index] == FW_BLOCKED) {
        return true;
    }
    field->values[index] = capped;
    field->state.low = fwi_min(field->state.low, index);
    field->state.high = fwi_max(field->state.high, index);
    return fwi_field_enqueue(field, index, capped);
}

static bool field_expand_portals(fw_field *field, fwi_wave_node node) {
    const fwi_pairs *arrivals = &field->arrivals;
    size_t first = 0;
    for (size_t end = arrivals->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        bool before = arrivals->items[middle] < fwi_pair((uint32_t)node.index, 0);
        first = before ? middle + 1 : first;
        end = before ? end : middle;
    }
    bool ok = true;
    for (; first < arrivals->count && fwi_pair_key(arrivals->items[first]) == (uint32_t)node.index;
         first++) {
        int32_t from = fwi_pair_index(arrivals->items[first]), count;
        const fwi_portal *portals = fwi_grid_portals_from(field->grid, from, &count);
        for (int32_t i = 0; i < count; i++) {
            if (portals[i].to == node.index) {
                uint64_t value = node.value + fwi_field_portal_cost(field, &portals[i]);
                ok = ok && fwi_field_offer(field, from, value);
            }
        }
    }
    return ok;
}

/* No step lands in the bucket that it left, so the cells of one bucket can be taken, compared with
 * their neighbours and replaced in batches, by separate loops that have few branches
 * to mispredict. */
typedef struct field_batch {
    uint64_t cells[FWI_FIELD_BATCH];                    /* pairs of a value and an index */
    uint32_t offers[FWI_FIELD_BATCH][2];                /* by a straight step and by a diagonal */
    uint64_t lowered[FWI_FIELD_BATCH * FWI_DIRECTIONS]; /* pairs, for their neighbours */
} field_batch;

/* The steps of this many cells fit in one word. */
enum { FIELD_CELLS_PER_WORD = 64 / FWI_DIRECTIONS };

/* Takes up to `most` nodes of the present bucket, and counts those that are still the best. */
FWI_INLINE int32_t field_take(fwi_wave *wave, const uint32_t *values, int32_t most,
                              uint64_t *cells) {
    int32_t count = 0;
    do {
        fwi_wave_node node = fwi_wave_pop(wave);
        cells[count] = fwi_pair(node.value, node.index);
        count += values[node.index] == node.value;
    } while (--most > 0 && !fwi_wave_bucket_is_empty(wave));
    return count;
}

static bool field_is_on_seam(const fw_grid *grid, int32_t index) {
    fw_cell cell = fwi_grid_cell(grid, index);
    return cell.x == 0 || cell.y == 0 || cell.x == grid->width - 1 || cell.y == grid->height - 1;
}

/* The neighbours that can step into a cell, as bits. */
static unsigned field_entries(const fw_grid *grid, const uint8_t *exits, int32_t index) {
    unsigned entries = 0;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        entries |= (exits[fwi_grid_step(grid, index, d)] >> fwi_opposite(d) & 1u) << d;
    }
    return entries;
}

/* The neighbours whose values a cell would lower, as bits. */
FWI_INLINE unsigned field_lowers(const uint32_t *here, ptrdiff_t stride, const uint32_t offers[2],
                                 bool four) {
    unsigned bits = 0;
    for (int d = (four ? FWI_SOUTH_EAST : FWI_DIRECTIONS) - 1; d >= 0; d--) {
        bits += bits + (offers[d / FWI_SOUTH_EAST] < here[fwi_step_y[d] * stride + fwi_step_x[d]]);
    }
    return bits;
}

/* Prices the way through some cells, and gives a byte for each: the neighbours that may take it. */
FWI_INLINE uint64_t field_survey(const fw_field *field, field_batch *batch, int32_t first,
                                 int32_t end, bool four, bool plain) {
    const fw_grid *grid = field->grid;
    const uint8_t *exits = fwi_field_layer(field)->exits;
    uint32_t straight = field->state.straight;
    uint32_t diagonal = fwi_field_step_cost(field, FWI_SOUTH_EAST);
    uint64_t word = 0;
    for (int32_t i = end - 1; i >= first; i--) {
        int32_t index = fwi_pair_index(batch->cells[i]);
        uint32_t value = fwi_pair_key(batch->cells[i]), toll = fwi_field_toll(field, index);
        uint32_t offers[2] = {value + toll * straight, value + toll * diagonal};
        unsigned steps =
            plain || grid->one_way_count == 0 ? exits[index] : field_entries(grid, exits, index);
        if (plain || !grid->wraps || !field_is_on_seam(grid, index)) {
            steps &= field_lowers(&field->values[index], grid->stride, offers, four);
        }
        memcpy(batch->offers[i], offers, sizeof offers);
        word = word << FWI_DIRECTIONS | steps;
    }
    return word;
}

/* Lowers the neighbours of a batch, and counts them. A plain grid has no wrap or one-way edge. */
FWI_INLINE int32_t field_spread(const fw_field *field, field_batch *batch, int32_t count, bool four,
                                bool plain) {
    const fw_grid *grid = field->grid;
    uint32_t *values = field->values;
    uint64_t *out = batch->lowered;
    for (int32_t first = 0; first < count; first += FIELD_CELLS_PER_WORD) {
        int32_t end = fwi_min(first + FIELD_CELLS_PER_WORD, count);
        for (uint64_t word = field_survey(field, batch, first, end, four, plain); word;
             word &= word - 1) {
            unsigned bit = (unsigned)fwi_lowest_bit(word);
            unsigned i = (unsigned)first + bit / FWI_DIRECTIONS, d = bit % FWI_DIRECTIONS;
            int32_t index = fwi_pair_index(batch->cells[i]);
            int32_t from = plain ? index + grid->offsets[d] : fwi_grid_step(grid, index, (int)d);
            uint32_t value = batch->offers[i][d / FWI_SOUTH_EAST], old = values[from];
            values[from] = value < old ? value : old;
            *out = fwi_pair(value, from);
            out += value < old;
        }
    }
    return (int32_t)(out - batch->lowered);
}

/* The wave must have room. */
FWI_INLINE bool field_queue(fw_field *field, fwi_wave *wave, const uint64_t *lowered,
                            int32_t count) {
    const fwi_layer *layer = fwi_field_layer(field);
    int32_t low = field->state.low, high = field->state.high, stride = field->grid->stride;
    bool ok = true;
    for (int32_t i = 0; i < count; i++) {
        int32_t index = fwi_pair_index(lowered[i]);
        uint32_t value = fwi_pair_key(lowered[i]);
        low = fwi_min(low, index);
        high = fwi_max(high, index);
        FWI_PREFETCH(&field->values[index - stride]);
        FWI_PREFETCH(&field->values[index + stride]);
        FWI_PREFETCH(&layer->costs[index]);
        FWI_PREFETCH(&layer->exits[index]);
        if (FWI_LIKELY(fwi_wave_spans(wave, value))) {
            fwi_wave_push(wave, value, index, 0);
        } else {
            ok = ok && fwi_pairs_push(&field->late, &field->allocator, lowered[i]);
        }
    }
    field->state.low = low;
    field->state.high = high;
    return ok;
}

/* Expands a batch from the present bucket, which must not be empty. */
FWI_INLINE bool field_expand(fw_field *field, int64_t *budget) {
    const fw_grid *grid = field->grid;
    field_batch batch;
    fwi_wave wave = field->wave; /* a copy can live in registers */
    int32_t most = *budget < FWI_FIELD_BATCH ? (int32_t)*budget : FWI_FIELD_BATCH;
    int32_t count = field_take(&wave, field->values, most, batch.cells);
    int32_t lowered = grid->wraps || grid->one_way_count > 0
                          ? field_spread(field, &batch, count, false, false)
                      : grid->moves == FW_MOVES_4 ? field_spread(field, &batch, count, true, true)
                                                  : field_spread(field, &batch, count, false, true);
    bool ok = field_queue(field, &wave, batch.lowered, lowered);
    field->wave = wave;
    *budget -= count;
    for (int32_t i = 0; ok && grid->portal_count > 0 && i < count; i++) {
        int32_t index = fwi_pair_index(batch.cells[i]);
        if (grid->flags[index] & FWI_PORTAL_TO && fwi_field_layer(field)->costs[index]) {
            ok = field_expand_portals(field, (fwi_wave_node){fwi_pair_key(batch.cells[i]), index});
        }
    }
    return ok;
}

/* It stops within a turn of the ring, before any value that it has put off as late falls due. */
bool fwi_field_advance(fw_field *field, uint32_t end, int64_t *budget) {
    fwi_wave *wave = &field->wave;
    end = end - wave->bucket < FWI_WAVE_BUCKETS ? end : wave->bucket + FWI_WAVE_BUCKETS;
    bool ok = true;
    while (ok && *budget > 0 && wave->count > 0 && wave->bucket < end) {
        if (fwi_wave_bucket_is_empty(wave)) {
            wave->bucket++;
        } else {
            ok = fwi_wave_reserve(wave, &field->allocator, FWI_FIELD_BATCH * FWI_DIRECTIONS) &&
                 field_expand(field, budget);
        }
    }
    return ok;
}
