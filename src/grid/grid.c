/* Making a grid, and the simple questions about it. */
#include "grid/upkeep.h"

#include "core/memory.h"
#include "core/numbers.h"
#include "grid/jump_map.h"

static bool grid_side_can_wrap(int32_t side, bool alternates) {
    return side >= 3 && !(alternates && side % 2 != 0);
}

static fw_status grid_check_desc(const fw_grid_desc *desc) {
    if (!desc || desc->width < 1 || desc->height < 1 ||
        (unsigned)desc->moves > FW_MOVES_HEX_EVEN_COLUMNS ||
        (unsigned)desc->corners > FW_CORNERS_ALWAYS || desc->class_count < 0 ||
        (desc->class_count > 0 && !desc->classes) || desc->terrain_count < 0) {
        return FW_BAD_ARGUMENT;
    }
    if (desc->width > FW_MAX_GRID_SIDE || desc->height > FW_MAX_GRID_SIDE ||
        desc->width * desc->height > FW_MAX_GRID_CELLS || desc->class_count > FW_MAX_CLASSES ||
        desc->terrain_count > FWI_TERRAINS) {
        return FW_OVER_LIMIT;
    }
    bool in_columns = desc->moves >= FW_MOVES_HEX_ODD_COLUMNS;
    bool in_rows = desc->moves >= FW_MOVES_HEX_ODD_ROWS && !in_columns;
    if ((desc->wrap_x && !grid_side_can_wrap(desc->width, in_columns)) ||
        (desc->wrap_y && !grid_side_can_wrap(desc->height, in_rows))) {
        return FW_UNSUPPORTED;
    }
    return FW_OK;
}

static void grid_lay_out(fw_grid *grid, const fw_grid_desc *desc) {
    grid->allocator = desc->allocator;
    grid->width = desc->width;
    grid->height = desc->height;
    grid->stride = desc->width + 2;
    grid->cell_count = grid->stride * (desc->height + 2);
    grid->moves = desc->moves;
    grid->corners = desc->corners;
    grid->wrap_x = desc->wrap_x;
    grid->wrap_y = desc->wrap_y;
    grid->wraps = desc->wrap_x || desc->wrap_y;
    for (int d = 0; d < FWI_DIRECTIONS; d++) {
        grid->offsets[d] = fwi_step_y[d] * grid->stride + fwi_step_x[d];
        bool diagonal = d >= FWI_SOUTH_EAST && !fwi_grid_is_hex(grid);
        grid->step_costs[d] = diagonal ? FWI_DIAGONAL : FWI_STRAIGHT;
    }
    grid->terrain_count = desc->terrain_count > 0 ? desc->terrain_count : FWI_TERRAINS;
    grid->chunk_columns = (desc->width + FWI_CHUNK - 1) / FWI_CHUNK;
    grid->chunk_count = grid->chunk_columns * ((desc->height + FWI_CHUNK - 1) / FWI_CHUNK);
}

static fw_status grid_read_classes(fw_grid *grid, const fw_grid_desc *desc) {
    int32_t count = fwi_max(desc->class_count, 1);
    grid->layers = fwi_allocate(&grid->allocator, (size_t)count, sizeof *grid->layers);
    if (!grid->layers) {
        return FW_OUT_OF_MEMORY;
    }
    grid->layer_count = count;
    for (int32_t i = 0; i < count; i++) {
        fw_movement movement = desc->class_count > 0 ? desc->classes[i] : (fw_movement){0};
        fw_status status = fwi_layer_describe(grid, &grid->layers[i], &movement);
        if (status != FW_OK) {
            return status;
        }
    }
    const fwi_layer *first = &grid->layers[0];
    for (int32_t t = 0; t < grid->terrain_count; t++) {
        bool solid = first->terrain_costs[t] == FW_BLOCKED || first->terrain_breaks[t];
        grid->terrain_opaque[t] = desc->opaque ? desc->opaque[t] : solid;
    }
    return FW_OK;
}

