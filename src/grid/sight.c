/* Symmetric shadowcasting. A beam is a closed range of slopes, so an open cell is lit exactly when
 * fw_grid_sees says so. An opaque cell is lit when a beam touches any of it. */
#include "foewit/sight.h"

#include "foewit/maths.h"

#include "core/numbers.h"
#include "grid/grid.h"

/* A wedge of the plane, whose cells are at depth * `outward` + column * `across`. */
typedef struct sight_wedge {
    fw_cell outward, across;
} sight_wedge;

static const sight_wedge sight_quadrants[] = {
    {{1, 0}, {0, 1}}, {{-1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{0, -1}, {1, 0}}};
static const sight_wedge sight_sextants[] = {{{1, 0}, {-1, 1}},  {{0, 1}, {-1, 0}},
                                             {{-1, 1}, {0, -1}}, {{-1, 0}, {1, -1}},
                                             {{0, -1}, {1, 0}},  {{1, -1}, {0, 1}}};

/* Columns for each unit of depth. `run` is positive. */
typedef struct sight_slope {
    int32_t rise, run;
} sight_slope;

typedef struct sight_beam {
    sight_slope low, high;
} sight_beam;

typedef struct sight_caster {
    const fw_grid *grid;
    const fw_sight *watcher;
    sight_wedge wedge;
    int32_t max_depth;
    fw_vec2 facing;
    float least_cosine;
    uint8_t *seen;
} sight_caster;

static bool sight_below(sight_slope a, sight_slope b) {
    return (int64_t)a.rise * b.run < (int64_t)b.rise * a.run;
}

static double sight_width(sight_beam beam) {
    return (double)beam.high.rise / beam.high.run - (double)beam.low.rise / beam.low.run;
}

/* The highest column that a slope touches at a depth. */
static int32_t sight_column(int32_t rise, int32_t run, int32_t depth) {
    int64_t above = 2 * (int64_t)rise * depth + run, below = 2 * (int64_t)run;
    return (int32_t)(above / below - (above % below < 0));
}

static bool sight_is_in_view(const sight_caster *caster, fw_cell offset) {
    const fw_grid *grid = caster->grid;
    const fw_sight *watcher = caster->watcher;
    fw_vec2 line = {(float)offset.x, (float)offset.y};
    if (fwi_grid_is_hex(grid)) {
        fw_vec2 corner = fw_grid_center(grid, (fw_cell){0, 0});
        fw_vec2 right = fwi_subtract(fw_grid_center(grid, (fw_cell){2, 0}), corner);
        fw_vec2 down = fwi_subtract(fw_grid_center(grid, (fw_cell){0, 2}), corner);
        line = grid->moves >= FW_MOVES_HEX_ODD_COLUMNS
                   ? (fw_vec2){line.x * right.x / 2, line.y + line.x / 2}
                   : (fw_vec2){line.x + line.y / 2, line.y * down.y / 2};
    } else if (watcher->radius > 0 && fwi_length(line) > watcher->radius) {
        return false;
    }
    return watcher->spread == 0 ||
           fwi_dot(line, caster->facing) >= caster->least_cosine * fwi_length(line);
}

/* Lights one cell if the beam allows, and returns whether it is opaque. */
FWI_INLINE bool sight_visit(const sight_caster *caster, sight_beam beam, int32_t depth,
                            int32_t column) {
    const fw_grid *grid = caster->grid;
    const sight_wedge *wedge = &caster->wedge;
    fw_cell origin = caster->watcher->origin;
    fw_cell offset = {depth * wedge->outward.x + column * wedge->across.x,
                      depth * wedge->outward.y + column * wedge->across.y};
    fw_cell cell = fwi_grid_is_hex(grid) || grid->wraps
                       ? fwi_grid_displace(grid, origin, offset)
                       : (fw_cell){origin.x + offset.x, origin.y + offset.y};
    if (!fwi_grid_contains(grid, cell)) {
        return true;
    }
    bool opaque = grid->flags[fwi_grid_index(grid, cell)] & FWI_OPAQUE;
    sight_slope center = {column, depth};
    bool lit = opaque || !(sight_below(center, beam.low) || sight_below(beam.high, center));
    if (lit && sight_is_in_view(caster, offset) &&
        (!grid->wraps || fwi_same_cell(offset, fwi_grid_displacement(grid, origin, cell)))) {
        caster->seen[cell.y * grid->width + cell.x] = 1;
    }
    return opaque;
}

/* The part of a beam that passes through the open columns from `first` to `last`. */
static sight_beam sight_narrow(sight_beam beam, int32_t depth, int32_t first, int32_t last) {
    sight_slope low = {2 * first - 1, 2 * depth}, high = {2 * last + 1, 2 * depth};
    return (sight_beam){sight_below(beam.low, low) ? low : beam.low,
                        sight_below(high, beam.high) ? high : beam.high};
}

/* It recurses only into a part at most half as wide, so the stack stays shallow on any map. */
static void sight_scan(const sight_caster *caster, sight_beam beam, int32_t depth) {
    for (bool goes_on = true; goes_on && depth <= caster->max_depth; depth++) {
        sight_beam whole = beam;
        int32_t first = -sight_column(-whole.low.rise, whole.low.run, depth);
        int32_t last = sight_column(whole.high.rise, whole.high.run, depth);
        goes_on = false;
        for (int32_t column = first; column <= last + 1; column++) {
            if (column <= last && !sight_visit(caster, whole, depth, column)) {
                continue;
            }
            if (first < column) {
                sight_beam part = sight_narrow(whole, depth, first, column - 1);
                if (!goes_on && 2 * sight_width(part) >= sight_width(whole)) {
                    beam = part;
                    goes_on = true;
                } else {
                    sight_scan(caster, part, depth + 1);
                }
            }
            first = column + 1;
        }
    }
}

static void sight_cast_one(const fw_grid *grid, const fw_sight *watcher, uint8_t *seen) {
    const float cone_margin = 1e-6f; /* keeps cells that lie exactly on the cone's edge */
    bool hex = fwi_grid_is_hex(grid);
    float span = (float)(grid->width + grid->height) / (grid->wrap_x && grid->wrap_y ? 2.f : 1.f);
    sight_caster caster = {
        .grid = grid,
        .watcher = watcher,
        .max_depth = (int32_t)(watcher->radius > 0 ? fwi_minf(watcher->radius, span) : span),
        .facing = fw_direction(watcher->heading),
        .least_cosine = fw_cos(fwi_minf(watcher->spread / 2, FW_PI)) - cone_margin,
        .seen = seen,
    };
    seen[watcher->origin.y * grid->width + watcher->origin.x] = 1;
    for (size_t i = 0; i < (hex ? FWI_COUNT(sight_sextants) : FWI_COUNT(sight_quadrants)); i++) {
        caster.wedge = hex ? sight_sextants[i] : sight_quadrants[i];
        sight_scan(&caster, (sight_beam){{hex ? 0 : -1, 1}, {1, 1}}, 1);
    }
}

fw_status fw_sight_cast(const fw_grid *grid, const fw_sight *watchers, int32_t count,
                        uint8_t *seen) {
    if (!grid || !seen || count < 0 || (count > 0 && !watchers)) {
        return FW_BAD_ARGUMENT;
    }
    for (int32_t i = 0; i < count; i++) {
        const fw_sight *watcher = &watchers[i];
        if (!isfinite(watcher->radius) || watcher->radius < 0 || !isfinite(watcher->heading) ||
            !isfinite(watcher->spread) || watcher->spread < 0) {
            return FW_BAD_ARGUMENT;
        }
        if (!fwi_grid_contains(grid, watcher->origin)) {
            return FW_OUT_OF_BOUNDS;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        sight_cast_one(grid, &watchers[i], seen);
    }
    return FW_OK;
}

typedef struct sight_shading {
    const fw_grid *grid;
    const uint8_t *seen;
    fw_color color;
} sight_shading;

static fw_color sight_shade(const void *user, int32_t index) {
    const sight_shading *shading = user;
    fw_cell cell = fwi_grid_cell(shading->grid, index);
    return shading->seen[cell.y * shading->grid->width + cell.x] ? shading->color : 0;
}

void fw_sight_draw(const fw_grid *grid, const uint8_t *seen, fw_color color, fw_draw_list *list) {
    if (grid && seen && list) {
        fwi_grid_paint(grid, sight_shade, &(sight_shading){grid, seen, color}, list);
    }
}
