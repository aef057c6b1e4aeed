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

/* Slopes, in columns for each unit of depth. */
typedef struct sight_beam {
    double low, high;
} sight_beam;

typedef struct sight_columns {
    int32_t first, last;
} sight_columns;

typedef struct sight_caster {
    const fw_grid *grid;
    const fw_sight *watcher;
    uint8_t *seen;
    double radius_squared;
    fw_vec2 facing;
    float least_cosine;
    bool plain; /* squares that do not wrap, and no cone */

    sight_wedge wedge;
    int32_t max_depth;
    sight_columns on_map;
} sight_caster;

/* The columns whose centres lie within `margin` of a beam. Slopes are ratios of small whole
 * numbers, so the nudge is far below any true gap and far above rounding, and the answer
 * is exact. */
FWI_INLINE sight_columns sight_cover(sight_beam beam, int32_t depth, double margin) {
    enum { ABOVE_ZERO = 4 * FW_MAX_GRID_SIDE }; /* makes a cast round down */
    const double nudge = 1e-8;
    double lift = ABOVE_ZERO + margin + nudge;
    return (sight_columns){ABOVE_ZERO - (int32_t)(lift - beam.low * depth),
                           (int32_t)(lift + beam.high * depth) - ABOVE_ZERO};
}

/* The columns that a beam touches. Those beyond the radius shade nothing that is within it. */
FWI_INLINE sight_columns sight_touched(const sight_caster *caster, sight_beam beam, int32_t depth) {
    sight_columns touched = sight_cover(beam, depth, 0.5);
    int32_t reach = fwi_grid_is_hex(caster->grid)
                        ? depth
                        : (int32_t)sqrt(caster->radius_squared - (double)depth * depth);
    return (sight_columns){fwi_max(touched.first, fwi_max(-reach, caster->on_map.first)),
                           fwi_min(touched.last, fwi_min(reach, caster->on_map.last))};
}

static bool sight_is_in_cone(const sight_caster *caster, fw_cell offset) {
    float x = (float)offset.x, y = (float)offset.y;
    fw_vec2 line = {x, y};
    if (fwi_grid_is_hex(caster->grid)) {
        line = caster->grid->moves >= FW_MOVES_HEX_ODD_COLUMNS
                   ? (fw_vec2){x * fwi_hex_pitch, y + x / 2}
                   : (fw_vec2){x + y / 2, y * fwi_hex_pitch};
    }
    return fwi_dot(line, caster->facing) >= caster->least_cosine * fwi_length(line);
}

FWI_INLINE fw_cell sight_offset(const sight_wedge *wedge, int32_t depth, int32_t column) {
    return (fw_cell){depth * wedge->outward.x + column * wedge->across.x,
                     depth * wedge->outward.y + column * wedge->across.y};
}

/* Lights the open columns of `row` that are in `lit`, up to the first opaque one, which it lights
 * too. Returns that column, or the one after the last. */
static int32_t sight_run(const sight_caster *caster, int32_t depth, sight_columns row,
                         sight_columns lit) {
    const fw_grid *grid = caster->grid;
    fw_cell origin = caster->watcher->origin;
    int32_t column = row.first;
    for (; column <= row.last; column++) {
        fw_cell offset = sight_offset(&caster->wedge, depth, column);
        fw_cell cell = fwi_grid_displace(grid, origin, offset);
        if (!fwi_grid_contains(grid, cell)) {
            break;
        }
        bool opaque = grid->flags[fwi_grid_index(grid, cell)] & FWI_OPAQUE;
        if ((opaque || (column >= lit.first && column <= lit.last)) &&
            (caster->watcher->spread == 0 || sight_is_in_cone(caster, offset)) &&
            (!grid->wraps || fwi_same_cell(offset, fwi_grid_displacement(grid, origin, cell)))) {
            caster->seen[cell.y * grid->width + cell.x] = 1;
        }
        if (opaque) {
            break;
        }
    }
    return column;
}

