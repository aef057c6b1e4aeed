/* A plain picture of a grid, to put under paths and fields. */
#include "grid/grid.h"

#include "core/numbers.h"

static const fw_color grid_cheap_color = 0xeeeae0ff, grid_dear_color = 0x9a7442ff;
static const fw_color grid_wall_color = 0x2e3440ff, grid_gap_color = 0x5b8bc4ff;
static const fw_color grid_breakable_color = 0xb5573fff, grid_portal_color = 0x9550c8ff;

void fwi_grid_visible(const fw_grid *grid, const fw_draw_list *list, fw_cell *first,
                      fw_cell *last) {
    fw_rect view = fw_draw_visible(list);
    fw_cell low = fw_grid_cell_at(grid, (fw_vec2){view.x, view.y});
    fw_cell high = fw_grid_cell_at(grid, (fw_vec2){view.x + view.width, view.y + view.height});
    *first = (fw_cell){fwi_max(low.x - 1, 0), fwi_max(low.y - 1, 0)};
    *last = (fw_cell){fwi_min(high.x + 1, grid->width - 1), fwi_min(high.y + 1, grid->height - 1)};
}

/* With more cells in view than these, a hexagon is a few pixels wide and a square less than one. */
enum { GRID_MOST_HEXAGONS = 1 << 15, GRID_MOST_SQUARES = 1 << 20 };

/* Runs of one colour become one rectangle. A huge view shows one cell in each block, whose side is
 * odd so that a maze does not come out as all wall. */
void fwi_grid_paint(const fw_grid *grid, fwi_paint_fn color_of, const void *user,
                    fw_draw_list *list) {
    fw_cell first, last;
    fwi_grid_visible(grid, list, &first, &last);
    int64_t in_view = (int64_t)fwi_max(last.x - first.x + 1, 0) * (last.y - first.y + 1);
    int32_t block = 1;
    while (in_view / block / block > GRID_MOST_SQUARES) {
        block += 2;
    }
    bool hexagons = fwi_grid_is_hex(grid) && in_view <= GRID_MOST_HEXAGONS;
    fw_vec2 extent = fw_grid_extent(grid);
    fw_vec2 pitch = {extent.x / (float)grid->width, extent.y / (float)grid->height};
    for (int32_t y = first.y; y <= last.y; y += block) {
        for (int32_t x = first.x, run; x <= last.x; x += run) {
            int32_t index = fwi_grid_index(grid, (fw_cell){x, y});
            fw_color color = color_of(user, index);
            run = block;
            if (hexagons) {
                fw_grid_draw_cell(grid, (fw_cell){x, y}, 0.96f, color, list);
                continue;
            }
            while (x + run <= last.x && color_of(user, index + run) == color) {
                run += block;
            }
            fw_rect rect = {(float)x * pitch.x, (float)y * pitch.y,
                            (float)fwi_min(run, grid->width - x) * pitch.x,
                            (float)fwi_min(block, grid->height - y) * pitch.y};
            fw_draw_rect(list, rect, color);
        }
    }
}

typedef struct grid_palette {
    const fw_grid *grid;
    fw_color by_terrain[FWI_TERRAINS];
} grid_palette;

static fw_color grid_terrain_color(const fw_grid *grid, const fwi_layer *layer, int32_t terrain) {
    int32_t cost = layer->terrain_costs[terrain];
    if (cost == FW_BLOCKED) {
        return grid->terrain_opaque[terrain] ? grid_wall_color : grid_gap_color;
    }
    if (layer->terrain_breaks[terrain]) {
        return grid_breakable_color;
    }
    return fw_color_mix(grid_cheap_color, grid_dear_color,
                        1 - (float)layer->min_cost / (float)cost);
}

static fw_color grid_cell_color(const void *user, int32_t index) {
    const grid_palette *palette = user;
    return palette->by_terrain[palette->grid->terrain[index]];
}

/* A bar across each forbidden step, or an arrow along the way that is left open. */
static void grid_draw_edges(const fw_grid *grid, fw_cell cell, fw_draw_list *list) {
    int32_t index = fwi_grid_index(grid, cell);
    fw_vec2 center = fw_grid_center(grid, cell);
    for (unsigned left = grid->barriers[index]; left; left &= left - 1) {
        int d = fwi_lowest_bit(left);
        fw_cell beyond = fwi_cell_toward(cell, d);
        fw_vec2 half = fwi_scale(fwi_subtract(fw_grid_center(grid, beyond), center), 0.5f);
        fw_vec2 middle = fwi_add(center, half);
        if (grid->barriers[fwi_grid_step(grid, index, d)] >> fwi_opposite(d) & 1) {
            fw_vec2 side = fwi_scale((fw_vec2){-half.y, half.x}, fwi_grid_is_hex(grid) ? 0.58f : 1);
            fw_draw_line(list, fwi_subtract(middle, side), fwi_add(middle, side), 0.14f,
                         grid_wall_color);
        } else {
            half = fwi_scale(half, 0.6f);
            fw_draw_arrow(list, fwi_add(middle, half), fwi_subtract(middle, half), 0.07f,
                          grid_wall_color);
        }
    }
}

void fw_grid_draw(const fw_grid *grid, int32_t movement, fw_draw_list *list) {
    const fwi_layer *layer = fwi_grid_layer(grid, movement);
    if (!layer || !list) {
        return;
    }
    grid_palette palette = {.grid = grid};
    for (int32_t terrain = 0; terrain < grid->terrain_count; terrain++) {
        palette.by_terrain[terrain] = grid_terrain_color(grid, layer, terrain);
    }
    fwi_grid_paint(grid, grid_cell_color, &palette, list);

    fw_cell first, last;
    fwi_grid_visible(grid, list, &first, &last);
    for (int32_t y = first.y; y <= last.y && grid->barrier_count > 0; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            grid_draw_edges(grid, (fw_cell){x, y}, list);
        }
    }
    for (int32_t i = 0; i < grid->portal_count; i++) {
        fw_vec2 from = fw_grid_center(grid, fwi_grid_cell(grid, grid->portals[i].from));
        fw_vec2 to = fw_grid_center(grid, fwi_grid_cell(grid, grid->portals[i].to));
        fw_draw_ring(list, from, 0.35f, 0.12f, grid_portal_color);
        fw_draw_arrow(list, from, to, 0.06f, fw_color_fade(grid_portal_color, 0.6f));
    }
}
