#include "tactics/skirmish.h"

#include "common/numbers.h"
#include "foewit/random.h"
#include "foewit/range.h"

#include <stdlib.h>

enum { SIDE = 16, ARMY = 8, FIXED_CLASSES = 5, CAMP_WIDTH = 3, CAMP_TOP = 4, CAMP_HEIGHT = 8 };
enum { PATCHES = 9, DEPLOYMENT_REACH = 12 };

/* Every random army has the first FIXED_CLASSES of these. */
static const int32_t army[ARMY] = {CLASS_HERO,   CLASS_INFANTRY, CLASS_ARCHER, CLASS_CAVALRY,
                                   CLASS_HEALER, CLASS_FLYER,    CLASS_GUARD,  CLASS_INFANTRY};

static fw_cell opposite(fw_cell cell) {
    return (fw_cell){SIDE - 1 - cell.x, SIDE - 1 - cell.y};
}

static void paint_both(scenario *scenario, fw_cell cell, uint8_t ground) {
    scenario->ground[cell.y * SIDE + cell.x] = ground;
    scenario->ground[opposite(cell).y * SIDE + opposite(cell).x] = ground;
}

static void paint_patch(scenario *scenario, fw_random *random, uint8_t ground) {
    fw_cell cell;
    cell.x = fw_random_between(random, 0, SIDE - 1);
    cell.y = fw_random_between(random, 0, SIDE - 1);
    for (int32_t left = ground == GROUND_FORT ? 1 : fw_random_between(random, 3, 8); left > 0;
         left--) {
        paint_both(scenario, cell, ground);
        int32_t *axis = fw_random_chance(random, 0.5f) ? &cell.x : &cell.y;
        *axis = clamp_int(*axis + (fw_random_chance(random, 0.5f) ? 1 : -1), 0, SIDE - 1);
    }
}

/* The camps are clear, and a winding strip free of lakes joins them. */
static void paint_field(scenario *scenario, fw_random *random) {
    static const uint8_t patches[PATCHES] = {GROUND_FOREST, GROUND_FOREST,   GROUND_FOREST,
                                             GROUND_FOREST, GROUND_MOUNTAIN, GROUND_MOUNTAIN,
                                             GROUND_LAKE,   GROUND_LAKE,     GROUND_FORT};
    for (int32_t i = 0; i < PATCHES; i++) {
        paint_patch(scenario, random, patches[i]);
    }
    for (int32_t i = 0; i < CAMP_WIDTH * CAMP_HEIGHT; i++) {
        paint_both(scenario, (fw_cell){i % CAMP_WIDTH, CAMP_TOP + i / CAMP_WIDTH}, GROUND_GRASS);
    }
    fw_cell cell = {CAMP_WIDTH, fw_random_between(random, CAMP_TOP, CAMP_TOP + CAMP_HEIGHT - 1)};
    while (cell.x <= SIDE / 2) {
        if (scenario->ground[cell.y * SIDE + cell.x] == GROUND_LAKE) {
            paint_both(scenario, cell, GROUND_ROAD);
        }
        int32_t toward_middle = cell.x == SIDE / 2 - 1 ? clamp_int(SIDE / 2 - cell.y, -1, 1) : 0;
        cell.y += toward_middle;
        cell.x += toward_middle == 0;
    }
}

