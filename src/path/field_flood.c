/* The course of a flood: its start, the work of rays or of the wave, then the cut-off regions. */
#include "path/field.h"

#include "core/numbers.h"

/* The coarse scale is an earlier convergent of the square root of 2. */
enum { FIELD_COARSE_STRAIGHT = 408, FIELD_COARSE_DIAGONAL = 577, FIELD_COARSE_SHIFT = 8 };

/* Scanning this many cells of a row counts as expanding one. */
enum { FIELD_SCANS_PER_CELL = 8 };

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
    state->level_step = state->level_end = 0;
    field->late.count = field->scouts.count = 0;
    fwi_wave_clear(&field->wave);
}

static void field_fill_havens(fw_field *field) {
    for (size_t i = 0; i < field->havens.count; i++) {
        int32_t first = fwi_pair_index(field->havens.items[i]);
        int32_t length = (int32_t)fwi_pair_key(field->havens.items[i]);
        length = fwi_clamp(length, 0, field->grid->cell_count - first);
        memset(&field->values[first], 0, (size_t)length * sizeof *field->values);
        field->state.low = fwi_min(field->state.low, first);
        field->state.high = fwi_max(field->state.high, first + length - 1);
    }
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
    bool ok = true;
    for (size_t i = 0; ok && i < field->sources.count; i++) {
        uint32_t bits = fwi_pair_key(field->sources.items[i]);
        float cost;
        memcpy(&cost, &bits, sizeof cost);
        uint64_t value = (uint64_t)((double)cost * state->straight + 0.5);
        ok = fwi_field_offer(field, fwi_pair_index(field->sources.items[i]), value);
    }
    field_fill_havens(field);
    state->status = FW_PENDING;
    if (!ok || (!coarse && !fwi_rays_begin(field))) {
        fwi_field_empty(field);
        return FW_OUT_OF_MEMORY;
    }
    return FW_OK;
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
    bool ok =
        fwi_field_offer(field, index, ((uint64_t)field->wave.bucket + 1) << field->wave.shift);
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
    return fwi_field_enqueue(field, fwi_pair_index(pair), fwi_pair_key(pair));
}

/* An edit spoils the rays' pruning. The wave then takes over, from each cell that is late enough
 * to have a neighbour still unreached: the present level and the two before it. */
static bool field_recall_rays(fw_field *field, int64_t *budget) {
    fwi_field_state *state = &field->state;
    uint32_t depth = 3 * state->level_step;
    uint32_t front = state->level_end > depth ? state->level_end - depth : 0;
    state->level_step = 0;
    field->wave.bucket = front >> field->wave.shift;
    *budget -= (state->high - state->low) / FIELD_SCANS_PER_CELL;
    bool ok = true;
    for (int32_t index = state->low; ok && index <= state->high; index++) {
        uint32_t value = field->values[index];
        ok = value < front || value == FWI_UNREACHED || fwi_field_enqueue(field, index, value);
    }
    return ok;
}

/* Does one piece of work, or finds that the field is whole. */
static bool field_work(fw_field *field, int64_t *budget) {
    fwi_field_state *state = &field->state;
    const fwi_wave *wave = &field->wave;
    if (state->level_step > 0) {
        return state->grid_hash == field->grid->hash ? fwi_rays_advance(field, budget)
                                                     : field_recall_rays(field, budget);
    }
    uint32_t end = (state->reach >> wave->shift) + 1;
    uint32_t due = field->late.count ? fwi_pair_key(field->late.items[0]) >> wave->shift : end;
    if (field->late.count > 0 && (wave->count == 0 || due <= wave->bucket)) {
        --*budget;
        return field_admit_late(field);
    }
    if (wave->count > 0 && wave->bucket < end) {
        return fwi_field_advance(field, due < end ? due : end, budget);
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
    /* Built partly on one grid and partly on another, it suits neither, even if the edit
     * is undone. */
    if (state->status == FW_PENDING && state->grid_hash != field->grid->hash) {
        state->grid_hash = ~field->grid->hash;
    }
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
