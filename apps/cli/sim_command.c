#define _POSIX_C_SOURCE 200809L
#include "cli.h"

#include "common/match.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* Matches finish out of order, so up to WINDOW results wait for their turn to be printed. */
enum { MAX_JOBS = 256, WINDOW = 1024 };

typedef struct played {
    bool ready;
    fw_status status;
    fw_error error;
    match_report report;
    uint64_t hash;
    double cpu_ms;
} played;

typedef struct sweep {
    const game *game;
    match_setup setup; /* with the first seed */
    uint64_t count;
    int32_t tick_limit;
    bool json;
    pthread_mutex_t lock;
    pthread_cond_t room;
    uint64_t started, printed;
    int64_t outcomes[OUTCOME_DRAW + 1];
    int exit_code;
    played waiting[WINDOW];
} sweep;

static played play_seed(const sweep *sweep, uint64_t index) {
    played result = {.ready = true};
    match_setup setup = sweep->setup;
    setup.seed += index;
    double start = cli_cpu_seconds();
    void *match;
    result.status = match_create(sweep->game, &setup, &match, &result.error);
    if (result.status == FW_OK) {
        result.report = match_play(sweep->game, match, sweep->tick_limit);
        result.cpu_ms = (double)(int64_t)((cli_cpu_seconds() - start) * 1e6) / 1e3;
        result.hash = sweep->game->hash(match);
        sweep->game->destroy(match);
    }
    return result;
}

static void print_match(const sweep *sweep, uint64_t seed, const played *match) {
    const match_report *report = &match->report;
    phrase hash = phrase_format("%016" PRIx64, match->hash);
    if (!sweep->json) {
        printf("seed %-5" PRIu64 " %-4s  %6d ticks  score %-7d hash %s  %.1f ms\n", seed,
               outcome_name(report->outcome), report->ticks, report->score, hash.text,
               match->cpu_ms);
        return;
    }
    json_t *states = json_object();
    for (int32_t i = 0; i < name_count(sweep->game->states); i++) {
        json_object_set_new(states, sweep->game->states[i], json_integer(report->state_ticks[i]));
    }
    cli_print_json(json_pack("{sI ss si si ss sf so}", "seed", (json_int_t)seed, "result",
                             outcome_name(report->outcome), "ticks", report->ticks, "score",
                             report->score, "hash", hash.text, "cpu_ms", match->cpu_ms, "states",
                             states));
}

static void print_finished(sweep *sweep) {
    while (sweep->exit_code == EXIT_OK && sweep->waiting[sweep->printed % WINDOW].ready) {
        played *match = &sweep->waiting[sweep->printed % WINDOW];
        cli_progress("match", 0, 0);
        if (match->status != FW_OK) {
            sweep->exit_code = cli_fail("%s", match->error.message);
            return;
        }
        print_match(sweep, sweep->setup.seed + sweep->printed++, match);
        sweep->outcomes[match->report.outcome]++;
        match->ready = false;
        sweep->exit_code = cli_flush(EXIT_OK); /* a long sweep stops when its lines are lost */
        if (sweep->exit_code == EXIT_OK) {
            cli_progress("match", (int64_t)sweep->printed, (int64_t)sweep->count);
        }
    }
}

static void *work(void *user) {
    sweep *sweep = user;
    pthread_mutex_lock(&sweep->lock);
    while (sweep->exit_code == EXIT_OK && sweep->started < sweep->count) {
        if (sweep->started - sweep->printed == WINDOW) {
            pthread_cond_wait(&sweep->room, &sweep->lock);
            continue;
        }
        uint64_t index = sweep->started++;
        pthread_mutex_unlock(&sweep->lock);
        played result = play_seed(sweep, index);
        pthread_mutex_lock(&sweep->lock);
        sweep->waiting[index % WINDOW] = result;
        print_finished(sweep);
        pthread_cond_broadcast(&sweep->room);
    }
    pthread_mutex_unlock(&sweep->lock);
    return NULL;
}

static void run_sweep(sweep *sweep, int64_t jobs) {
    pthread_t helpers[MAX_JOBS];
    int count = 0;
    while (count + 1 < jobs && pthread_create(&helpers[count], NULL, work, sweep) == 0) {
        count++;
    }
    work(sweep);
    while (count > 0) {
        pthread_join(helpers[--count], NULL);
    }
    if (!sweep->json && sweep->count > 1 && sweep->exit_code == EXIT_OK) {
        printf("%" PRId64 " won, %" PRId64 " lost, %" PRId64 " drawn\n",
               sweep->outcomes[OUTCOME_WIN], sweep->outcomes[OUTCOME_LOSS],
               sweep->outcomes[OUTCOME_DRAW]);
    }
}