/* The same where the view is plain, and so the cells are evenly spaced in memory. */
FWI_INLINE int32_t sight_run_plain(const sight_caster *caster, int32_t depth, sight_columns row,
                                   sight_columns lit) {
    const fw_grid *grid = caster->grid;
    fw_cell origin = caster->watcher->origin, across = caster->wedge.across;
    fw_cell offset = sight_offset(&caster->wedge, depth, 0);
    fw_cell middle = {origin.x + offset.x, origin.y + offset.y};
    const uint8_t *flags = &grid->flags[fwi_grid_index(grid, middle)];
    uint8_t *seen = &caster->seen[middle.y * grid->width + middle.x];
    ptrdiff_t flags_step = across.y * grid->stride + across.x;
    ptrdiff_t seen_step = across.y * grid->width + across.x;
    int32_t column = row.first;
    for (; column <= row.last; column++) {
        if (flags[column * flags_step] & FWI_OPAQUE) {
            seen[column * seen_step] = 1;
            break;
        }
        bool is_lit = (column >= lit.first) & (column <= lit.last);
        uint8_t was = seen[column * seen_step];
        seen[column * seen_step] = is_lit ? 1 : was;
    }
    return column;
}

/* The part of a beam that passes through the open columns from `first` to `last`. */
static sight_beam sight_narrow(sight_beam beam, int32_t depth, int32_t first, int32_t last) {
    double low = (first - 0.5) / depth, high = (last + 0.5) / depth;
    return (sight_beam){beam.low < low ? low : beam.low, high < beam.high ? high : beam.high};
}

/* It recurses only into a part at most half as wide, so the stack stays shallow on any map. */
static void sight_scan(const sight_caster *caster, sight_beam beam, int32_t depth) {
    for (bool goes_on = true; goes_on && depth <= caster->max_depth; depth++) {
        sight_beam whole = beam;
        sight_columns row = sight_touched(caster, whole, depth), lit = sight_cover(whole, depth, 0);
        goes_on = false;
        while (row.first <= row.last) {
            int32_t end = caster->plain ? sight_run_plain(caster, depth, row, lit)
                                        : sight_run(caster, depth, row, lit);
            if (row.first < end && depth < caster->max_depth) {
                sight_beam part = sight_narrow(whole, depth, row.first, end - 1);
                if (!goes_on && 2 * (part.high - part.low) >= whole.high - whole.low) {
                    beam = part;
                    goes_on = true;
                } else {
                    sight_scan(caster, part, depth + 1);
                }
            }
            row.first = end + 1;
        }
    }
}

/* How many cells of the map lie beyond one in a straight direction. */
static int32_t sight_room(const fw_grid *grid, fw_cell from, int32_t x, int32_t y) {
    if (x != 0) {
        return x < 0 ? from.x : grid->width - 1 - from.x;
    }
    return y < 0 ? from.y : grid->height - 1 - from.y;
}

static void sight_cast_one(const fw_grid *grid, const fw_sight *watcher, uint8_t *seen) {
    const float cone_margin = 1e-6f;    /* keeps cells that lie exactly on the cone's edge */
    const double rim_margin = 1 + 1e-7; /* and on a radius that was rounded to a float */
    bool hex = fwi_grid_is_hex(grid);
    fw_cell origin = watcher->origin;
    float span = (float)(grid->width + grid->height) / (grid->wrap_x && grid->wrap_y ? 2.f : 1.f);
    double radius = watcher->radius > 0 ? fwi_minf(watcher->radius, span) : span;
    sight_caster caster = {
        .grid = grid,
        .watcher = watcher,
        .seen = seen,
        .radius_squared = radius * radius * rim_margin,
        .facing = fw_direction(watcher->heading),
        .least_cosine = fw_cos(fwi_minf(watcher->spread / 2, FW_PI)) - cone_margin,
        .plain = !hex && !grid->wraps && watcher->spread == 0,
        .max_depth = (int32_t)radius,
        .on_map = {INT32_MIN, INT32_MAX},
    };
    seen[origin.y * grid->width + origin.x] = 1;
    for (size_t i = 0; i < (hex ? FWI_COUNT(sight_sextants) : FWI_COUNT(sight_quadrants)); i++) {
        caster.wedge = hex ? sight_sextants[i] : sight_quadrants[i];
        if (caster.plain) {
            fw_cell out = caster.wedge.outward, across = caster.wedge.across;
            caster.max_depth = fwi_min((int32_t)radius, sight_room(grid, origin, out.x, out.y));
            caster.on_map = (sight_columns){-sight_room(grid, origin, -across.x, -across.y),
                                            sight_room(grid, origin, across.x, across.y)};
        }
        sight_scan(&caster, (sight_beam){hex ? 0 : -1, 1}, 1);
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
