#include "cli.h"

#include "common/firing_range.h"
#include "foewit/formats/bulletml.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_FILES = 1024,
    DEFAULT_FRAMES = 600,
    DEFAULT_CAPACITY = 250000,
    LARGEST_DEFAULT_BLOCK = 160 << 20,
    PROGRESS_EVERY = 256,
};

static const char *const pilot_names[] = {"reflex", "planner", NULL};

typedef struct bullets_job {
    arguments given;
    range_setup setup;
    int64_t frames;
    const char *svg;
} bullets_job;

static int refuse_overrun(const bullets_job *job, const range *range, int64_t frame) {
    const char *file = job->given.words[0];
    const char *others = job->given.count > 1 ? " and the other files" : "";
    if (fw_bullets_totals(range->bullets).overruns > 0) {
        return cli_fail("%s%s: in frame %" PRId64
                        " scripts passed the limit of %d commands a frame "
                        "for one, or four times that for all; does one repeat or call itself "
                        "without a <wait>?",
                        file, others, frame, FW_MAX_SCRIPT_COMMANDS);
    }
    return cli_fail("%s%s: in frame %" PRId64 " the pool reached its limit of %d live bullets, "
                    "which --capacity raises",
                    file, others, frame, job->setup.capacity);
}

static void print_result(const bullets_job *job, const range *range, double decide_seconds) {
    int64_t fired = fw_bullets_totals(range->bullets).fired;
    double decide_us = (double)(int64_t)(decide_seconds * 1e9 / (double)job->frames) / 1e3;
    bool dodges = job->setup.pilot != RANGE_NO_PILOT;
    if (job->given.json) {
        json_t *object = json_pack("{sI si}", "fired", (json_int_t)fired, "peak", range->peak);
        if (dodges) {
            json_object_set_new(object, "hits", json_integer(range->hits));
            json_object_set_new(object, "decide_us", json_real(decide_us));
        }
        cli_print_json(object);
        return;
    }
    printf("%" PRId64 " fired in %" PRId64 " frames, at most %d in the air\n", fired, job->frames,
           range->peak);
    if (dodges) {
        printf("%s: %d hits, %.1f us a decision\n", pilot_names[job->setup.pilot], range->hits,
               decide_us);
    }
}

static int write_picture(const range *range, const char *path) {
    fw_draw_list *list;
    if (fw_draw_list_create(&(fw_draw_list_desc){RANGE_WIDTH, RANGE_HEIGHT}, &list) != FW_OK) {
        return cli_fail("out of memory");
    }
    range_draw(range, list);
    int code = cli_write_svg(path, list);
    fw_draw_list_destroy(list);
    return code;
}

static int play(const bullets_job *job, range *range) {
    double decide_seconds = 0;
    int64_t fullest_frame = 1;
    for (int64_t frame = 1; frame <= job->frames; frame++) {
        if (job->setup.pilot != RANGE_NO_PILOT) {
            double start = cli_cpu_seconds();
            range_decide(range);
            decide_seconds += cli_cpu_seconds() - start;
        }
        int32_t peak = range->peak;
        if (range_advance(range) != FW_OK) {
            cli_progress("frame", job->frames, job->frames);
            return refuse_overrun(job, range, frame);
        }
        fullest_frame = range->peak > peak ? frame : fullest_frame;
        if (frame % PROGRESS_EVERY == 0 || frame == job->frames) {
            cli_progress("frame", frame, job->frames);
        }
    }
    print_result(job, range, decide_seconds);
    if (!job->svg) {
        return EXIT_OK;
    }
    /* A pattern has often left the field by the end, so the picture replays to its height. */
    range_close(range);
    if (range_open(range, &job->setup) != FW_OK) {
        return cli_fail("out of memory");
    }
    while (fullest_frame-- > 0) {
        range_decide(range);
        range_advance(range);
    }
    return write_picture(range, job->svg);
}

