/* Dijkstra's algorithm, backward from the sources. It can stop after any cell. */
#include "path/field.h"

#include "core/numbers.h"

/* The coarse scale is an earlier convergent of the square root of 2. */
enum { FIELD_COARSE_STRAIGHT = 408, FIELD_COARSE_DIAGONAL = 577, FIELD_COARSE_SHIFT = 8 };

/* Scanning this many cells of a row counts as expanding one. */
enum { FIELD_SCANS_PER_CELL = 8 };

static void field_touch(fw_field *field, int32_t low, int32_t high) {
    field->state.low = fwi_min(field->state.low, low);
    field->state.high = fwi_max(field->state.high, high);
}

void fwi_field_empty(fw_field *field) {
    fwi_field_state *state = &field->state;
    if (state->low <= state->high) {
        size_t count = (size_t)(state->high - state->low) + 1;
        memset(&field->values[state->low], 0xff, count * sizeof *field->values);
    }
    state->low = field->grid->cell_count;
    state->high = 0;
    state->status = FW_STALE;
    state->cut_off = FWI_UNREACHED;
    state->overflowed = false;
    field->late.count = field->scouts.count = 0;
    fwi_wave_clear(&field->wave);
}

static bool field_enqueue(fw_field *field, int32_t index, uint32_t value) {
    fwi_wave *wave = &field->wave;
    if ((value >> wave->shift) - wave->bucket >= FWI_WAVE_BUCKETS) {
        return fwi_pairs_push(&field->late, &field->allocator, fwi_pair(value, index));
    }
    if (!fwi_wave_reserve(wave, &field->allocator, 1)) {
        return false;
    }
    fwi_wave_push(wave, value, index, 0);
    return true;
}

/* This and the functions that call it give false when out of memory. */
static bool field_offer(fw_field *field, int32_t index, uint64_t value) {
    uint32_t capped = value < FWI_UNREACHED ? (uint32_t)value : FWI_UNREACHED - 1;
    if (capped >= field->values[index] || fwi_field_layer(field)->costs[index] == FW_BLOCKED) {
        return true;
    }
    field->values[index] = capped;
    field_touch(field, index, index);
    return field_enqueue(field, index, capped);
}

fw_status fwi_field_start(fw_field *field, bool coarse) {
    fwi_field_state *state = &field->state;
    fwi_field_empty(field);
    state->straight = coarse ? FIELD_COARSE_STRAIGHT : FWI_STRAIGHT;
    state->diagonal = coarse ? FIELD_COARSE_DIAGONAL : FWI_DIAGONAL;
    field->wave.shift = coarse ? FIELD_COARSE_SHIFT : FWI_WAVE_SHIFT;
    double reach = (double)state->limit * state->straight + 0.5;
    state->reach =
        state->limit > 0 && reach < FWI_FIELD_CEILING ? (uint32_t)reach : FWI_FIELD_CEILING;
    for (size_t i = 0; i < field->sources.count; i++) {
        uint32_t bits = fwi_pair_key(field->sources.items[i]);
        float cost;
        memcpy(&cost, &bits, sizeof cost);
        uint64_t value = (uint64_t)((double)cost * state->straight + 0.5);
        if (!field_offer(field, fwi_pair_index(field->sources.items[i]), value)) {
            fwi_field_empty(field);
            return FW_OUT_OF_MEMORY;
        }
    }
    state->status = FW_PENDING;
    return FW_OK;
}

/* ---- Any grid ---- */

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
                ok = ok && field_offer(field, from, value);
            }
        }
    }
    return ok;
}

static bool field_expand(fw_field *field, fwi_wave_node node) {
    const fw_grid *grid = field->grid;
    const fwi_layer *layer = fwi_field_layer(field);
    if (field->values[node.index] != node.value || layer->costs[node.index] == FW_BLOCKED) {
        return true;
    }
    uint32_t toll = fwi_field_toll(field, node.index);
    bool ok = true;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        int32_t from = fwi_grid_step(grid, node.index, d);
        if (layer->exits[from] >> fwi_opposite(d) & 1) {
            ok = ok && field_offer(field, from, node.value + toll * fwi_field_step_cost(field, d));
        }
    }
    return ok && (!(grid->flags[node.index] & FWI_PORTAL_TO) || field_expand_portals(field, node));
}

