/* The navigation graph and the autopilot, on other people's levels and on our own. */
#define _POSIX_C_SOURCE 200809L
#include "scene.h"

#include "bench.h"
#include "common/match.h"
#include "platformer/platformer.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FILES = 256, REPEATS = 3, COLUMNS = 200, ROWS = 16, JOINED = 40 };

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_spread(const char *what, double *milliseconds, size_t count) {
    qsort(milliseconds, count, sizeof *milliseconds, compare);
    bench_figure(phrase_format("%s, median", what).text,
                 (milliseconds[(count - 1) / 2] + milliseconds[count / 2]) / 2, "ms");
    bench_figure(phrase_format("%s, worst", what).text, milliseconds[count - 1], "ms");
}

/* The best of a few builds, and the repair after a tile in the middle of the level changes. */
static double build_milliseconds(const uint8_t *tiles, int32_t width, int32_t height,
                                 double *repair) {
    fw_level level = {tiles, platformer_shapes, width, height, TILE, .walled = true};
    double least = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        fw_nav_graph *graph;
        double start = bench_seconds();
        bench_require(fw_nav_graph_create(
                          &(fw_nav_graph_desc){&level, NULL, {HERO_WIDTH, HERO_HEIGHT}}, &graph),
                      "building");
        double built = bench_seconds();
        bench_require(fw_nav_graph_set_tile(graph, (fw_cell){width / 2, height / 2}, FW_TILE_RISE),
                      "repairing");
        *repair = (bench_seconds() - built) * 1e3;
        least = fmin(least, (built - start) * 1e3);
        fw_nav_graph_destroy(graph);
    }
    return least;
}

static void measure_graphs(const glob_t *files) {
    static uint8_t joined[ROWS][JOINED * COLUMNS];
    double builds[MAX_FILES], repairs[MAX_FILES], apart = 0, repair;
    for (size_t i = 0; i < files->gl_pathc; i++) {
        fw_map *map;
        bench_require(platformer_map_load(&(fw_source){files->gl_pathv[i]}, "mario-ai", &map, NULL),
                      files->gl_pathv[i]);
        builds[i] = build_milliseconds(map->terrain, map->width, map->height, &repairs[i]);
        if (i < JOINED && map->width == COLUMNS && map->height == ROWS) {
            apart += builds[i];
            for (size_t cell = 0; cell < (size_t)COLUMNS * ROWS; cell++) {
                joined[cell / COLUMNS][i * COLUMNS + cell % COLUMNS] = map->terrain[cell];
            }
        }
        fw_map_destroy(map);
    }
    bench_heading("The navigation graph of each 200x16 level");
    print_spread("build", builds, files->gl_pathc);
    print_spread("repair after one tile", repairs, files->gl_pathc);
    double together = build_milliseconds(joined[0], JOINED * COLUMNS, ROWS, &repair);
    bench_figure("40 levels joined end to end", together, "ms");
    bench_figure("  against their sum", together / apart, "times");
}

typedef struct record {
    double milliseconds[MAX_FILES];
    size_t count;
    int wins, deaths;
    double worst_tick;
} record;

/* Loading counts toward a match. Ticks are timed in a second one, as reading the clock is slow. */
static void play(record *record, match_setup setup) {
    platformer *match;
    double start = bench_seconds();
    bench_require(match_create(&platformer_game, &setup, (void **)&match, NULL), setup.level);
    match_report report = match_play(&platformer_game, match, 0);
    record->milliseconds[record->count++] = (bench_seconds() - start) * 1e3;
    record->wins += report.outcome == OUTCOME_WIN;
    platformer_game.destroy(match);
    bench_require(match_create(&platformer_game, &setup, (void **)&match, NULL), setup.level);
    for (int32_t tick = 0; tick < report.ticks; tick++) {
        start = bench_seconds();
        platformer_game.tick(match, &(game_input){0});
        record->worst_tick = fmax(record->worst_tick, (bench_seconds() - start) * 1e3);
        record->deaths += match->world.hero.dead == DEATH_TICKS - 1;
    }
    platformer_game.destroy(match);
}

static void print_record(const char *title, record *record) {
    bench_heading(title);
    bench_figure("won", record->wins, phrase_format("of %d", (int)record->count).text);
    bench_figure("lives lost in all", record->deaths, "");
    print_spread("CPU for a level", record->milliseconds, record->count);
    bench_figure("slowest tick", record->worst_tick, "ms");
}

void measure_levels(const char *data_folder) {
    glob_t files;
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/platformer/*.txt", data_folder);
    bool found = glob(pattern, 0, NULL, &files) == 0 && files.gl_pathc <= MAX_FILES;
    bench_require(found ? FW_OK : FW_IO_ERROR, pattern);
    measure_graphs(&files);
    record theirs = {0}, ours = {0};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        play(&theirs, (match_setup){1, files.gl_pathv[i], "mario-ai"});
    }
    for (uint64_t seed = 1; seed <= 60; seed++) {
        play(&ours, (match_setup){seed, "all"});
    }
    print_record("The autopilot on the Mario AI Framework's levels", &theirs);
    print_record("The autopilot on our own levels, ten seeds each", &ours);
    globfree(&files);
}