static void *allocate_sparingly(void *user, size_t size) {
    (void)user;
    return size <= LARGEST_DEFAULT_BLOCK ? malloc(size) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

/* Deep scripts make each bullet large, so the default capacity shrinks until the pool is modest. */
static fw_status open_range(range *range, range_setup *setup) {
    if (setup->capacity > 0) {
        return range_open(range, setup);
    }
    setup->allocator = (fw_allocator){allocate_sparingly, release};
    setup->capacity = DEFAULT_CAPACITY;
    fw_status status;
    while ((status = range_open(range, setup)) == FW_OUT_OF_MEMORY && setup->capacity > 1) {
        range_close(range);
        setup->capacity /= 2;
    }
    return status;
}

static int load_and_play(bullets_job *job) {
    static fw_pattern *patterns[MAX_FILES];
    int code = EXIT_OK;
    for (int i = 0; i < job->given.count && code == EXIT_OK; i++) {
        fw_error error;
        if (fw_bulletml_load(&(fw_source){job->given.words[i]}, &patterns[i], &error) != FW_OK) {
            code = cli_fail("%s", error.message);
        }
    }
    if (code == EXIT_OK) {
        range range;
        job->setup.patterns = (const fw_pattern *const *)patterns;
        job->setup.pattern_count = job->given.count;
        fw_status status = open_range(&range, &job->setup);
        code = status == FW_OK ? play(job, &range) : cli_fail("%s", fw_status_name(status));
        range_close(&range);
    }
    for (int i = 0; i < job->given.count; i++) {
        fw_pattern_destroy(patterns[i]);
    }
    return code;
}

extern const command bullets_command;

static int run_bullets(int argc, char **argv) {
    bullets_job job = {.setup.rank = 0.5, .frames = DEFAULT_FRAMES};
    int64_t seed = 1, pilot = RANGE_NO_PILOT, delay = 0, capacity = 0;
    const option_spec specs[] = {
        {"frames", .integer = &job.frames, .least = 1, .most = INT32_MAX},
        {"rank", .real = &job.setup.rank, .least = 0, .most = 1},
        {"seed", .integer = &seed, .least = 0, .most = (double)INT64_MAX},
        {"loop", .flag = &job.setup.loops},
        {"dodge", .integer = &pilot, .choices = pilot_names},
        {"delay", .integer = &delay, .least = 0, .most = FW_MAX_DODGE_FRAMES},
        {"capacity", .integer = &capacity, .least = 1, .most = FW_MAX_BULLETS},
        {"svg", .text = &job.svg, .is_output = true},
        {0},
    };
    job.given = cli_parse(&bullets_command, argc, argv, specs, 1, MAX_FILES);
    job.setup.seed = (uint64_t)seed;
    job.setup.pilot = (range_pilot)pilot;
    job.setup.delay = (int32_t)delay;
    job.setup.capacity = (int32_t)capacity;
    return load_and_play(&job);
}

const command bullets_command = {
    .name = "bullets",
    .summary = "play BulletML patterns, and try to dodge them",
    .help =
        "usage: foewit bullets FILE... [options]\n"
        "\n"
        "Plays BulletML files at once on a 480x640 field, from 240,160 at a target at 240,560.\n"
        "\n"
        "  --frames N     how long to play (default 600)\n"
        "  --rank R       the value of $rank, from 0 to 1 (default 0.5)\n"
        "  --seed S       the seed for $rand (default 1)\n"
        "  --loop         restart each pattern when it has finished\n"
        "  --dodge NAME   make the target a ship that dodges: reflex or planner\n"
        "  --delay N      the ship obeys each command N frames late (default 0)\n"
        "  --capacity N   the most live bullets (default 250000; fewer for very deep scripts)\n"
        "  --svg FILE     draw the frame with the most bullets in it\n"
        "  --json         print one JSON object\n"
        "\n"
        "example: foewit bullets content/invaders/patterns/bloom.xml --loop --dodge planner\n",
    .run = run_bullets,
};
