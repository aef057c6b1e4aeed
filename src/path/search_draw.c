/* Pictures of a path and of the search behind it. */
#include "path/search.h"

#include "core/numbers.h"
#include "path/jump_search.h"

typedef struct search_shading {
    const fw_search *search;
    fw_color expanded, frontier;
} search_shading;

static fw_color search_cell_color(const void *user, int32_t index) {
    const search_shading *shading = user;
    uint32_t bits = shading->search->progress.heading_bits;
    const fwi_node *nodes = fwi_search_node(shading->search, (uint32_t)index << bits);
    fw_color color = 0;
    for (uint32_t i = 0; i < 1u << bits && color != shading->expanded; i++) {
        if (nodes[i] != FWI_NODE_UNREACHED) {
            color = nodes[i] & FWI_NODE_CLOSED ? shading->expanded : shading->frontier;
        }
    }
    return color;
}

/* Lines thicken when so many cells are in view that they would be too thin to see. */
static float search_pen(const fw_draw_list *list) {
    enum { CELLS_AT_USUAL_WIDTH = 64 };
    fw_rect view = fw_draw_visible(list);
    return fwi_maxf(1, fwi_maxf(view.width, view.height) / CELLS_AT_USUAL_WIDTH);
}

/* A jump search skips most cells, so each of its nodes is shown with the jump that led there.
 * Of very many, an even sample covers the same ground. */
static void search_draw_jumps(const fw_search *search, fw_color color, fw_draw_list *list) {
    enum { MOST_NODES = 1 << 15 };
    float pen = search_pen(list);
    int32_t count = fwi_jump_search_node_count(search->jump);
    for (int32_t i = 0; i < count; i += 1 + count / MOST_NODES) {
        fw_cell cell, parent;
        fwi_jump_search_node(search->jump, i, &cell, &parent);
        if (fw_grid_distance(search->grid, parent, cell) > 1) {
            fw_draw_line(list, fw_grid_center(search->grid, parent),
                         fw_grid_center(search->grid, cell), 0.12f * pen, color);
        }
        fw_grid_draw_cell(search->grid, cell, fwi_maxf(1, pen / 2), color, list);
    }
}

void fw_search_draw(const fw_search *search, fw_color color, fw_draw_list *list) {
    if (!search || !list) {
        return;
    }
    if (search->engine == FWI_ENGINE_JUMP) {
        search_draw_jumps(search, color, list);
    } else if (search->engine == FWI_ENGINE_GENERAL) {
        search_shading shading = {search, color, fw_color_fade(color, 0.45f)};
        fwi_grid_paint(search->grid, search_cell_color, &shading, list);
    }
}

static bool path_draw_is_straight(const fw_grid *grid, const fw_cell *cells) {
    fw_cell in = fwi_grid_displacement(grid, cells[0], cells[1]);
    return !grid->wraps && fwi_same_cell(in, fwi_grid_displacement(grid, cells[1], cells[2]));
}

void fw_path_draw(const fw_path *path, const fw_grid *grid, fw_color color, fw_draw_list *list) {
    int32_t count = path && path->cells && grid ? fwi_min(path->count, path->capacity) : 0;
    for (int32_t i = 0; i < count; i++) {
        count = fwi_grid_contains(grid, path->cells[i]) ? count : i;
    }
    if (count <= 0) {
        return;
    }
    fw_vec2 from = fw_grid_center(grid, path->cells[0]);
    float pen = search_pen(list), joint = 0.1f * pen;
    fw_draw_ring(list, from, 0.3f * pen, 0.14f * pen, color);
    for (int32_t i = 1; i < count; i++) {
        fw_vec2 to = fw_grid_center(grid, path->cells[i]), way = fwi_subtract(to, from);
        bool is_hidden = way.x * way.x + way.y * way.y < joint * joint;
        if (i + 1 == count || !(is_hidden || path_draw_is_straight(grid, &path->cells[i - 1]))) {
            fw_draw_line(list, from, to, 2 * joint, color);
            fw_draw_circle(list, to, joint, color);
            from = to;
        }
    }
    fw_draw_circle(list, from, 0.32f * pen, color);
}