static fw_status grid_read_terrain(fw_grid *grid, const uint8_t *given) {
    grid->terrain = fwi_allocate(&grid->allocator, (size_t)grid->cell_count, 1);
    grid->flags = fwi_allocate_raw(&grid->allocator, (size_t)grid->cell_count, 1);
    if (!grid->terrain || !grid->flags) {
        return FW_OUT_OF_MEMORY;
    }
    memset(grid->flags, FWI_OPAQUE, (size_t)grid->cell_count);
    for (int32_t y = 0; y < grid->height; y++) {
        int32_t row = fwi_grid_index(grid, (fw_cell){0, y});
        for (int32_t x = 0; x < grid->width; x++) {
            uint8_t terrain = given ? given[y * grid->width + x] : 1;
            if (terrain >= grid->terrain_count) {
                return FW_BAD_COST;
            }
            grid->terrain[row + x] = terrain;
            grid->flags[row + x] = grid->terrain_opaque[terrain] ? FWI_OPAQUE : 0;
            grid->hash ^= fwi_grid_term(FWI_TERM_TERRAIN, row + x, 0, terrain);
        }
    }
    return FW_OK;
}

static fw_status grid_build_layers(fw_grid *grid) {
    grid->region_queue = fwi_allocate_raw(&grid->allocator, (size_t)grid->chunk_count,
                                          FWI_CHUNK_RIM * sizeof *grid->region_queue);
    bool built = grid->region_queue != NULL;
    for (int32_t i = 0; built && i < grid->layer_count; i++) {
        built = fwi_layer_build(grid, &grid->layers[i]);
    }
    return built ? FW_OK : FW_OUT_OF_MEMORY;
}

fw_status fw_grid_create(const fw_grid_desc *desc, fw_grid **grid) {
    if (!grid) {
        return FW_BAD_ARGUMENT;
    }
    *grid = NULL;
    fw_status status = grid_check_desc(desc);
    if (status != FW_OK) {
        return status;
    }
    fw_grid *made = fwi_allocate(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return FW_OUT_OF_MEMORY;
    }
    grid_lay_out(made, desc);
    status = grid_read_classes(made, desc);
    status = status == FW_OK ? grid_read_terrain(made, desc->terrain) : status;
    status = status == FW_OK ? grid_build_layers(made) : status;
    if (status != FW_OK) {
        fw_grid_destroy(made);
        return status;
    }
    *grid = made;
    return FW_OK;
}

void fw_grid_destroy(fw_grid *grid) {
    if (!grid) {
        return;
    }
    for (int32_t i = 0; i < grid->layer_count; i++) {
        fwi_layer_release(grid, &grid->layers[i]);
    }
    fwi_release(&grid->allocator, grid->layers);
    fwi_release(&grid->allocator, grid->terrain);
    fwi_release(&grid->allocator, grid->flags);
    fwi_release(&grid->allocator, grid->barriers);
    fwi_release(&grid->allocator, grid->portals);
    fwi_release(&grid->allocator, grid->region_queue);
    fwi_release(&grid->allocator, grid);
}

fw_status fw_grid_prepare(fw_grid *grid) {
    if (!grid) {
        return FW_BAD_ARGUMENT;
    }
    fw_status status = FW_OK;
    for (int32_t i = 0; status == FW_OK && i < grid->layer_count; i++) {
        if (fwi_layer_is_plain(grid, &grid->layers[i])) {
            status = fwi_jump_map_prepare(grid->layers[i].jump);
        }
    }
    return status;
}

int32_t fw_grid_width(const fw_grid *grid) {
    return grid ? grid->width : 0;
}

int32_t fw_grid_height(const fw_grid *grid) {
    return grid ? grid->height : 0;
}

fw_moves fw_grid_moves(const fw_grid *grid) {
    return grid ? grid->moves : FW_MOVES_8;
}

