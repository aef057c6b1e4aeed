/* The planner against the reflex dodger, on seeded stacks of three of noiz2sa's boss patterns. */
#include "bench.h"
#include "bulletml_peer.h"
#include "common/firing_range.h"
#include "foewit/formats/bulletml.h"

#include <stdlib.h>

enum {
    STACKS = 100,
    STACK_SIZE = 3,
    FRAMES = 3600,
    DELAY = 4,
    MAX_PATTERNS = 64,
    CAPACITY = 1 << 16,
    CROWDED_LEAST = 1800, /* decisions among about 2,000 bullets are also timed apart */
    CROWDED_MOST = 2200,
};

typedef struct record {
    int64_t hits, bullets, crowded_frames, crowded_surveys;
    double seconds, crowded_seconds, survey_seconds;
} record;

static void fly(const range_setup *setup, record *total) {
    range range;
    bench_require(range_open(&range, setup), "range");
    for (int frame = 0; frame < FRAMES; frame++) {
        int32_t bullets = fw_bullets_totals(range.bullets).bullets;
        double start = bench_seconds();
        bench_require(range_decide(&range), "decide");
        double seconds = bench_seconds() - start;
        bench_require(range_advance(&range), "advance");
        total->seconds += seconds;
        total->bullets += bullets;
        if (bullets >= CROWDED_LEAST && bullets <= CROWDED_MOST) {
            total->crowded_seconds += seconds;
            total->crowded_frames++;
            if (range.course.age == 0) {
                total->survey_seconds += seconds;
                total->crowded_surveys++;
            }
        }
    }
    total->hits += range.hits;
    range_close(&range);
}

/* Three different patterns, by the first steps of a shuffle. */
static void draw_stack(const fw_pattern **deck, int32_t count, fw_random *random) {
    for (int32_t i = 0; i < STACK_SIZE; i++) {
        int32_t drawn = fw_random_between(random, i, count - 1);
        const fw_pattern *swapped = deck[i];
        deck[i] = deck[drawn];
        deck[drawn] = swapped;
    }
}

int main(void) {
    fw_pattern *patterns[MAX_PATTERNS];
    const fw_pattern *deck[MAX_PATTERNS];
    int32_t count = 0;
    for (const char *path;
         count < MAX_PATTERNS && (path = debian_bulletml_file("noiz2sa/boss/", count)); count++) {
        bench_require(fw_bulletml_load(&(fw_source){.name = path}, &patterns[count], NULL), path);
        deck[count] = patterns[count];
    }
    bench_require(count >= STACK_SIZE ? FW_OK : FW_IO_ERROR, "noiz2sa-data");
    record reflex = {0}, planner = {0};
    for (uint64_t seed = 1; seed <= STACKS; seed++) {
        fw_random random = fw_random_seed(seed);
        draw_stack(deck, count, &random);
        range_setup setup = {deck, STACK_SIZE,    CAPACITY,     .rank = 1,
                             seed, .loops = true, RANGE_REFLEX, DELAY};
        fly(&setup, &reflex);
        setup.pilot = RANGE_PLANNER;
        fly(&setup, &planner);
    }
    bench_heading("Dodging 100 stacks of three boss patterns, 3,600 frames each, 4 frames late");
    bench_ratio("hits on the planner, in all", (double)planner.hits, "reflex", (double)reflex.hits,
                "hits");
    bench_figure("bullets in the air, on average", (double)planner.bullets / STACKS / FRAMES, "");
    bench_figure("a decision, on average", planner.seconds * 1e6 / STACKS / FRAMES, "us");
    bench_figure("a decision among 1,800 to 2,200 bullets",
                 planner.crowded_seconds * 1e6 / (double)planner.crowded_frames, "us");
    bench_figure("such decisions", (double)planner.crowded_frames, "");
    bench_figure("those of them that survey the field",
                 planner.survey_seconds * 1e6 / (double)planner.crowded_surveys, "us");
    while (count > 0) {
        fw_pattern_destroy(patterns[--count]);
    }
    return EXIT_SUCCESS;
}