/* ---- Grids where every step can be taken both ways, and stays beside its cell ---- */

/* The neighbours whose values a cell would lower, as bits, found without a branch. */
FWI_INLINE unsigned field_lowered(const uint32_t *here, int32_t stride, uint32_t straight,
                                  uint32_t diagonal, bool four) {
    unsigned sides = (unsigned)(straight < here[1]) | (unsigned)(straight < here[stride]) << 1 |
                     (unsigned)(straight < here[-1]) << 2 |
                     (unsigned)(straight < here[-stride]) << 3;
    if (four) {
        return sides;
    }
    return sides | (unsigned)(diagonal < here[stride + 1]) << 4 |
           (unsigned)(diagonal < here[stride - 1]) << 5 |
           (unsigned)(diagonal < here[-stride - 1]) << 6 |
           (unsigned)(diagonal < here[1 - stride]) << 7;
}

/* Expands cells before the bucket `end`, while there is budget and room. Returns the budget left.
 */
FWI_INLINE int64_t field_sweep(fw_field *field, uint32_t end, int64_t budget, bool four) {
    fwi_wave wave = field->wave;
    const fwi_layer *layer = fwi_field_layer(field);
    const uint8_t *costs = layer->costs, *exits = layer->exits;
    const int32_t *offsets = field->grid->offsets;
    uint32_t *values = field->values;
    int32_t stride = field->grid->stride, low = field->grid->cell_count, high = 0;
    uint32_t straight = field->state.straight;
    uint32_t diagonal = fwi_field_step_cost(field, FWI_SOUTH_EAST);
    while (budget > 0 && fwi_wave_has_room(&wave, FWI_DIRECTIONS)) {
        if (fwi_wave_bucket_is_empty(&wave)) {
            if (wave.count == 0 || ++wave.bucket >= end) {
                break;
            }
            continue;
        }
        fwi_wave_node node = fwi_wave_pop(&wave);
        if (values[node.index] != node.value) {
            continue;
        }
        budget--;
        low = fwi_min(low, node.index);
        high = fwi_max(high, node.index);
        uint32_t by_side = node.value + costs[node.index] * straight;
        uint32_t by_corner = node.value + costs[node.index] * diagonal;
        unsigned lowered = field_lowered(&values[node.index], stride, by_side, by_corner, four);
        for (unsigned steps = exits[node.index] & lowered; steps; steps &= steps - 1) {
            int d = fwi_lowest_bit(steps);
            int32_t from = node.index + offsets[d];
            values[from] = four || d < FWI_SOUTH_EAST ? by_side : by_corner;
            fwi_wave_push(&wave, values[from], from, 0);
            FWI_PREFETCH(&values[from + offsets[d]]);
            FWI_PREFETCH(&costs[from]);
            FWI_PREFETCH(&exits[from]);
        }
    }
    field->wave = wave;
    if (low <= high) {
        field_touch(field, low - stride - 1, high + stride + 1);
    }
    return budget;
}

/* Does some of the work that lies before the bucket `end`. */
static bool field_advance(fw_field *field, uint32_t end, int64_t *budget) {
    const fw_grid *grid = field->grid;
    if (grid->wraps || grid->one_way_count > 0 || grid->portal_count > 0 || field->state.repelled) {
        while (fwi_wave_bucket_is_empty(&field->wave)) {
            if (++field->wave.bucket >= end) {
                return true;
            }
        }
        --*budget;
        return field_expand(field, fwi_wave_pop(&field->wave));
    }
    if (!fwi_wave_reserve(&field->wave, &field->allocator, FWI_DIRECTIONS)) {
        return false;
    }
    *budget = grid->moves == FW_MOVES_4 ? field_sweep(field, end, *budget, true)
                                        : field_sweep(field, end, *budget, false);
    return true;
}

/* ---- Regions that reach no source ----
 * Two scouts walk each row, outward from the aim's column. The one nearest to the aim goes next, so
 * the first cell found in each region is that region's nearest. */

