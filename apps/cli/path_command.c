/* foewit path: one query on one map. */
#include "map_files.h"

#include "common/language.h"
#include "foewit/maths.h"
#include "foewit/path.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOVES_OF_MAP = -1, MOVES_HEX = 2 };

static const fw_color searched_color = 0x3f9fd870, path_color = 0xe0342aff;

typedef struct path_request {
    const char *file, *legend, *svg;
    int64_t moves, layout, corners, size;
    fw_query query;
    bool json;
} path_request;

static int read_cell(const char *what, const char *word, const path_request *request,
                     const fw_map *map, fw_cell *cell) {
    char *comma, *end;
    long long x = strtoll(word, &comma, 10);
    long long y = strtoll(comma + (*comma == ','), &end, 10);
    if (comma == word || *comma != ',' || end == comma + 1 || *end) {
        return cli_fail("the %s must be a cell such as 3,14, not \"%s\"", what, word);
    }
    if (x < 0 || y < 0 || x >= map->width || y >= map->height) {
        phrase origin =
            phrase_format(" (0,0 is Tiled's %d,%d)", (int)map->origin.x, (int)map->origin.y);
        return cli_fail("%s: the %s %s is outside the map, whose cells run from 0,0 to %d,%d%s",
                        request->file, what, word, (int)map->width - 1, (int)map->height - 1,
                        map->origin.x != 0 || map->origin.y != 0 ? origin.text : "");
    }
    *cell = (fw_cell){(int32_t)x, (int32_t)y};
    return EXIT_OK;
}

static int make_grid(const path_request *request, const fw_map *map, fw_grid **grid) {
    fw_moves moves = map->moves;
    if (request->layout >= 0 || (request->moves == MOVES_HEX && moves == FW_MOVES_8)) {
        moves = (fw_moves)(FW_MOVES_HEX_ODD_ROWS + (request->layout >= 0 ? request->layout : 0));
    }
    if (request->moves == FW_MOVES_8 || request->moves == FW_MOVES_4) {
        if (moves != FW_MOVES_8) {
            return cli_fail("%s: %s is hexagonal, so --moves must be hex", request->file,
                            request->layout >= 0 ? "--hex-layout" : "the map");
        }
        moves = (fw_moves)request->moves;
    }
    fw_grid_desc desc = {.width = map->width,
                         .height = map->height,
                         .terrain = map->costs,
                         .moves = moves,
                         .corners = (fw_corners)request->corners,
                         .classes = &(fw_movement){.size = (int32_t)request->size},
                         .class_count = 1};
    fw_status status = fw_grid_create(&desc, grid);
    if (status == FW_UNSUPPORTED) {
        return cli_fail("--size above 1 is not supported on hexagons");
    }
    return status == FW_OK ? EXIT_OK : cli_fail("%s: %s", request->file, fw_status_name(status));
}

static const char *status_word(fw_status status) {
    return status == FW_OK ? "found" : status == FW_PARTIAL ? "partial" : "unreachable";
}

/* NULL for a whole path. */
static const char *reason_for(const fw_path *path) {
    static const char *const reasons[FW_SHORTFALL_EDITS + 1] = {
        [FW_SHORTFALL_START_BLOCKED] = "the start is blocked",
        [FW_SHORTFALL_GOAL_BLOCKED] = "the goal is blocked",
        [FW_SHORTFALL_NO_ROUTE] = "no route joins the two cells"};
    return reasons[path->shortfall];
}

static phrase summarise(fw_status status, const fw_path *path) {
    if (status == FW_UNREACHABLE) {
        return phrase_format("unreachable: %s", reason_for(path));
    }
    phrase outcome = phrase_format(status == FW_OK ? "found" : "partial (%s)", reason_for(path));
    return phrase_format("%s: cost %.4f, %d cells, %d nodes searched", outcome.text, path->cost,
                         (int)path->count, (int)path->nodes);
}

/* The cells are printed as they come: as JSON values, millions of them would take gigabytes. */
static void print_json(fw_status status, const fw_path *path) {
    printf("{\"status\":\"%s\",", status_word(status));
    if (reason_for(path)) {
        printf("\"reason\":\"%s\",", reason_for(path));
    }
    char cost[FW_NUMBER_SIZE] = "null";
    if (status != FW_UNREACHABLE) {
        fw_number_format(path->cost, 6, cost);
    }
    printf("\"cost\":%s,\"nodes\":%d,\"cells\":[", cost, (int)path->nodes);
    for (int32_t i = 0; i < path->count; i++) {
        printf("%s[%d,%d]", i > 0 ? "," : "", (int)path->cells[i].x, (int)path->cells[i].y);
    }
    puts("]}");
}

static void print_text(fw_status status, const fw_path *path) {
    enum { CELLS_A_LINE = 10 };
    puts(summarise(status, path).text);
    for (int32_t i = 0; i < path->count; i++) {
        bool ends_line = (i + 1) % CELLS_A_LINE == 0 || i + 1 == path->count;
        printf("%d,%d%c", (int)path->cells[i].x, (int)path->cells[i].y, ends_line ? '\n' : ' ');
    }
}

