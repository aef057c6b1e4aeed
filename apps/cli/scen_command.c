/* foewit scen: times and checks every query of a Moving AI scenario file. */
#include "map_files.h"

#include "common/language.h"
#include "foewit/path.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double length_tolerance = 0.01;

enum { WRONG_ROWS_SHOWN = 10, PROGRESS_EVERY = 256 };

/* Counts the memory in use. Each block has its size in front of it. */
typedef union block_head {
    size_t size;
    max_align_t alignment;
} block_head;

static void *metered_allocate(void *user, size_t size) {
    block_head *head = malloc(sizeof *head + size);
    if (!head) {
        return NULL;
    }
    head->size = size;
    *(size_t *)user += size;
    return head + 1;
}

static void metered_release(void *user, void *block) {
    block_head *head = (block_head *)block - 1;
    *(size_t *)user -= head->size;
    free(head);
}

typedef struct trial {
    const char *file;
    fw_scenario *scenario;
    fw_map *map;
    fw_grid *grid;
    fw_search *search;
    fw_path path;
    size_t bytes;
    int32_t queries, wrong, skipped;
    double setup_seconds, query_seconds;
} trial;

static bool is_readable(const char *path) {
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

/* Tries the name that the rows give, then that name without its folders, then the file's own. */
static int load_map_beside(trial *trial) {
    const char *file = trial->file, *named = trial->scenario->map, *bare = named;
    for (const char *at = named; *at; at++) {
        bare = *at == '/' || *at == '\\' ? at + 1 : bare;
    }
    const char *slash = strrchr(file, '/'), *dot = strrchr(file, '.');
    int folder = slash ? (int)(slash + 1 - file) : 0;
    char paths[3][FILENAME_MAX];
    snprintf(paths[0], FILENAME_MAX, "%.*s%s", folder, file, named);
    snprintf(paths[1], FILENAME_MAX, "%.*s%s", folder, file, bare);
    snprintf(paths[2], FILENAME_MAX, "%.*s", dot && dot > file + folder ? (int)(dot - file) : 0,
             file);
    for (int i = *bare ? 0 : 2; i < 3; i++) {
        if (is_readable(paths[i])) {
            return cli_load_map(paths[i], NULL, false, &trial->map);
        }
    }
    return cli_fail("%s: its map %s is not beside it; name one with --map", file, bare);
}

static int check_rows_fit(const trial *trial) {
    const fw_scenario *scenario = trial->scenario;
    const fw_map *map = trial->map;
    for (const fw_scenario_row *row = scenario->rows; row < scenario->rows + scenario->count;
         row++) {
        if (scenario->width != map->width || scenario->height != map->height) {
            return cli_fail("%s:%d: the row is for a map of %dx%d, but the map is %dx%d",
                            trial->file, (int)row->line, (int)scenario->width,
                            (int)scenario->height, (int)map->width, (int)map->height);
        }
        if (row->start.x >= map->width || row->start.y >= map->height ||
            row->goal.x >= map->width || row->goal.y >= map->height) {
            return cli_fail("%s:%d: a cell is outside the map", trial->file, (int)row->line);
        }
    }
    return EXIT_OK;
}

static fw_status set_up(trial *trial, bool is_static) {
    const fw_map *map = trial->map;
    trial->path.capacity = map->width * map->height;
    trial->path.cells = malloc((size_t)trial->path.capacity * sizeof(fw_cell));
    fw_allocator meter = {metered_allocate, metered_release, &trial->bytes};
    fw_grid_desc desc = {map->width, map->height, map->costs, map->moves, .allocator = meter};
    double began = cli_cpu_seconds();
    fw_status status = trial->path.cells ? fw_grid_create(&desc, &trial->grid) : FW_OUT_OF_MEMORY;
    if (status == FW_OK && is_static) {
        status = fw_grid_prepare(trial->grid);
    }
    if (status == FW_OK) {
        status = fw_search_create(&(fw_search_desc){trial->grid, meter}, &trial->search);
    }
    trial->setup_seconds = cli_cpu_seconds() - began;
    return status;
}

static bool is_skipped(const trial *trial, const fw_scenario_row *row) {
    return fw_grid_cost(trial->grid, 0, row->start) == FW_BLOCKED ||
           fw_grid_cost(trial->grid, 0, row->goal) == FW_BLOCKED;
}

/* HUGE_VAL if the path has a step that cannot be taken, or does not join the row's two cells. */
static double walk(const trial *trial, const fw_scenario_row *row) {
    const fw_path *path = &trial->path;
    if (path->count == 0 || memcmp(&path->cells[0], &row->start, sizeof(fw_cell)) != 0 ||
        memcmp(&path->cells[path->count - 1], &row->goal, sizeof(fw_cell)) != 0) {
        return HUGE_VAL;
    }
    double length = 0;
    for (int32_t i = 1; i < path->count; i++) {
        double step = fw_grid_step_cost(trial->grid, 0, path->cells[i - 1], path->cells[i]);
        length += step > 0 ? step : HUGE_VAL;
    }
    return length;
}

static void check_row(trial *trial, const fw_scenario_row *row) {
    double length = walk(trial, row);
    /* The published files give the length 0 to a pair of cells that no route joins. */
    bool rightly_none = row->length == 0 && trial->path.count == 0;
    if (!rightly_none && fabs(length - row->length) > length_tolerance &&
        trial->wrong++ < WRONG_ROWS_SHOWN) {
        phrase found = phrase_format(length < HUGE_VAL ? "%.4f" : "no path", length);
        cli_fail("%s:%d: the row gives %.4f, but the search found %s", trial->file, (int)row->line,
                 row->length, found.text);
    }
}

/* The timed pass comes first and does nothing else. A second pass checks the same answers. */
static fw_status run_pass(trial *trial, bool checks) {
    const fw_scenario *scenario = trial->scenario;
    trial->queries = trial->skipped = 0;
    for (int32_t i = 0; i < scenario->count; i++) {
        const fw_scenario_row *row = &scenario->rows[i];
        if (i % PROGRESS_EVERY == 0) {
            cli_progress(checks ? "checking" : "timing", i, scenario->count);
        }
        if (is_skipped(trial, row)) {
            trial->skipped++;
            continue;
        }
        fw_query query = {.start = row->start, .goal = row->goal};
        fw_status status = fw_search_find(trial->search, &query, &trial->path);
        if (status < 0) {
            return status;
        }
        trial->queries++;
        if (checks) {
            check_row(trial, row);
        }
    }
    cli_progress("", 0, 0);
    return FW_OK;
}

static int run_trial(trial *trial, bool is_static, bool json) {
    fw_status status = set_up(trial, is_static);
    double began = cli_cpu_seconds();
    status = status == FW_OK ? run_pass(trial, false) : status;
    trial->query_seconds = cli_cpu_seconds() - began;
    status = status == FW_OK ? run_pass(trial, true) : status;
    if (status != FW_OK) {
        return cli_fail("%s: %s", trial->file, fw_status_name(status));
    }
    double mean_us = trial->queries > 0 ? trial->query_seconds * 1e6 / trial->queries : 0;
    double setup_ms = trial->setup_seconds * 1e3;
    if (json) {
        cli_print_json(json_pack("{si si si sf sf sI}", "queries", trial->queries, "wrong",
                                 trial->wrong, "skipped", trial->skipped, "mean_us",
                                 round(mean_us * 1e3) / 1e3, "setup_ms",
                                 round(setup_ms * 1e3) / 1e3, "bytes", (json_int_t)trial->bytes));
    } else {
        printf("%d queries, %d wrong, %d skipped\n", (int)trial->queries, (int)trial->wrong,
               (int)trial->skipped);
        printf("%.2f us a query, %.1f ms to set up, %zu bytes (%.1f a cell)\n", mean_us, setup_ms,
               trial->bytes, (double)trial->bytes / trial->path.capacity);
    }
    return trial->wrong > 0 ? EXIT_NEGATIVE : EXIT_OK;
}

extern const command scen_command;

static int run_scen(int argc, char **argv) {
    const char *map = NULL;
    bool is_static = false;
    const option_spec specs[] = {{"map", .text = &map}, {"static", .flag = &is_static}, {0}};
    arguments given = cli_parse(&scen_command, argc, argv, specs, 1, 1);
    trial trial = {.file = given.words[0]};
    fw_error error;
    if (fw_scenario_load(&(fw_source){.name = trial.file}, &trial.scenario, &error) != FW_OK) {
        return cli_fail("%s", error.message);
    }
    int code = map ? cli_load_map(map, NULL, false, &trial.map) : load_map_beside(&trial);
    code = code ? code : check_rows_fit(&trial);
    code = code ? code : run_trial(&trial, is_static, given.json);
    free(trial.path.cells);
    fw_search_destroy(trial.search);
    fw_grid_destroy(trial.grid);
    fw_map_destroy(trial.map);
    fw_scenario_destroy(trial.scenario);
    return code;
}

const command scen_command = {
    .name = "scen",
    .summary = "time and check the queries of a Moving AI scenario file",
    .help = "usage: foewit scen FILE.scen [options]\n"
            "\n"
            "Times one pass over the queries in CPU time, then walks each path and checks its\n"
            "length to 0.01. Rows with an end on a blocked cell are skipped, and not counted as\n"
            "queries. A length of 0 between two cells means no path. Exits 1 if any is wrong.\n"
            "\n"
            "  --map FILE  the map (default: found beside the scenario file)\n"
            "  --static    prepare the grid first, as for a map that never changes\n"
            "  --json      print one JSON object\n"
            "\n"
            "example: foewit scen den520d.map.scen --static\n",
    .run = run_scen,
};
