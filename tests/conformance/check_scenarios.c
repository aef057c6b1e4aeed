/* Every valid row of the Moving AI scenarios must get its listed length, on a grid that can be
 * edited and on a prepared one. A sample of rows also goes through the general search. */
#include "each_file.h"

#include "foewit/formats/map.h"
#include "foewit/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GENERAL_SAMPLE = 25 };

typedef enum mode { EDITABLE, SLICED, STATIC, MODES } mode;
static const char *const mode_names[MODES] = {"editable", "sliced", "static"};

static bool is_open(const fw_map *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height && map->costs[y * map->width + x];
}

/* Checked against the map itself, without the library's rules. */
static double walk(const fw_map *map, const fw_scenario_row *row, const fw_path *path) {
    double length = 0;
    fw_cell at = row->start;
    for (int32_t i = 0; i < path->count; i++) {
        fw_cell next = path->cells[i];
        bool allowed = abs(next.x - at.x) <= (i > 0) && abs(next.y - at.y) <= (i > 0) &&
                       is_open(map, next.x, next.y) && is_open(map, at.x, next.y) &&
                       is_open(map, next.x, at.y);
        length += !allowed ? HUGE_VAL : next.x != at.x && next.y != at.y ? sqrt(2) : i > 0;
        at = next;
    }
    return at.x == row->goal.x && at.y == row->goal.y ? length : HUGE_VAL;
}

static int32_t count_wrong(const fw_map *map, const fw_scenario *scenario, fw_search *search,
                           mode mode, fw_path *path) {
    int32_t wrong = 0;
    for (int32_t i = 0; i < scenario->count; i += mode == SLICED ? GENERAL_SAMPLE : 1) {
        const fw_scenario_row *row = &scenario->rows[i];
        fw_query query = {.start = row->start, .goal = row->goal};
        fw_status status = mode == SLICED ? fw_search_begin(search, &query) : FW_OK;
        while (mode == SLICED && (status = fw_search_step(search, 1000, path)) == FW_PENDING) {
        }
        status = mode == SLICED ? status : fw_search_find(search, &query, path);
        if (is_open(map, row->start.x, row->start.y) && is_open(map, row->goal.x, row->goal.y)) {
            wrong += status != FW_OK || fabs(walk(map, row, path) - row->length) > 0.01 ||
                     fabs(path->cost - row->length) > 0.01;
        } else {
            wrong += status != FW_UNREACHABLE;
        }
    }
    return wrong;
}

static bool check_modes(const char *file, const fw_map *map, const fw_scenario *scenario) {
    fw_grid *grid = NULL;
    fw_search *search = NULL;
    fw_path path = {.capacity = map->width * map->height};
    path.cells = malloc((size_t)path.capacity * sizeof *path.cells);
    bool right =
        path.cells &&
        fw_grid_create(&(fw_grid_desc){map->width, map->height, map->costs}, &grid) == FW_OK &&
        fw_search_create(&(fw_search_desc){.grid = grid}, &search) == FW_OK;
    for (mode mode = EDITABLE; right && mode < MODES; mode++) {
        right = mode != STATIC || fw_grid_prepare(grid) == FW_OK;
        int32_t wrong = count_wrong(map, scenario, search, mode, &path);
        if (wrong > 0) {
            printf("%s: %d rows wrong when %s\n", file, (int)wrong, mode_names[mode]);
            right = false;
        }
    }
    free(path.cells);
    fw_search_destroy(search);
    fw_grid_destroy(grid);
    return right;
}

static bool check_scenario(const char *file) {
    char map_file[4096];
    snprintf(map_file, sizeof map_file, "%.*s", (int)(strlen(file) - strlen(".scen")), file);
    fw_scenario *scenario = NULL;
    fw_map *map = NULL;
    fw_error error;
    bool loaded = fw_scenario_load(&(fw_source){.name = file}, &scenario, &error) == FW_OK &&
                  fw_map_load(&(fw_source){.name = map_file}, NULL, &map, &error) == FW_OK;
    if (!loaded) {
        puts(error.message);
    }
    bool right = loaded && scenario->count > 0 && check_modes(file, map, scenario);
    fw_map_destroy(map);
    fw_scenario_destroy(scenario);
    return right;
}

int main(int argc, char **argv) {
    return check_each_file(argc > 1 ? argv[1] : ".", "movingai/*.scen", check_scenario);
}
