#include "common/match.h"

#include <stdlib.h>

const char *const difficulty_names[] = {"normal", "easy", "hard", NULL};

/* Unlike tolower, this ignores the locale. */
static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool name_equals(const char *a, const char *b) {
    while (*a && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int32_t name_count(const char *const *names) {
    int32_t count = 0;
    while (names && names[count]) {
        count++;
    }
    return count;
}

int32_t name_index(const char *const *names, const char *name) {
    for (int32_t i = 0; names && names[i]; i++) {
        if (name_equals(names[i], name)) {
            return i;
        }
    }
    return -1;
}

const game *game_find(const char *name) {
    const game *const *entry = all_games;
    while (*entry && !name_equals((*entry)->name, name)) {
        entry++;
    }
    return *entry;
}

int32_t game_index(const game *game) {
    for (int32_t i = 0; all_games[i]; i++) {
        if (all_games[i] == game) {
            return i;
        }
    }
    return -1;
}

const char *game_level(const game *game, const char *level, uint64_t seed) {
    uint64_t count = (uint64_t)name_count(game->levels);
    if (!level || count == 0) {
        return game->levels[0];
    }
    if (name_equals(level, "all")) {
        return game->levels[(seed % count + count - 1) % count];
    }
    int32_t index = name_index(game->levels, level);
    int32_t extra = name_index(game->extra_levels, level);
    return index >= 0 ? game->levels[index] : extra >= 0 ? game->extra_levels[extra] : level;
}

bool level_is_built_in(const game *game, const match_setup *setup) {
    return name_index(game->levels, setup->level) >= 0 ||
           name_index(game->extra_levels, setup->level) >= 0;
}

const fw_source *level_open(content_file *file, const game *game, const match_setup *setup,
                            const char *extension) {
    if (level_is_built_in(game, setup)) {
        return content_open(file, "%s/%s.%s", game->name, setup->level, extension);
    }
    file->source = setup->source ? *setup->source : (fw_source){.name = setup->level};
    return &file->source;
}

fw_status level_hold(const fw_source *source, fw_source *held, fw_stream **contents,
                     fw_error *error) {
    enum { MAX_MEGABYTES = 32 };
    fw_status status = fw_source_read(source, contents, error);
    if (status == FW_OK && fw_stream_size(*contents) > (size_t)MAX_MEGABYTES << 20) {
        fw_stream_destroy(*contents);
        *contents = NULL;
        status = fw_error_set(error, FW_OVER_LIMIT, source->name, 0,
                              "larger than the limit of %d MB for a level", MAX_MEGABYTES);
    }
    *held = *source;
    held->data = fw_stream_data(*contents);
    held->size = fw_stream_size(*contents);
    return status;
}

fw_status match_create(const game *game, const match_setup *setup, void **match, fw_error *error) {
    match_setup resolved = *setup;
    resolved.level = setup->source ? "" : game_level(game, setup->level, setup->seed);
    resolved.legend = setup->legend && name_equals(setup->legend, "default") ? NULL : setup->legend;
    *match = NULL;
    if (resolved.legend && level_is_built_in(game, &resolved)) {
        return fw_error_set(error, FW_BAD_ARGUMENT, NULL, 0,
                            "a legend is for a level file, and %s is built in", resolved.level);
    }
    *match = calloc(1, game->match_size);
    if (!*match) {
        return explained(FW_OUT_OF_MEMORY, NULL, error);
    }
    fw_status status = game->start(*match, &resolved, error);
    if (status != FW_OK) {
        game->destroy(*match);
        *match = NULL;
    }
    return status;
}

match_report match_play(const game *game, void *match, int32_t tick_limit) {
    tick_limit = tick_limit > 0 ? tick_limit : game->tick_limit;
    match_report report = {0};
    game->report(match, &report);
    while (report.outcome == OUTCOME_PLAYING && report.ticks < tick_limit) {
        game->tick(match, &(game_input){0});
        game->report(match, &report);
    }
    report.outcome = report.outcome == OUTCOME_PLAYING ? OUTCOME_DRAW : report.outcome;
    return report;
}

const char *outcome_name(outcome outcome) {
    static const char *const names[] = {"playing", "win", "loss", "draw"};
    return names[outcome];
}