static bool field_post_scout(fw_field *field, fw_cell cell) {
    if (!fwi_grid_contains(field->grid, cell)) {
        return true;
    }
    fw_cell aim = fwi_grid_cell(field->grid, field->state.aim);
    int32_t x = cell.x - aim.x, y = cell.y - aim.y;
    return fwi_pairs_push(&field->scouts, &field->allocator,
                          fwi_pair((uint32_t)(x * x + y * y), fwi_grid_index(field->grid, cell)));
}

static bool field_post_scouts(fw_field *field) {
    int32_t column = fwi_grid_cell(field->grid, field->state.aim).x;
    field->state.cut_off = (field->wave.bucket + 1) << field->wave.shift;
    bool ok = true;
    for (int32_t y = 0; y < field->grid->height; y++) {
        ok = ok && field_post_scout(field, (fw_cell){column - 1, y}) &&
             field_post_scout(field, (fw_cell){column, y});
    }
    return ok;
}

/* A region starts above every value so far, so that it cannot draw in cells already served. */
static bool field_scout(fw_field *field, int64_t *budget) {
    const fw_grid *grid = field->grid;
    const uint8_t *costs = fwi_field_layer(field)->costs;
    int32_t index = fwi_pair_index(fwi_pairs_pop(&field->scouts));
    fw_cell cell = fwi_grid_cell(grid, index);
    int32_t outward = cell.x < fwi_grid_cell(grid, field->state.aim).x ? -1 : 1;
    bool ok = field_offer(field, index, ((uint64_t)field->wave.bucket + 1) << field->wave.shift);
    int32_t scanned = 0;
    do {
        cell.x += outward;
        index += outward;
        scanned++;
    } while (fwi_grid_contains(grid, cell) &&
             ((costs[index] == FW_BLOCKED) | (field->values[index] != FWI_UNREACHED)));
    *budget -= 1 + scanned / FIELD_SCANS_PER_CELL;
    return ok && field_post_scout(field, cell);
}

/* ---- The whole flood ---- */

/* Moves the earliest late value into the wave. */
static bool field_admit_late(fw_field *field) {
    uint64_t pair = fwi_pairs_pop(&field->late);
    if (field->values[fwi_pair_index(pair)] != fwi_pair_key(pair)) {
        return true;
    }
    if (field->wave.count == 0) {
        field->wave.bucket = fwi_pair_key(pair) >> field->wave.shift;
    }
    return field_enqueue(field, fwi_pair_index(pair), fwi_pair_key(pair));
}

/* Does one piece of work, or finds that the field is whole. */
static bool field_work(fw_field *field, int64_t *budget) {
    fwi_field_state *state = &field->state;
    const fwi_wave *wave = &field->wave;
    uint32_t end = (state->reach >> wave->shift) + 1;
    uint32_t due = field->late.count ? fwi_pair_key(field->late.items[0]) >> wave->shift : end;
    if (field->late.count > 0 && (wave->count == 0 || due <= wave->bucket)) {
        --*budget;
        return field_admit_late(field);
    }
    if (wave->count > 0 && wave->bucket < end) {
        return field_advance(field, due < end ? due : end, budget);
    }
    if (wave->count > 0) {
        state->overflowed = state->reach == FWI_FIELD_CEILING;
    } else if (state->aim && state->cut_off == FWI_UNREACHED) {
        return field_post_scouts(field);
    } else if (field->scouts.count > 0) {
        return field_scout(field, budget);
    }
    state->status = FW_OK;
    return true;
}

fw_status fwi_field_flood(fw_field *field, int64_t *budget) {
    fwi_field_state *state = &field->state;
    while (*budget > 0 && state->status == FW_PENDING) {
        fw_status status = field_work(field, budget) ? FW_OK : FW_OUT_OF_MEMORY;
        if (state->overflowed) {
            status = state->straight == FWI_STRAIGHT ? fwi_field_start(field, true) : FW_OVER_LIMIT;
        }
        if (status != FW_OK) {
            fwi_field_empty(field);
            return status;
        }
    }
    return (fw_status)state->status;
}
