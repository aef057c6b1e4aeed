/* Where cells lie: neighbours, distances and centres, on squares and hexagons. */
#include "grid/grid.h"

#include "core/numbers.h"

static bool hex_in_columns(const fw_grid *grid) {
    return grid->moves >= FW_MOVES_HEX_ODD_COLUMNS;
}

/* Columns of hexagons are rows with x and y exchanged, so the code below deals in rows alone. */
static fw_cell hex_as_rows(const fw_grid *grid, fw_cell cell) {
    return hex_in_columns(grid) ? (fw_cell){cell.y, cell.x} : cell;
}

static fw_vec2 hex_point_as_rows(const fw_grid *grid, fw_vec2 point) {
    return hex_in_columns(grid) ? (fw_vec2){point.y, point.x} : point;
}

/* 1 for a row that is pushed by half a cell, and otherwise 0. */
static int32_t hex_push(const fw_grid *grid, int32_t row) {
    bool odd_pushed =
        grid->moves == FW_MOVES_HEX_ODD_ROWS || grid->moves == FW_MOVES_HEX_ODD_COLUMNS;
    return (row % 2 != 0) == odd_pushed;
}

typedef struct cell_shape {
    uint8_t directions;
    uint8_t headings[FWI_DIRECTIONS];
} cell_shape;

static const cell_shape *shape_of_cell(const fw_grid *grid, fw_cell cell) {
    enum { E, S, W, N, SE, SW, NW, NE };
    static const cell_shape squares[2] = {{0xff, {E, S, W, N, SE, SW, NW, NE}},
                                          {FWI_SIDES, {E, S, W, N, SE, SW, NW, NE}}};
    static const cell_shape hexagons[2][2] = {
        {{FWI_SIDES | 1 << SW | 1 << NW, {E, SE, W, NE, SE, SW, NW, NE}},
         {FWI_SIDES | 1 << SE | 1 << NE, {E, SW, W, NW, SE, SW, NW, NE}}},
        {{FWI_SIDES | 1 << NE | 1 << NW, {SE, S, SW, N, SE, SW, NW, NE}},
         {FWI_SIDES | 1 << SE | 1 << SW, {NE, S, NW, N, SE, SW, NW, NE}}},
    };
    if (!fwi_grid_is_hex(grid)) {
        return &squares[grid->moves == FW_MOVES_4];
    }
    return &hexagons[hex_in_columns(grid)][hex_push(grid, hex_as_rows(grid, cell).y)];
}

unsigned fwi_grid_directions(const fw_grid *grid, fw_cell cell) {
    return shape_of_cell(grid, cell)->directions;
}

const uint8_t *fwi_grid_headings(const fw_grid *grid, fw_cell cell) {
    return shape_of_cell(grid, cell)->headings;
}

int fwi_grid_direction_to(const fw_grid *grid, fw_cell from, fw_cell to) {
    for (unsigned left = fwi_grid_directions(grid, from); left; left &= left - 1) {
        if (fwi_same_cell(fwi_grid_beside(grid, from, fwi_lowest_bit(left)), to)) {
            return fwi_lowest_bit(left);
        }
    }
    return -1;
}

/* A `period` of 0 does not wrap. */
static int32_t shorter_way_round(int32_t offset, int32_t period) {
    if (2 * abs(offset) <= period) {
        return offset;
    }
    return offset > 0 ? offset - period : offset + period;
}

fw_cell fwi_grid_displacement(const fw_grid *grid, fw_cell from, fw_cell to) {
    fw_cell period = {grid->wrap_x ? grid->width : 0, grid->wrap_y ? grid->height : 0};
    if (!fwi_grid_is_hex(grid)) {
        return (fw_cell){shorter_way_round(to.x - from.x, period.x),
                         shorter_way_round(to.y - from.y, period.y)};
    }
    from = hex_as_rows(grid, from);
    to = hex_as_rows(grid, to);
    period = hex_as_rows(grid, period);
    int32_t halves = 2 * (to.x - from.x) + hex_push(grid, to.y) - hex_push(grid, from.y);
    int32_t rows = shorter_way_round(to.y - from.y, period.y);
    return hex_as_rows(grid, (fw_cell){(shorter_way_round(halves, 2 * period.x) - rows) / 2, rows});
}

