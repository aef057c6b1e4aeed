/* Plays Debian's BulletML files beside Debian's libBulletML and compares every frame: the same
 * number of bullets fired and alive, and each new bullet from the same place with the same
 * velocity. Files that use $rand are compared with it fixed on both sides.
 *
 * Further files to check may follow the data folder on the command line. */
#include "bench.h"
#include "bulletml_peer.h"
#include "common/firing_range.h"
#include "foewit/formats/bulletml.h"
#include "foewit/maths.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEBIAN_FILES = 226, FRAMES = 600, CAPACITY = 1 << 16 };

#define PLACE_TOLERANCE 0.05f    /* pixels */
#define DIRECTION_TOLERANCE 0.05 /* degrees */
#define SPEED_TOLERANCE 1e-5     /* pixels a frame */

static const double ranks[] = {0, 0.5, 1};

static double gap(fw_vec2 a, fw_vec2 b) {
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

/* How far two shots differ, where 1 is the most that is tolerated. */
static double difference(peer_bullet a, peer_bullet b) {
    double speed = gap(a.velocity, (fw_vec2){0});
    double faster = fabs(speed - gap(b.velocity, (fw_vec2){0})) / SPEED_TOLERANCE;
    double turned =
        gap(a.velocity, b.velocity) / (speed * DIRECTION_TOLERANCE * FW_PI / 180 + SPEED_TOLERANCE);
    return fmax(gap(a.position, b.position) / PLACE_TOLERANCE, fmax(faster, turned));
}

typedef struct comparison {
    fw_bullets *pool;
    peer_run *peer;
    fw_bullet_id known[CAPACITY]; /* by the low half of an id, to tell which bullets are new */
    peer_bullet unmatched[CAPACITY];
} comparison;

/* The two sides fire in different orders within a frame, so each new bullet seeks its twin. */
static const char *compare_frame(comparison *both) {
    int64_t before = peer_fired(both->peer);
    peer_step(both->peer);
    bench_require(fw_bullets_step(both->pool, RANGE_TARGET), "step");
    fw_bullet_arrays ours = fw_bullets_arrays(both->pool);
    if (fw_bullets_totals(both->pool).fired != peer_fired(both->peer)) {
        return "a different number fired";
    }
    if (ours.count != peer_count(both->peer)) {
        return "a different number alive";
    }
    int32_t left = (int32_t)(peer_fired(both->peer) - before);
    for (int32_t i = 0; i < left; i++) {
        both->unmatched[i] = peer_get(both->peer, ours.count - 1 - i);
    }
    for (int32_t i = 0; i < ours.count && left > 0; i++) {
        fw_bullet_id id = fw_bullets_id(both->pool, i);
        if (both->known[id % CAPACITY] == id) {
            continue;
        }
        both->known[id % CAPACITY] = id;
        peer_bullet shot = {{ours.x[i], ours.y[i]}, {ours.vx[i], ours.vy[i]}};
        int32_t twin = 0;
        double least = INFINITY;
        for (int32_t k = 0; k < left; k++) {
            double apart = difference(shot, both->unmatched[k]);
            twin = apart < least ? k : twin;
            least = fmin(apart, least);
        }
        if (least > 1) {
            return "a different place, direction or speed";
        }
        both->unmatched[twin] = both->unmatched[--left];
    }
    return NULL;
}

static bool compare_run(const char *path, const fw_pattern *pattern, double rank) {
    static comparison both;
    memset(both.known, 0, sizeof both.known);
    both.peer = peer_create(
        &(peer_setup){path, rank, RANGE_EMITTER, RANGE_TARGET, RANGE_BOUNDS, .fixes_rand = true});
    bench_require(
        fw_bullets_create(&(fw_bullets_desc){CAPACITY, RANGE_BOUNDS, &pattern, 1}, &both.pool),
        "pool");
    bench_require(
        fw_bullets_start(both.pool, &(fw_emitter){.position = RANGE_EMITTER, .rank = rank}, NULL),
        "start");
    const char *fault = NULL;
    for (int frame = 0; frame < FRAMES && !fault; frame++) {
        fault = compare_frame(&both);
        if (fault) {
            printf("%s: rank %g, frame %d: %s\n", path, rank, frame, fault);
        }
    }
    fw_bullets_destroy(both.pool);
    peer_destroy(both.peer);
    return !fault;
}

/* Loads the file as it is, and then with $rand replaced. NULL, with a message, on failure. */
static fw_pattern *load_fixed(const char *path, bool *uses_rand) {
    fw_error error;
    fw_pattern *pattern;
    fw_stream *original, *fixed;
    if (fw_bulletml_load(&(fw_source){.name = path}, &pattern, &error) != FW_OK) {
        printf("%s\n", error.message);
        return NULL;
    }
    fw_pattern_destroy(pattern);
    bench_require(fw_source_read(&(fw_source){.name = path}, &original, NULL), path);
    bench_require(fw_stream_create(NULL, &fixed), "stream");
    const char *rest = fw_stream_data(original);
    for (const char *found; (found = strstr(rest, "$rand")); rest = found + strlen("$rand")) {
        char number[FW_NUMBER_SIZE];
        fw_stream_write(fixed, rest, (size_t)(found - rest));
        fw_stream_print(fixed, "%s", fw_number_format(PEER_FIXED_RAND, 9, number));
        *uses_rand = true;
    }
    fw_stream_print(fixed, "%s", rest);
    fw_source source = {path, fw_stream_data(fixed), fw_stream_size(fixed)};
    bench_require(fw_bulletml_load(&source, &pattern, NULL), path);
    fw_stream_destroy(original);
    fw_stream_destroy(fixed);
    return pattern;
}

typedef struct tally {
    int files[2], agreed[2]; /* without $rand, and with it */
} tally;

static void check_file(const char *path, tally *counts) {
    bool uses_rand = false;
    fw_pattern *pattern = load_fixed(path, &uses_rand);
    bool agrees = pattern != NULL;
    for (size_t i = 0; agrees && i < sizeof ranks / sizeof *ranks; i++) {
        agrees = compare_run(path, pattern, ranks[i]);
    }
    fw_pattern_destroy(pattern);
    counts->files[uses_rand]++;
    counts->agreed[uses_rand] += agrees;
}

int main(int argc, char **argv) {
    tally counts = {0};
    int32_t found = 0;
    while (debian_bulletml_file("", found)) {
        check_file(debian_bulletml_file("", found++), &counts);
    }
    for (int i = 2; i < argc; i++) {
        check_file(argv[i], &counts);
    }
    int passed = counts.agreed[0] + counts.agreed[1];
    int failed = counts.files[0] + counts.files[1] - passed;
    if (found < DEBIAN_FILES) {
        printf("install rrootage-data, noiz2sa-data and parsec47-data: %d files found\n", found);
        failed += DEBIAN_FILES - found;
    }
    printf("agree with libBulletML at ranks 0, 0.5 and 1: %d of %d files without $rand, and %d of "
           "%d with it fixed\n",
           counts.agreed[0], counts.files[0], counts.agreed[1], counts.files[1]);
    printf("%d passed, %d failed\n", passed, failed);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
