/* Who can see whom, drawn as lit ground with a bright edge. */
#include "common/palette.h"
#include "tanks/view.h"

/* The cells along a side of the square that sight can reach, with a dark border. */
enum { SIGHT_REACH = SIGHT_TILES * TILE + 1, SIGHT_SIDE = 2 * SIGHT_REACH + TILE };

static const float edge_width = 0.09f;

typedef struct lit_ground {
    fw_cell corner;
    bool cells[SIGHT_SIDE][SIGHT_SIDE];
} lit_ground;

/* Whether an enemy at `stand` would see the player in `slot`, or the enemy in `slot` would see a
 * player at `stand`. */
static bool is_in_view(const world *world, int32_t slot, fw_cell stand) {
    const fw_grid *grid = world->stage.grid;
    fw_cell own = nearest_stand(&world->tanks[slot]);
    if (!tanks_ground_is_clear(grid, stand)) {
        return false;
    }
    bool looks = is_enemy(world, slot);
    bool hidden = looks ? tanks_ground_under(grid, stand, GROUND_GRASS) == TILE * TILE
                        : tanks_is_hidden(world, slot);
    return (!hidden || are_touching(own, stand)) &&
           tanks_in_sight(world, looks ? own : stand, looks ? stand : own);
}

static void light_ground(const world *world, int32_t slot, lit_ground *lit) {
    fw_cell own = nearest_stand(&world->tanks[slot]);
    *lit = (lit_ground){.corner = {own.x - SIGHT_REACH, own.y - SIGHT_REACH}};
    for (int32_t y = 1; y < SIGHT_SIDE - TILE; y++) {
        for (int32_t x = 1; x < SIGHT_SIDE - TILE; x++) {
            if (is_in_view(world, slot, (fw_cell){lit->corner.x + x, lit->corner.y + y})) {
                lit->cells[y][x] = lit->cells[y][x + 1] = true;
                lit->cells[y + 1][x] = lit->cells[y + 1][x + 1] = true;
            }
        }
    }
}

void tanks_draw_sight(const world *world, int32_t slot, fw_draw_list *list) {
    lit_ground lit;
    light_ground(world, slot, &lit);
    fw_color edge = fw_color_fade(SIGHT_COLOR, 0.85f);
    for (int32_t y = 1; y < SIGHT_SIDE; y++) {
        float run_start = 0;
        for (int32_t x = 1; x < SIGHT_SIDE; x++) {
            fw_vec2 at = {(float)(lit.corner.x + x), (float)(lit.corner.y + y)};
            bool here = lit.cells[y][x], left = lit.cells[y][x - 1];
            if (here && !left) {
                run_start = at.x;
            } else if (left && !here) {
                fw_draw_rect(list, (fw_rect){run_start, at.y, at.x - run_start, 1},
                             fw_color_fade(SIGHT_COLOR, 0.16f));
            }
            if (here != left) {
                fw_draw_rect(list, (fw_rect){at.x - edge_width / 2, at.y, edge_width, 1}, edge);
            }
            if (here != lit.cells[y - 1][x]) {
                fw_draw_rect(list, (fw_rect){at.x, at.y - edge_width / 2, 1, edge_width}, edge);
            }
        }
    }
}
