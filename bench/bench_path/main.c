/* Shortest paths: on the Moving AI maps, on weighted ground, and on very large maps. */
#define _POSIX_C_SOURCE 200809L
#include "workload.h"

#include "foewit/random.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LIBTCOD_QUERIES = 16, WEIGHTED_QUERIES = 100, EDITS = 2000, HUGE_SIDE = 4096 };

static void require_cost(double ours, double expected, double tolerance) {
    bench_require(fabs(ours - expected) <= tolerance ? FW_OK : FW_BAD_DATA, "the cost of a path");
}

static fw_cell any_cell(fw_random *random, const workload *work) {
    int32_t x = fw_random_between(random, 0, work->width - 2);
    return (fw_cell){x, fw_random_between(random, 0, work->height - 2)};
}

static double bytes_a_cell(const engine *ours, const workload *work) {
    return (double)ours->bytes / work->width / work->height;
}

/* Microseconds an edit. Random cells are flipped between open and blocked, then all
 * flipped back. */
static double time_edits(const engine *ours, const workload *work) {
    double began = bench_seconds();
    for (int pass = 0; pass < 2; pass++) {
        fw_random random = fw_random_seed(1);
        for (int i = 0; i < EDITS / 2; i++) {
            fw_cell cell = any_cell(&random, work);
            bool open = fw_grid_terrain(ours->grid, cell) != FW_BLOCKED;
            bench_require(fw_grid_set(ours->grid, cell, open ? FW_BLOCKED : 1), "an edit");
        }
    }
    return (bench_seconds() - began) * 1e6 / EDITS;
}

/* ---- Even ground ---- */

enum { EDITABLE, PREPARED, LIBTCOD, FOUR, LIBTCOD_FOUR, EDIT, SET_UP, PREPARE, BYTES, MORE_BYTES };
enum { COLUMNS = MORE_BYTES + 1 };

static void measure_map(const char *scenario_path, double *figures) {
    workload work = workload_load(scenario_path, NULL);
    double listed = 0;
    for (int32_t i = 0; i < work.count; i++) {
        listed += work.rows[i].length / work.count;
    }
    engine ours;
    engine_open(&ours, &work);
    timing editable = time_foewit(&ours, &work);
    figures[SET_UP] = ours.milliseconds;
    figures[BYTES] = bytes_a_cell(&ours, &work);
    figures[EDIT] = time_edits(&ours, &work);
    engine_prepare(&ours);
    timing prepared = time_foewit(&ours, &work);
    figures[PREPARE] = ours.milliseconds;
    figures[MORE_BYTES] = bytes_a_cell(&ours, &work);
    engine_close(&ours);
    require_cost(editable.cost, listed, 0.01);
    require_cost(prepared.cost, editable.cost, 0);
    figures[EDITABLE] = editable.microseconds;
    figures[PREPARED] = prepared.microseconds;

    work.moves = FW_MOVES_4;
    engine_open(&ours, &work);
    figures[FOUR] = time_foewit(&ours, &work).microseconds;
    engine_close(&ours);

    workload_sample(&work, LIBTCOD_QUERIES);
    figures[LIBTCOD_FOUR] = time_libtcod(&work).microseconds;
    work.moves = FW_MOVES_8;
    figures[LIBTCOD] = time_libtcod(&work).microseconds;
    workload_release(&work);
}

static void print_row(const char *name, const double *figures) {
    printf("  %-16.*s", (int)strcspn(name, "."), name);
    for (int i = 0; i < COLUMNS; i++) {
        printf(" %8.*f", figures[i] < 1000 ? 2 : 0, figures[i]);
    }
    printf("\n");
}

static void bench_even_ground(const glob_t *scenarios) {
    bench_heading("Paths on the Moving AI maps: whole files, and libtcod on a sample");
    printf("%28s%-26s %-17s %8s %17s %17s\n", "", "8 moves, us", "  4 moves, us", "edit",
           "set-up, ms  ", "bytes a cell  ");
    printf("%19s%s\n", "",
           "editable prepared  libtcod editable  libtcod       us editable prepared"
           " editable prepared");
    double means[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        means[i] = 1;
    }
    for (size_t map = 0; map < scenarios->gl_pathc; map++) {
        double figures[COLUMNS];
        measure_map(scenarios->gl_pathv[map], figures);
        print_row(strrchr(scenarios->gl_pathv[map], '/') + 1, figures);
        for (int i = 0; i < COLUMNS; i++) {
            means[i] *= pow(figures[i], 1.0 / (double)scenarios->gl_pathc);
        }
    }
    print_row("geometric mean", means);
    bench_ratio("8 moves, editable", means[EDITABLE], "libtcod", means[LIBTCOD], "us");
    bench_ratio("8 moves, prepared", means[PREPARED], "libtcod", means[LIBTCOD], "us");
    bench_ratio("4 moves, editable", means[FOUR], "libtcod", means[LIBTCOD_FOUR], "us");
}

