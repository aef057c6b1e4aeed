/* The arcade in a browser: the shell, behind functions that take only numbers and strings. */
#include "shell.h"

#include "common/match.h"
#include "common/sound.h"

#include <inttypes.h>
#include <stddef.h>

#ifdef __wasm__
#define EXPORT(type, name, ...)                                                                    \
    __attribute__((export_name(#name))) type name(__VA_ARGS__);                                    \
    type name(__VA_ARGS__)
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
_Static_assert(sizeof(fw_draw_command) == 52 && offsetof(fw_draw_command, text) == 44,
               "painter.js reads this layout");
#else
#define EXPORT(type, name, ...) type name(__VA_ARGS__)
#define IMPORT(name)
#endif

IMPORT(load) bool page_load(const char *name, fw_stream *contents);
IMPORT(store) bool page_store(const char *name, const char *data, size_t size);
IMPORT(seconds) double page_seconds(void);
IMPORT(paint) void page_paint(const fw_draw_command *commands, int32_t count);
IMPORT(play) void page_play(int32_t id, const float *samples, int32_t count, int32_t rate);
IMPORT(toggleFullScreen) void page_toggle_full_screen(void);

static shell *arcade;
static fw_error failure;
static phrase answer;

fw_status host_load(const char *name, fw_stream **contents, fw_error *error) {
    if (fw_stream_create(NULL, contents) != FW_OK) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    }
    return page_load(name, *contents) ? FW_OK : FW_UNREACHABLE;
}

fw_status host_store(const char *name, const fw_stream *contents, fw_error *error) {
    bool stored = page_store(name, fw_stream_data(contents), fw_stream_size(contents));
    return stored ? FW_OK
                  : fw_error_set(error, FW_IO_ERROR, name, 0, "the browser did not store it");
}

double host_seconds(void) {
    return page_seconds();
}

/* Empty strings take the defaults. Returns NULL, or what went wrong. */
EXPORT(const char *, web_start, const char *name, const char *level, const char *code,
       uint32_t seed, bool watch) {
    shell_options options = {
        .game = game_find(name),
        .setup = {.seed = seed, .level = *level ? level : NULL},
        .watch = watch,
        .playground = name_equals(name, "playground"),
        .language = *code ? code : NULL,
    };
    if (*name && !options.game && !options.playground) {
        fw_error_set(&failure, FW_BAD_ARGUMENT, NULL, 0, "there is no game called \"%s\"", name);
        return failure.message;
    }
    return shell_create(&options, &arcade, &failure) == FW_OK ? NULL : failure.message;
}

EXPORT(void, web_key, const char *name, bool down) {
    shell_key(arcade, name, down);
}

EXPORT(void, web_gamepad, int32_t index, const char *name, bool down) {
    shell_gamepad(arcade, index, name, down);
}

EXPORT(void, web_pointer, float x, float y) {
    shell_pointer(arcade, (fw_vec2){x, y});
}

EXPORT(void, web_blur, void) {
    shell_blur(arcade);
}

static void play_sounds(uint32_t sounds) {
    static float samples[SOUND_COUNT][SOUND_MAX_SAMPLES];
    static int32_t lengths[SOUND_COUNT];
    for (sound id = 0; id < SOUND_COUNT; id++) {
        if (sounds >> id & 1) {
            lengths[id] = lengths[id] ? lengths[id] : sound_render(id, samples[id]);
            page_play(id, samples[id], lengths[id], SOUND_RATE);
        }
    }
}

/* Returns the shell's description of itself. */
EXPORT(const char *, web_frame, double seconds) {
    shell_advance(arcade, seconds);
    shell_output output = shell_take_output(arcade);
    play_sounds(output.sounds);
    if (output.toggle_full_screen) {
        page_toggle_full_screen();
    }
    int32_t count;
    const fw_draw_command *commands = fw_draw_list_commands(shell_draw(arcade), &count);
    page_paint(commands, count);
    answer = shell_describe(arcade);
    return answer.text;
}

/* The hash that `foewit sim GAME --seeds SEED` prints. */
EXPORT(const char *, web_match_hash, const char *name, uint32_t seed) {
    const game *game = game_find(name);
    void *match;
    if (!game || match_create(game, &(match_setup){.seed = seed}, &match, NULL) != FW_OK) {
        return "";
    }
    match_play(game, match, 0);
    answer = phrase_format("%016" PRIx64, game->hash(match));
    game->destroy(match);
    return answer.text;
}