static int write_picture(const path_request *request, const fw_grid *grid, const fw_search *search,
                         fw_status status, const fw_path *path) {
    fw_draw_list *list;
    int code = cli_begin_map_picture(grid, summarise(status, path).text, &list);
    if (code == EXIT_OK) {
        fw_grid_draw(grid, 0, list);
        fw_search_draw(search, searched_color, list);
        fw_path_draw(path, grid, path_color, list);
        fw_draw_ring(list, fw_grid_center(grid, request->query.start), 0.3f, 0.14f, path_color);
        fw_draw_ring(list, fw_grid_center(grid, request->query.goal), 0.45f, 0.08f, path_color);
        code = cli_write_svg(request->svg, list);
    }
    fw_draw_list_destroy(list);
    return code;
}

static int answer(const path_request *request, const fw_grid *grid) {
    fw_search *search;
    fw_path path = {.capacity = fw_grid_width(grid) * fw_grid_height(grid)};
    fw_status status = fw_search_create(&(fw_search_desc){.grid = grid}, &search);
    if (status == FW_OK) {
        /* No cheapest path visits a cell twice. */
        path.cells = malloc((size_t)path.capacity * sizeof *path.cells);
        status = path.cells ? fw_search_find(search, &request->query, &path) : FW_OUT_OF_MEMORY;
    }
    int code = status < 0 ? cli_fail("%s: %s", request->file, fw_status_name(status)) : EXIT_OK;
    if (code == EXIT_OK && request->svg) {
        code = write_picture(request, grid, search, status, &path);
    }
    if (code == EXIT_OK) {
        (request->json ? print_json : print_text)(status, &path);
        code = status == FW_UNREACHABLE ? EXIT_NEGATIVE : EXIT_OK;
    }
    free(path.cells);
    fw_search_destroy(search);
    return code;
}

extern const command path_command;

static int run_path(int argc, char **argv) {
    static const char *const moves[] = {"8", "4", "hex", NULL};
    static const char *const layouts[] = {"odd-rows", "even-rows", "odd-columns", "even-columns",
                                          NULL};
    static const char *const corners[] = {"never", "one", "always", NULL};
    path_request request = {.moves = MOVES_OF_MAP, .layout = -1, .size = 1};
    double turn_cost = 0;
    const option_spec specs[] = {
        {"moves", .integer = &request.moves, .choices = moves},
        {"hex-layout", .integer = &request.layout, .choices = layouts},
        {"corners", .integer = &request.corners, .choices = corners},
        {"size", .integer = &request.size, .least = 1, .most = FW_MAX_UNIT_SIZE},
        {"partial", .flag = &request.query.partial},
        {"leave-blocked-start", .flag = &request.query.leave_blocked_start},
        {"turn-cost", .real = &turn_cost, .most = FW_MAX_TURN_COST},
        {"smooth", .flag = &request.query.smooth},
        {"legend", .text = &request.legend},
        {"svg", .text = &request.svg, .is_output = true},
        {0},
    };
    arguments given = cli_parse(&path_command, argc, argv, specs, 3, 3);
    request.file = given.words[0];
    request.json = given.json;
    request.query.turn_cost = (float)turn_cost;
    fw_map *map = NULL;
    fw_grid *grid = NULL;
    int code = cli_load_map(request.file, request.legend, false, &map);
    code = code ? code : read_cell("start", given.words[1], &request, map, &request.query.start);
    code = code ? code : read_cell("goal", given.words[2], &request, map, &request.query.goal);
    code = code ? code : make_grid(&request, map, &grid);
    fw_map_destroy(map);
    code = code ? code : answer(&request, grid);
    fw_grid_destroy(grid);
    return code;
}

const command path_command = {
    .name = "path",
    .summary = "find the cheapest path between two cells of a map",
    .help = "usage: foewit path MAP X,Y X,Y [options]\n"
            "\n"
            "MAP is a Moving AI map, a Tiled map, or plain text: . costs 1, 1 to 9 cost that\n"
            "much, and # blocks. Cells count from 0,0 at the top left. Exits 1 with no path.\n"
            "An infinite Tiled map is first cut to the box of its tiles.\n"
            "\n"
            "  --moves 4|8|hex             default 8, or hex for a hexagonal Tiled map\n"
            "  --hex-layout NAME           what is pushed by half a cell: odd-rows (default),\n"
            "                              even-rows, odd-columns or even-columns\n"
            "  --corners never|one|always  how many corners a diagonal may cut (default never)\n"
            "  --size N                    the unit covers N x N cells from its top left one\n"
            "  --partial                   with no way to the goal, go as near as possible\n"
            "  --leave-blocked-start       allow a first step out of a wall\n"
            "  --turn-cost C               add C at each change of heading\n"
            "  --smooth                    waypoints only: at any angle, or the fewest turns\n"
            "  --legend FILE               what the map's characters or tiles cost\n"
            "  --svg FILE                  draw the map, the cells searched and the path\n"
            "  --json                      print one JSON object\n"
            "\n"
            "example: foewit path cave.txt 0,0 12,7 --moves 4 --size 2 --svg path.svg\n",
    .run = run_path,
};
