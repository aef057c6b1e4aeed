#include "foewit/influence.h"

#include "foewit/range.h"

#include "core/memory.h"
#include "core/numbers.h"
#include "grid/grid.h"

struct fw_influence {
    const fw_grid *grid;
    fw_range *spread;
    float *values; /* row after row */
    size_t count;
    fw_allocator allocator;
};

fw_status fw_influence_create(const fw_influence_desc *desc, fw_influence **influence) {
    if (influence) {
        *influence = NULL;
    }
    if (!influence || !desc || !desc->grid) {
        return FW_BAD_ARGUMENT;
    }
    fw_influence *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    made->count = (size_t)desc->grid->width * (size_t)desc->grid->height;
    made->grid = desc->grid;
    made->allocator = desc->allocator;
    made->values = fwi_allocate(&made->allocator, made->count, sizeof *made->values);
    if (!made->values ||
        fw_range_create(&(fw_range_desc){desc->grid, desc->allocator}, &made->spread) != FW_OK) {
        fw_influence_destroy(made);
        return FW_OUT_OF_MEMORY;
    }
    *influence = made;
    return FW_OK;
}

void fw_influence_destroy(fw_influence *influence) {
    if (influence) {
        fw_range_destroy(influence->spread);
        fwi_release(&influence->allocator, influence->values);
        fwi_release(&influence->allocator, influence);
    }
}

static fw_status influence_spread(fw_influence *influence, const fw_charge *charge) {
    fw_range_query query = {charge->cell, charge->movement, charge->radius};
    fw_status status = fw_range_find(influence->spread, &query);
    int32_t count;
    const fw_cell *cells = fw_range_cells(influence->spread, &count);
    const float *costs = fw_range_costs(influence->spread, &count);
    for (int32_t i = 0; i < count; i++) {
        float share = costs[i] > 0 ? fwi_maxf(1 - costs[i] / charge->radius, 0) : 1;
        influence->values[cells[i].y * influence->grid->width + cells[i].x] +=
            charge->strength * share;
    }
    return status < 0 ? status : FW_OK;
}

fw_status fw_influence_add(fw_influence *influence, const fw_charge *charges, int32_t count) {
    if (!influence || count < 0 || (count > 0 && !charges)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        const fw_charge *charge = &charges[i];
        if (!(fabsf(charge->strength) <= FW_MAX_STRENGTH) ||
            !(charge->radius >= 0 && charge->radius <= FW_MAX_ALLOWANCE) ||
            !fwi_grid_layer(influence->grid, charge->movement)) {
            return FW_BAD_ARGUMENT;
        }
        if (!fwi_grid_contains(influence->grid, charge->cell)) {
            return FW_OUT_OF_BOUNDS;
        }
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; i < count && status == FW_OK; i++) {
        status = influence_spread(influence, &charges[i]);
    }
    return status;
}

fw_status fw_influence_fade(fw_influence *influence, float keep) {
    const float faintest = 1e-20f; /* fading would go on into the slow subnormal numbers */
    if (!influence || !(keep >= 0 && keep <= 1)) {
        return FW_BAD_ARGUMENT;
    }
    for (size_t i = 0; i < influence->count; i++) {
        float faded = influence->values[i] * keep;
        influence->values[i] = fabsf(faded) < faintest ? 0 : faded;
    }
    return FW_OK;
}

float fw_influence_at(const fw_influence *influence, fw_cell cell) {
    bool inside = influence && fwi_grid_contains(influence->grid, cell);
    return inside ? influence->values[cell.y * influence->grid->width + cell.x] : 0;
}

const float *fw_influence_values(const fw_influence *influence) {
    return influence ? influence->values : NULL;
}

fw_status fw_influence_extremes(const fw_influence *influence, const fw_cell *cells, int32_t count,
                                fw_cell *lowest, fw_cell *highest) {
    if (!influence || !cells || count < 1) {
        return FW_BAD_ARGUMENT;
    }
    fw_cell low = cells[0], high = cells[0];
    for (int32_t i = 0; i < count; i++) {
        if (!fwi_grid_contains(influence->grid, cells[i])) {
            return FW_OUT_OF_BOUNDS;
        }
        float value = fw_influence_at(influence, cells[i]);
        low = value < fw_influence_at(influence, low) ? cells[i] : low;
        high = value > fw_influence_at(influence, high) ? cells[i] : high;
    }
    if (lowest) {
        *lowest = low;
    }
    if (highest) {
        *highest = high;
    }
    return FW_OK;
}

fw_status fw_influence_snapshot(const fw_influence *influence, fw_stream *stream) {
    if (!influence || !stream) {
        return FW_BAD_ARGUMENT;
    }
    fw_stream_write_u32(stream, (uint32_t)influence->count);
    return fw_stream_write(stream, influence->values, influence->count * sizeof(float));
}

fw_status fw_influence_restore(fw_influence *influence, fw_stream *stream) {
    if (!influence || !stream) {
        return FW_BAD_ARGUMENT;
    }
    size_t size = influence->count * sizeof(float);
    if (fw_stream_read_u32(stream) != influence->count || fw_stream_remaining(stream) < size) {
        return FW_BAD_DATA;
    }
    return fw_stream_read(stream, influence->values, size);
}

typedef struct influence_shading {
    const fw_influence *influence;
    fw_color positive, negative;
    float strongest;
} influence_shading;

static fw_color influence_shade(const void *user, int32_t index) {
    const influence_shading *shading = user;
    const fw_influence *influence = shading->influence;
    float value = fw_influence_at(influence, fwi_grid_cell(influence->grid, index));
    return fw_color_fade(value > 0 ? shading->positive : shading->negative,
                         fabsf(value) / shading->strongest);
}

void fw_influence_draw(const fw_influence *influence, fw_color positive, fw_color negative,
                       fw_draw_list *list) {
    if (!influence || !list) {
        return;
    }
    influence_shading shading = {influence, positive, negative, 0};
    fw_cell first, last;
    fwi_grid_visible(influence->grid, list, &first, &last);
    for (fw_cell cell = first; cell.y <= last.y; cell.y++) {
        for (cell.x = first.x; cell.x <= last.x; cell.x++) {
            shading.strongest =
                fwi_maxf(shading.strongest, fabsf(fw_influence_at(influence, cell)));
        }
    }
    if (shading.strongest > 0) {
        fwi_grid_paint(influence->grid, influence_shade, &shading, list);
    }
}
