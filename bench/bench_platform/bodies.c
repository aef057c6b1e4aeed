/* The mover against Box2D, and the broad phase at two sizes. */
#include "scene.h"

#include "bench.h"
#include "foewit/box.h"
#include "foewit/random.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_COLUMNS = 2000, MAX_BODIES = 10000, MAX_PAIRS = 1 << 20, REPEATS = 3 };

static uint8_t tiles[MAX_COLUMNS * SCENE_ROWS];
static fw_body bodies[MAX_BODIES];
static float paces[MAX_BODIES];
static fw_rect rects[MAX_BODIES];
static fw_box_pair pair_room[MAX_PAIRS];

/* A floor with posts on it, walls at both ends, and ledges to fall from. */
static scene make_scene(int32_t columns, int32_t count) {
    fw_random random = fw_random_seed(1);
    for (int32_t i = 0, ledge = 0; i < columns * SCENE_ROWS; i++) {
        int32_t x = i % columns, y = i / columns;
        ledge = ledge > 0 ? ledge - 1 : y % 4 == 3 && fw_random_chance(&random, 0.1f) ? 6 : 0;
        bool post = x == 0 || x == columns - 1 || (y == SCENE_ROWS - 2 && x % 17 == 0);
        tiles[i] = y == SCENE_ROWS - 1 || post || ledge > 0 ? FW_TILE_SOLID : FW_TILE_EMPTY;
    }
    scene scene = {{tiles, NULL, columns, SCENE_ROWS, SCENE_TILE}, bodies, paces, count};
    for (int32_t i = 0; i < count;) {
        float x = fw_random_float(&random) * (float)((columns - 1) * SCENE_TILE);
        float y = fw_random_float(&random) * (SCENE_ROWS - 2) * SCENE_TILE;
        bodies[i] = (fw_body){fw_box_from_rect((fw_rect){x, y, 24, 28})};
        paces[i] = (1 + 2 * fw_random_float(&random)) * (i % 2 ? -1.0f : 1.0f);
        i += fw_level_has_room(&scene.level, bodies[i].box);
    }
    return scene;
}

static void step(const scene *scene, bool singly) {
    for (int32_t i = 0; i < scene->count; i++) {
        float fall = bodies[i].velocity.y + SCENE_GRAVITY;
        paces[i] = bodies[i].contacts & (FW_CONTACT_LEFT | FW_CONTACT_RIGHT) ? -paces[i] : paces[i];
        bodies[i].velocity = (fw_vec2){paces[i], fall < SCENE_FALL_SPEED ? fall : SCENE_FALL_SPEED};
    }
    fw_status status = singly ? FW_OK : fw_body_move_many(&scene->level, bodies, scene->count);
    for (int32_t i = 0; singly && i < scene->count && status == FW_OK; i++) {
        status = fw_body_move(&scene->level, &bodies[i]);
    }
    bench_require(status, "moving");
}

typedef struct run {
    int32_t columns, count;
    bool singly, meets;
    double nanoseconds, pairs; /* for each body-step */
} run;

static run measure(run run) {
    fw_broad_phase *phase;
    bench_require(fw_broad_phase_create(&(fw_broad_phase_desc){run.count}, &phase), "broad phase");
    double steps = (double)SCENE_TICKS * run.count;
    run.nanoseconds = INFINITY;
    for (int repeat = 0; repeat < (run.count < MAX_BODIES ? REPEATS : 1); repeat++) {
        scene scene = make_scene(run.columns, run.count);
        run.pairs = 0;
        double start = bench_seconds();
        for (int tick = 0; tick < SCENE_TICKS; tick++) {
            step(&scene, run.singly);
            if (run.meets) {
                for (int32_t i = 0; i < run.count; i++) {
                    rects[i] = fw_box_to_rect(bodies[i].box);
                }
                fw_box_pairs pairs = {pair_room, MAX_PAIRS};
                bench_require(fw_broad_phase_find(phase, rects, run.count, &pairs), "pairs");
                run.pairs += pairs.count / steps;
            }
        }
        run.nanoseconds = fmin(run.nanoseconds, (bench_seconds() - start) * 1e9 / steps);
    }
    fw_broad_phase_destroy(phase);
    return run;
}

void measure_bodies(void) {
    bench_heading("1,000 boxes on a 200x20 level, for each body-step");
    scene scene = make_scene(200, 1000);
    int32_t inside;
    double peer = box2d_seconds(&scene, &inside) * 1e9 / SCENE_TICKS / scene.count;
    bench_require(inside == scene.count ? FW_OK : FW_BAD_DATA, "Box2D lost a body");
    bench_ratio("fw_body_move_many", measure((run){200, 1000}).nanoseconds, "Box2D", peer, "ns");
    bench_ratio("fw_body_move", measure((run){200, 1000, true}).nanoseconds, "Box2D", peer, "ns");

    bench_heading("The same with every overlapping pair found, for each body-step");
    run few = measure((run){200, 1000, .meets = true});
    run many = measure((run){2000, 10000, .meets = true});
    run crowded = measure((run){200, 10000, .meets = true});
    bench_figure("1,000 bodies", few.nanoseconds, "ns");
    bench_figure("  overlaps", few.pairs, "pairs");
    bench_figure("10,000 bodies, in a level ten times as long", many.nanoseconds, "ns");
    bench_figure("  against 1,000", many.nanoseconds / few.nanoseconds, "times");
    bench_figure("10,000 bodies, crowded into the same level", crowded.nanoseconds, "ns");
    bench_figure("  overlaps", crowded.pairs, "pairs");
    bench_figure("  against 1,000", crowded.nanoseconds / few.nanoseconds, "times");
}