fw_status skirmish_generate(skirmish_kind kind, uint64_t seed, scenario *scenario,
                            fw_error *error) {
    static const int32_t recruits[] = {CLASS_INFANTRY, CLASS_GUARD, CLASS_CAVALRY, CLASS_ARCHER,
                                       CLASS_FLYER};
    fw_moves moves = kind == SKIRMISH_HEX ? FW_MOVES_HEX_ODD_ROWS : FW_MOVES_4;
    fw_status status = scenario_set_board(scenario, SIDE, SIDE, moves, error);
    if (status != FW_OK) {
        return status;
    }
    scenario->by_priority = kind == SKIRMISH_PRIORITY;
    scenario->first_team = seed % 2 ? TEAM_PLAYER : TEAM_ENEMY;
    scenario->round_limit = USUAL_ROUND_LIMIT;
    fw_random random = fw_random_seed(~seed); /* the dice use the seed itself */
    paint_field(scenario, &random);
    for (int32_t i = 0; i < ARMY; i++) {
        int32_t unit_class =
            i < FIXED_CLASSES ? army[i] : recruits[fw_random_below(&random, COUNT_OF(recruits))];
        fw_cell cell = {fw_random_between(&random, 0, CAMP_WIDTH - 1),
                        CAMP_TOP + (i * 3 + 3) % CAMP_HEIGHT};
        int32_t item = fw_random_chance(&random, 0.25f) ? ITEM_POTION + 1 : 0;
        scenario_add_unit(scenario, TEAM_PLAYER, unit_class, cell)->items[0] = item;
        scenario_add_unit(scenario, TEAM_ENEMY, unit_class, opposite(cell))->items[0] = item;
    }
    return FW_OK;
}

static fw_status find_middle(const fw_grid *grid, fw_cell *middle) {
    fw_status status = fw_grid_largest_region(grid, ON_FOOT, middle);
    fw_cell known = *middle, center = {fw_grid_width(grid) / 2, fw_grid_height(grid) / 2};
    for (int32_t y = 0; status == FW_OK && y < fw_grid_height(grid); y++) {
        for (int32_t x = 0; x < fw_grid_width(grid); x++) {
            fw_cell cell = {x, y};
            if (fw_grid_distance(grid, cell, center) < fw_grid_distance(grid, *middle, center) &&
                fw_grid_connected(grid, ON_FOOT, cell, known)) {
                *middle = cell;
            }
        }
    }
    return status;
}

/* The free cell that lies farthest toward the team's own end. */
static fw_cell find_post(const scenario *scenario, const fw_cell *cells, int32_t count,
                         int32_t team) {
    fw_cell post = cells[0];
    int32_t best = INT32_MIN;
    for (int32_t i = 0; i < count; i++) {
        fw_cell offset = {cells[i].x - cells[0].x, cells[i].y - cells[0].y};
        bool is_tall = scenario->height > 2 * scenario->width;
        int32_t along = is_tall ? offset.y : offset.x, across = is_tall ? offset.x : offset.y;
        int32_t depth = (team == TEAM_PLAYER ? -along : along) * 4 - abs(across);
        for (int32_t k = 0; k < scenario->unit_count && depth > best; k++) {
            const fw_cell *taken = &scenario->units[k].cell;
            depth = taken->x == cells[i].x && taken->y == cells[i].y ? INT32_MIN : depth;
        }
        post = depth > best ? cells[i] : post;
        best = max_int(best, depth);
    }
    return post;
}

static fw_status deploy_on(const fw_grid *grid, fw_range *range, scenario *scenario) {
    fw_cell middle = {0, 0};
    fw_status status = find_middle(grid, &middle);
    if (status == FW_OK) {
        status = fw_range_find(range, &(fw_range_query){middle, ON_FOOT, DEPLOYMENT_REACH});
    }
    int32_t count = 0;
    const fw_cell *cells = fw_range_cells(range, &count);
    for (int32_t i = 0; count >= 2 && i < 2 * clamp_int(count / 6, 1, ARMY); i++) {
        scenario_add_unit(scenario, i % 2, army[i / 2], find_post(scenario, cells, count, i % 2));
    }
    return status;
}

fw_status skirmish_deploy(scenario *scenario, fw_error *error) {
    fw_grid *grid;
    fw_range *range = NULL;
    fw_status status = scenario_make_grid(scenario, &grid, error);
    if (status != FW_OK) {
        return status;
    }
    status = fw_range_create(&(fw_range_desc){.grid = grid}, &range);
    status = status == FW_OK ? deploy_on(grid, range, scenario) : status;
    fw_range_destroy(range);
    fw_grid_destroy(grid);
    if (status < 0) {
        return fw_error_set(error, status, NULL, 0, "%s", fw_status_name(status));
    }
    return scenario->unit_count > 0
               ? FW_OK
               : fw_error_set(error, FW_BAD_DATA, NULL, 0,
                              "the map has no open ground with room for two armies");
}
