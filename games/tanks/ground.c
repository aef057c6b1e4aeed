#include "tanks/ground.h"

fw_status tanks_create_ground(int32_t width, int32_t height, const uint8_t *terrain,
                              fw_grid **grid) {
    static const int32_t costs[GROUND_COUNT] = {
        [GROUND_EMPTY] = 1, [GROUND_BRICK] = 1,      [GROUND_GRASS] = 1,
        [GROUND_ICE] = 1,   [GROUND_MUD] = MUD_COST,
    };
    static const int32_t break_costs[GROUND_COUNT] = {[GROUND_BRICK] = BRICK_COST};
    static const bool opaque[GROUND_COUNT] = {[GROUND_BRICK] = true, [GROUND_STEEL] = true};
    return fw_grid_create(
        &(fw_grid_desc){
            .width = width,
            .height = height,
            .terrain = terrain,
            .moves = FW_MOVES_4,
            .classes = &(fw_movement){.costs = costs, .break_costs = break_costs, .size = TILE},
            .class_count = 1,
            .opaque = opaque,
            .terrain_count = GROUND_COUNT,
        },
        grid);
}

ground tanks_ground_at(const fw_grid *grid, fw_cell cell) {
    return fw_grid_contains(grid, cell) ? (ground)fw_grid_terrain(grid, cell) : GROUND_STEEL;
}

int32_t tanks_ground_under(const fw_grid *grid, fw_cell stand, ground kind) {
    int32_t count = 0;
    for (int32_t corner = 0; corner < TILE * TILE; corner++) {
        count += tanks_ground_at(grid, corner_of(stand, corner)) == kind;
    }
    return count;
}

bool tanks_ground_is_clear(const fw_grid *grid, fw_cell stand) {
    int32_t cost = fw_grid_cost(grid, TANK_CLASS, stand);
    return cost != FW_BLOCKED && cost <= MUD_COST;
}

int32_t tanks_bricks_ahead(const fw_grid *grid, fw_cell stand, heading toward, int32_t rows) {
    int32_t bricks = 0;
    for (int32_t row = 0; row < rows; row++) {
        ground left = tanks_ground_at(grid, cell_ahead(stand, toward, row, 0));
        ground right = tanks_ground_at(grid, cell_ahead(stand, toward, row, 1));
        if (left == GROUND_STEEL || right == GROUND_STEEL || left == GROUND_BASE ||
            right == GROUND_BASE) {
            return LANE_SHUT;
        }
        bricks += left == GROUND_BRICK || right == GROUND_BRICK;
    }
    return bricks;
}

heading tanks_line_of_fire(const fw_grid *grid, fw_cell stand, fw_cell target, int32_t bricks) {
    heading toward = heading_to(stand, target);
    int32_t gap = ahead_of(stand, toward, target) - TILE;
    bool open = abs(beside(stand, toward, target)) < TILE && gap >= 0 &&
                tanks_bricks_ahead(grid, stand, toward, gap) <= bricks;
    return open ? toward : NO_HEADING;
}
