/* The pool at 100,000 bullets, and BulletML beside libBulletML over Debian's files. */
#include "bench.h"
#include "bulletml_peer.h"
#include "common/firing_range.h"
#include "foewit/formats/bulletml.h"
#include "foewit/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { CROWD = 100000, CROWD_FRAMES = 600, MANY_TARGETS = 256, FILE_FRAMES = 1200, ROUNDS = 3 };

/* A file is script-heavy when this share of its bullet-frames belong to bullets with a script. */
#define HEAVY_SHARE 0.9

static fw_vec2 random_place(fw_random *random) {
    float x = fw_random_float(random) * RANGE_WIDTH;
    return (fw_vec2){x, fw_random_float(random) * RANGE_HEIGHT};
}

static void refill(fw_bullets *pool, fw_random *random, const fw_motion *motion) {
    while (fw_bullets_totals(pool).bullets < CROWD) {
        fw_vec2 heading = fw_direction(fw_random_float(random) * 2 * FW_PI);
        float speed = 1 + fw_random_float(random) * 3;
        fw_bullet bullet = {.position = random_place(random),
                            .velocity = {heading.x * speed, heading.y * speed},
                            .radius = 2,
                            .motion = *motion};
        bench_require(fw_bullets_add(pool, &bullet, 1, NULL), "add");
    }
}

/* Bullets that leave are replaced outside the timing, so every frame moves the full number. */
static void time_crowd(const char *what, fw_motion motion, int32_t targets, int32_t frames) {
    static fw_bullet_hit hits[CROWD];
    fw_hitbox boxes[MANY_TARGETS];
    fw_random random = fw_random_seed(1);
    fw_bullets *pool;
    bench_require(fw_bullets_create(&(fw_bullets_desc){CROWD, RANGE_BOUNDS}, &pool), "pool");
    for (int32_t i = 0; i < targets; i++) {
        boxes[i] = i == 0 ? (fw_hitbox){RANGE_TARGET, .radius = RANGE_SHIP_RADIUS}
                          : (fw_hitbox){random_place(&random), .size = {2, 2}};
    }
    double seconds = 0;
    for (int32_t frame = 0; frame < frames; frame++) {
        refill(pool, &random, &motion);
        int32_t count;
        double start = bench_seconds();
        bench_require(fw_bullets_step(pool, RANGE_EMITTER), "step");
        bench_require(fw_bullets_hits(pool, boxes, targets, hits, CROWD, &count), "hits");
        seconds += bench_seconds() - start;
    }
    bench_figure(what, seconds * 1e3 / frames, "ms a frame");
    fw_bullets_destroy(pool);
}

typedef struct side {
    double seconds;
    int64_t bullet_frames;
} side;

static side play_ours(const fw_pattern *pattern) {
    range range;
    range_setup setup = {&pattern, 1, CROWD, .rank = 1, .seed = 1, .loops = true, RANGE_NO_PILOT};
    bench_require(range_open(&range, &setup), "range");
    side played = {.seconds = -bench_seconds()};
    for (int frame = 0; frame < FILE_FRAMES; frame++) {
        bench_require(fw_bullets_step(range.bullets, RANGE_TARGET), "step");
        played.bullet_frames += fw_bullets_totals(range.bullets).bullets;
    }
    played.seconds += bench_seconds();
    range_close(&range);
    return played;
}

/* Counting scripted bullets takes time, so a run that asks for `scripted` is not the timed one. */
static side play_peer(const char *path, int64_t *scripted) {
    peer_run *run =
        peer_create(&(peer_setup){path, 1, RANGE_EMITTER, RANGE_TARGET, RANGE_BOUNDS, true});
    side played = {.seconds = -bench_seconds()};
    for (int frame = 0; frame < FILE_FRAMES; frame++) {
        peer_step(run);
        played.bullet_frames += peer_count(run);
        if (scripted) {
            *scripted += peer_scripted_count(run);
        }
    }
    played.seconds += bench_seconds();
    peer_destroy(run);
    return played;
}

typedef struct group {
    side ours, theirs;
    int files;
} group;

static void add_to(group *total, side ours, side theirs) {
    total->ours.seconds += ours.seconds;
    total->ours.bullet_frames += ours.bullet_frames;
    total->theirs.seconds += theirs.seconds;
    total->theirs.bullet_frames += theirs.bullet_frames;
    total->files++;
}

static side quicker(side a, side b) {
    return a.seconds < b.seconds ? a : b;
}

static void report(const char *name, const group *total) {
    char what[64];
    snprintf(what, sizeof what, "%d %s files", total->files, name);
    bench_ratio(what, total->ours.seconds * 1e9 / (double)total->ours.bullet_frames, "libBulletML",
                total->theirs.seconds * 1e9 / (double)total->theirs.bullet_frames, "ns");
}

static void time_files(void) {
    group all = {0}, heavy = {0};
    const char *path;
    for (int32_t i = 0; (path = debian_bulletml_file("", i)); i++) {
        fw_pattern *pattern;
        bench_require(fw_bulletml_load(&(fw_source){.name = path}, &pattern, NULL), path);
        int64_t scripted = 0;
        side theirs = play_peer(path, &scripted);
        side ours = play_ours(pattern);
        for (int round = 1; round < ROUNDS; round++) {
            theirs = quicker(theirs, play_peer(path, NULL));
            ours = quicker(ours, play_ours(pattern));
        }
        add_to(&all, ours, theirs);
        if (scripted > 0 && (double)scripted >= HEAVY_SHARE * (double)theirs.bullet_frames) {
            add_to(&heavy, ours, theirs);
        }
        fw_pattern_destroy(pattern);
    }
    bench_require(all.files > 0 ? FW_OK : FW_IO_ERROR, "Debian's BulletML files");
    report("BulletML", &all);
    report("script-heavy", &heavy);
}

int main(void) {
    bench_heading("100,000 bullets moved, culled and tested");
    time_crowd("straight, against the ship", (fw_motion){0}, 1, CROWD_FRAMES);
    time_crowd("all curving, homing and gaining speed",
               (fw_motion){.turn = 0.002f, .homing = 0.001f, .thrust = 0.01f, .max_speed = 4}, 1,
               CROWD_FRAMES / 4);
    time_crowd("straight, against 256 targets", (fw_motion){0}, MANY_TARGETS, CROWD_FRAMES / 20);
    bench_heading("BulletML, a bullet-frame: looping at rank 1 for 1,200 frames");
    time_files();
    return EXIT_SUCCESS;
}