fw_cell fwi_grid_displace(const fw_grid *grid, fw_cell from, fw_cell displacement) {
    if (!fwi_grid_is_hex(grid)) {
        return fwi_grid_wrap(grid, (fw_cell){from.x + displacement.x, from.y + displacement.y});
    }
    from = hex_as_rows(grid, from);
    displacement = hex_as_rows(grid, displacement);
    int32_t row = from.y + displacement.y;
    int32_t halves = displacement.y + hex_push(grid, from.y) - hex_push(grid, row);
    return fwi_grid_wrap(grid,
                         hex_as_rows(grid, (fw_cell){from.x + displacement.x + halves / 2, row}));
}

int32_t fw_grid_distance(const fw_grid *grid, fw_cell from, fw_cell to) {
    if (!fw_grid_contains(grid, from) || !fw_grid_contains(grid, to)) {
        return 0;
    }
    return fwi_grid_steps(grid, fwi_grid_displacement(grid, from, to));
}

int32_t fw_grid_neighbors(const fw_grid *grid, fw_cell cell, fw_cell neighbors[8]) {
    if (!neighbors || !fw_grid_contains(grid, cell)) {
        return 0;
    }
    int32_t count = 0;
    for (unsigned left = fwi_grid_directions(grid, cell); left; left &= left - 1) {
        fw_cell next = fwi_grid_beside(grid, cell, fwi_lowest_bit(left));
        if (fwi_grid_contains(grid, next)) {
            neighbors[count++] = next;
        }
    }
    return count;
}

fw_vec2 fw_grid_center(const fw_grid *grid, fw_cell cell) {
    if (!grid || !fwi_grid_is_hex(grid)) {
        return (fw_vec2){(float)cell.x + 0.5f, (float)cell.y + 0.5f};
    }
    cell = hex_as_rows(grid, cell);
    fw_vec2 center = {(float)cell.x + 0.5f + 0.5f * (float)hex_push(grid, cell.y),
                      (float)cell.y * fwi_hex_pitch + fwi_hex_radius};
    return hex_point_as_rows(grid, center);
}

/* NaN and far points land well outside every map. */
static int32_t coordinate_under(float position) {
    return (int32_t)floorf(fwi_clampf(position, -1e9f, 1e9f));
}

fw_cell fw_grid_cell_at(const fw_grid *grid, fw_vec2 point) {
    if (!grid || !fwi_grid_is_hex(grid)) {
        return (fw_cell){coordinate_under(point.x), coordinate_under(point.y)};
    }
    fw_vec2 in_rows = hex_point_as_rows(grid, point);
    int32_t row_above = coordinate_under((in_rows.y - fwi_hex_radius) / fwi_hex_pitch);
    fw_cell cells[2];
    float distances[2];
    for (int32_t i = 0; i < 2; i++) {
        float push = 0.5f * (float)hex_push(grid, row_above + i);
        cells[i] = hex_as_rows(grid, (fw_cell){coordinate_under(in_rows.x - push), row_above + i});
        distances[i] = fwi_length(fwi_subtract(fw_grid_center(grid, cells[i]), point));
    }
    return cells[distances[1] < distances[0]];
}

fw_vec2 fw_grid_extent(const fw_grid *grid) {
    fw_cell size = {fw_grid_width(grid), fw_grid_height(grid)};
    if (!grid || !fwi_grid_is_hex(grid)) {
        return (fw_vec2){(float)size.x, (float)size.y};
    }
    size = hex_as_rows(grid, size);
    fw_vec2 extent = {(float)size.x + 0.5f,
                      (float)(size.y - 1) * fwi_hex_pitch + 2 * fwi_hex_radius};
    return hex_point_as_rows(grid, extent);
}

void fw_grid_draw_cell(const fw_grid *grid, fw_cell cell, float scale, fw_color color,
                       fw_draw_list *list) {
    fw_vec2 center = fw_grid_center(grid, cell);
    if (!grid || !fwi_grid_is_hex(grid)) {
        fw_draw_rect(list, (fw_rect){center.x - scale / 2, center.y - scale / 2, scale, scale},
                     color);
        return;
    }
    static const fw_vec2 outline[6] = {{0, -1}, {0.5f, -0.5f}, {0.5f, 0.5f},
                                       {0, 1},  {-0.5f, 0.5f}, {-0.5f, -0.5f}};
    fw_vec2 corners[6];
    for (int i = 0; i < 6; i++) {
        fw_vec2 offset = {outline[i].x * scale, outline[i].y * scale * fwi_hex_radius};
        corners[i] = fwi_add(center, hex_point_as_rows(grid, offset));
    }
    for (int i = 1; i < 5; i++) {
        fw_draw_triangle(list, corners[0], corners[i], corners[i + 1], color);
    }
}