uint64_t fw_grid_hash(const fw_grid *grid) {
    return grid ? grid->hash : 0;
}

bool fw_grid_contains(const fw_grid *grid, fw_cell cell) {
    return grid && fwi_grid_contains(grid, cell);
}

int32_t fw_grid_terrain(const fw_grid *grid, fw_cell cell) {
    return fw_grid_contains(grid, cell) ? grid->terrain[fwi_grid_index(grid, cell)] : 0;
}

int32_t fw_grid_cost(const fw_grid *grid, int32_t movement, fw_cell cell) {
    const fwi_layer *layer = fwi_grid_layer(grid, movement);
    return layer && fwi_grid_contains(grid, cell) ? layer->costs[fwi_grid_index(grid, cell)] : 0;
}

double fw_grid_step_cost(const fw_grid *grid, int32_t movement, fw_cell from, fw_cell to) {
    int32_t entry = fw_grid_cost(grid, movement, to);
    if (entry == FW_BLOCKED || fw_grid_cost(grid, movement, from) == FW_BLOCKED) {
        return 0;
    }
    int32_t index = fwi_grid_index(grid, from);
    int32_t cost = fwi_grid_portal_cost(grid, index, fwi_grid_index(grid, to)) * FWI_STRAIGHT;
    int direction = fwi_grid_direction_to(grid, from, to);
    if (direction >= 0 && grid->layers[movement].exits[index] >> direction & 1) {
        int32_t on_foot = entry * grid->step_costs[direction];
        cost = cost == FW_BLOCKED ? on_foot : fwi_min(cost, on_foot);
    }
    return (double)cost / FWI_STRAIGHT;
}

bool fw_grid_connected(const fw_grid *grid, int32_t movement, fw_cell a, fw_cell b) {
    if (fw_grid_cost(grid, movement, a) == FW_BLOCKED ||
        fw_grid_cost(grid, movement, b) == FW_BLOCKED) {
        return false;
    }
    const fwi_layer *layer = &grid->layers[movement];
    return fwi_region_of(grid, layer, a) == fwi_region_of(grid, layer, b);
}

/* Marks the region of `first` as seen and returns its size. */
static int32_t grid_measure_region(const fw_grid *grid, const fwi_layer *layer, int32_t first,
                                   bool *seen, int32_t *queue) {
    int32_t count = 0;
    queue[count++] = first;
    seen[first] = true;
    for (int32_t i = 0; i < count; i++) {
        for (unsigned left = layer->regions.links[queue[i]]; left; left &= left - 1) {
            int32_t next = fwi_grid_step(grid, queue[i], fwi_lowest_bit(left));
            if (!seen[next]) {
                seen[next] = true;
                queue[count++] = next;
            }
        }
    }
    return count;
}

fw_status fw_grid_largest_region(const fw_grid *grid, int32_t movement, fw_cell *cell) {
    const fwi_layer *layer = fwi_grid_layer(grid, movement);
    if (!layer || !cell) {
        return FW_BAD_ARGUMENT;
    }
    bool *seen = fwi_allocate(&grid->allocator, (size_t)grid->cell_count, sizeof *seen);
    int32_t *queue = fwi_allocate_raw(&grid->allocator, (size_t)grid->cell_count, sizeof *queue);
    fw_status status = seen && queue ? FW_UNREACHABLE : FW_OUT_OF_MEMORY;
    int32_t largest = 0;
    for (int32_t index = 0; seen && queue && index < grid->cell_count; index++) {
        if (layer->costs[index] == FW_BLOCKED || seen[index]) {
            continue;
        }
        int32_t size = grid_measure_region(grid, layer, index, seen, queue);
        if (size > largest) {
            largest = size;
            *cell = fwi_grid_cell(grid, index);
            status = FW_OK;
        }
    }
    fwi_release(&grid->allocator, seen);
    fwi_release(&grid->allocator, queue);
    return status;
}