/* ---- Weighted ground ---- */

static void compare_weighted(const char *name, workload *work) {
    char what[128];
    engine ours;
    engine_open(&ours, work);
    timing plain = time_heap_astar(work);
    for (int prepared = 0; prepared < 2; prepared++) {
        if (prepared) {
            engine_prepare(&ours);
        }
        timing found = time_foewit(&ours, work);
        require_cost(found.cost, plain.cost, 1e-6);
        snprintf(what, sizeof what, "%s, %s in %.0f ms", name, prepared ? "prepared" : "editable",
                 ours.milliseconds);
        bench_ratio(what, found.microseconds, "binary-heap A*", plain.microseconds, "us");
    }
    engine_close(&ours);
    workload_release(work);
}

static void bench_terrain(const glob_t *scenarios, const char *name) {
    static const fw_terrain terrains[] = {{"ground", ".G", 1},
                                          {"swamp", "S", 2},
                                          {"trees", "T", 3},
                                          {"water", "W", 5},
                                          {"void", "@O", FW_BLOCKED}};
    static const fw_legend legend = {terrains, sizeof terrains / sizeof *terrains,
                                     .overrides_moving_ai = true};
    for (size_t i = 0; i < scenarios->gl_pathc; i++) {
        if (strstr(strrchr(scenarios->gl_pathv[i], '/'), name)) {
            workload work = workload_load(scenarios->gl_pathv[i], &legend);
            workload_sample(&work, WEIGHTED_QUERIES);
            compare_weighted(name, &work);
        }
    }
}

static void bench_random_costs(const char *name, int32_t dearest) {
    fw_random random = fw_random_seed(2);
    workload work = workload_blank(512, WEIGHTED_QUERIES / 2);
    for (int32_t i = 0; i < work.width * work.height; i++) {
        work.costs[i] = (uint8_t)fw_random_between(&random, 1, dearest);
    }
    for (int32_t i = 0; i < work.count; i++) {
        work.rows[i].start = any_cell(&random, &work);
        work.rows[i].goal = any_cell(&random, &work);
    }
    compare_weighted(name, &work);
}

/* ---- Very large maps ---- */

static void bench_huge_field(void) {
    fw_random random = fw_random_seed(3);
    workload work = workload_blank(HUGE_SIDE, 10000);
    for (int32_t i = 0; i < work.count; i++) {
        fw_cell start = any_cell(&random, &work);
        work.rows[i] = (fw_scenario_row){start, {start.x + 1, start.y + i % 2}};
    }
    engine ours;
    engine_open(&ours, &work);
    bench_figure("set-up", ours.milliseconds, "ms");
    bench_figure("a one-step path, anywhere", time_foewit(&ours, &work).microseconds, "us");
    bench_figure("an edit in open ground, anywhere", time_edits(&ours, &work), "us");
    engine_close(&ours);
    workload_release(&work);
}

/* One corridor, to and fro along every other row. */
static void bench_huge_maze(void) {
    workload work = workload_blank(HUGE_SIDE, 1);
    for (int32_t y = 1; y < HUGE_SIDE; y += 2) {
        memset(&work.costs[y * HUGE_SIDE + (y % 4 == 3)], FW_BLOCKED, HUGE_SIDE - 1);
    }
    work.rows[0].goal = (fw_cell){0, HUGE_SIDE - 1};
    engine ours;
    engine_open(&ours, &work);
    timing found = time_foewit(&ours, &work);
    require_cost(found.cost, HUGE_SIDE / 2.0 * (HUGE_SIDE + 1) - 1, 0);
    bench_figure("a maze path of 8 million steps", found.microseconds / 1e3, "ms");
    engine_close(&ours);
    workload_release(&work);
}

int main(int argc, char **argv) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/movingai/*.map.scen", argc > 1 ? argv[1] : ".");
    glob_t scenarios = {0};
    if (glob(pattern, 0, NULL, &scenarios) == 0) {
        bench_even_ground(&scenarios);
    } else {
        printf("\nNo Moving AI maps are timed: nothing matches %s\n", pattern);
    }
    bench_heading("Paths on weighted ground");
    bench_terrain(&scenarios, "icecrown");
    bench_terrain(&scenarios, "Aftershock");
    bench_random_costs("random costs 1-9", 9);
    bench_random_costs("random costs 1-255", FW_MAX_COST);
    globfree(&scenarios);

    bench_heading("Paths on 4096x4096");
    bench_huge_field();
    bench_huge_maze();
    return 0;
}
