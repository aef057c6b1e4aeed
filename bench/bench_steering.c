/* A flock that wanders, separates and avoids walls, at two sizes of the same density. */
#include "bench.h"

#include "foewit/steer.h"

enum { MOST = 10000, FRAMES = 60 };

static void time_flock(const char *what, int32_t rows) {
    static fw_vehicle flock[MOST];
    static int32_t scratch[2 * MOST];
    const float tick = 1.0f / 60;
    int32_t count = rows * rows;
    fw_random random = fw_random_seed(1);
    fw_grid *grid;
    bench_require(fw_grid_create(&(fw_grid_desc){2 * rows, 2 * rows}, &grid), "grid");
    for (int32_t i = 0; i < count; i++) {
        fw_cell home = {i % rows * 2, i / rows * 2}, pillar = {home.x + 1, home.y + 1};
        flock[i] = (fw_vehicle){fw_grid_center(grid, home), {0, 0}, 4, 20, 0.3f, (float)i};
        bench_require(fw_grid_set(grid, pillar, fw_random_chance(&random, 0.7f)), "pillar");
    }
    double start = bench_seconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        bench_require(fw_steer_wander(flock, count, 0.2f, 1, &random), "wander");
        bench_require(fw_steer_separate(flock, count, 0.4f, 2, scratch), "separate");
        bench_require(fw_steer_avoid_walls(flock, count, &(fw_steer_walls){grid}, tick), "walls");
        bench_require(fw_steer_advance(flock, count, tick), "advance");
    }
    bench_figure(what, (bench_seconds() - start) * 1e9 / FRAMES / count, "ns a vehicle-frame");
    fw_grid_destroy(grid);
}

static void time_assignment(const char *what, int32_t count) {
    static fw_vehicle squad[FW_FORMATION_MAX_SLOTS];
    fw_vec2 slots[FW_FORMATION_MAX_SLOTS];
    fw_random random = fw_random_seed(2);
    for (int32_t i = 0; i < count; i++) {
        squad[i].position.x = 50 * fw_random_float(&random);
        squad[i].position.y = 50 * fw_random_float(&random);
    }
    double start = bench_seconds();
    for (int shape = FW_FORMATION_LINE; shape <= FW_FORMATION_BLOCK; shape++) {
        bench_require(fw_formation_slots(&(fw_formation){shape}, count, slots), "slots");
        bench_require(fw_formation_assign(squad, count, slots), what);
    }
    bench_figure(what, (bench_seconds() - start) * 1e6 / (FW_FORMATION_BLOCK + 1), "us");
}

int main(void) {
    bench_heading("Steering: wander, separate, avoid walls and advance");
    time_flock("900 vehicles", 30);
    time_flock("10,000 vehicles", 100);
    bench_heading("Assigning the slots of a formation, as a mean over its shapes");
    time_assignment("12 vehicles", 12);
    time_assignment("100 vehicles", 100);
    time_assignment("512 vehicles", FW_FORMATION_MAX_SLOTS);
    return 0;
}