/* Replays the last match, so that drawing never counts toward a match's time. */
static int write_picture(const sweep *sweep, const char *path, const language *words,
                         bool shows_ai) {
    match_setup setup = sweep->setup;
    setup.seed += sweep->count - 1;
    fw_error error = {.message = "out of memory"};
    fw_draw_list *list = NULL;
    void *match = NULL;
    int code;
    if (fw_draw_list_create(&(fw_draw_list_desc){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT},
                            &list) == FW_OK &&
        match_create(sweep->game, &setup, &match, &error) == FW_OK) {
        match_play(sweep->game, match, sweep->tick_limit);
        sweep->game->draw(match, &(game_view){list, words, shows_ai, NOBODY});
        sweep->game->destroy(match);
        code = cli_write_svg(path, list);
    } else {
        code = cli_fail("%s", error.message);
    }
    fw_draw_list_destroy(list);
    return code;
}

static bool read_seeds(const char *text, uint64_t *first, uint64_t *count) {
    char *end;
    errno = 0;
    int64_t low = strtoll(text, &end, 10);
    int64_t high =
        end[0] == '-' && isdigit((unsigned char)end[1]) ? strtoll(end + 1, &end, 10) : low;
    *first = (uint64_t)low;
    *count = (uint64_t)high - (uint64_t)low + 1;
    return isdigit((unsigned char)text[0]) && !*end && !errno && low <= high;
}

extern const command sim_command;

static int run_sim(int argc, char **argv) {
    static sweep sweep = {.lock = PTHREAD_MUTEX_INITIALIZER, .room = PTHREAD_COND_INITIALIZER};
    const char *seeds = "1", *svg = NULL, *language_code = NULL;
    int64_t ticks = 0, jobs = 1;
    match_options chosen = {0};
    bool plain = false;
    const option_spec specs[] = {
        MATCH_OPTION_SPECS(chosen),
        {"seeds", .text = &seeds},
        {"ticks", .integer = &ticks, .least = 1, .most = INT32_MAX},
        {"jobs", .integer = &jobs, .least = 1, .most = MAX_JOBS},
        {"svg", .text = &svg, .is_output = true},
        {"no-ai-view", .flag = &plain},
        {"lang", .text = &language_code},
        {0},
    };
    arguments given = cli_parse(&sim_command, argc, argv, specs, 1, 1);
    sweep.game = cli_choose_game(given.words[0]);
    sweep.setup = cli_match_setup(sweep.game, &chosen);
    if (!read_seeds(seeds, &sweep.setup.seed, &sweep.count)) {
        return cli_fail("--seeds must be a number or a rising range such as 1-20, not \"%s\"",
                        seeds);
    }
    sweep.tick_limit = (int32_t)ticks;
    sweep.json = given.json;
    language *words = NULL;
    fw_error error;
    if ((svg || language_code) &&
        language_load(language_code ? language_code : "en", &words, &error) != FW_OK) {
        return cli_fail("%s", error.message);
    }
    cli_progress("match", 0, (int64_t)sweep.count);
    run_sweep(&sweep, jobs);
    if (svg && sweep.exit_code == EXIT_OK) {
        sweep.exit_code = write_picture(&sweep, svg, words, !plain);
    }
    language_destroy(words);
    return sweep.exit_code;
}

const command sim_command = {
    .name = "sim",
    .summary = "play matches of a game, AI against AI",
    .help = "usage: foewit sim GAME [options]\n"
            "\n"
            "Plays tanks, invaders, tactics or platformer with no window, one match a seed.\n"
            "\n"
            "  --level FILE|NAME   a level; `all` takes the built-in ones in turn, by seed\n"
            "  --legend NAME|FILE  what the characters or tiles of a level file mean\n"
            "  --seeds A-B         the seeds to play (default 1)\n"
            "  --player NAME       the player's AI (default: the best)\n"
            "  --enemy NAME        the enemy's AI (default: the best)\n"
            "  --difficulty NAME   easy, normal or hard\n"
            "  --two-players       two autopilots, where the game allows\n"
            "  --ticks N           call a match a draw after N ticks\n"
            "  --jobs N            play N matches at a time; the results stay the same\n"
            "  --svg FILE          draw the end of the last match\n"
            "  --no-ai-view        leave the AI view out of that picture\n"
            "  --lang CODE         the picture's language: en, zh or bo\n"
            "  --json              print one JSON object a match\n"
            "\n"
            "example: foewit sim tanks --level all --seeds 1-20 --enemy classic\n",
    .run = run_sim,
};
