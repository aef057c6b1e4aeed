#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/sound.h"
#include "common/ui.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SETTINGS_FILE "settings.save"

enum { NOTICE_TICKS = 2 * TICKS_PER_SECOND, ERROR_TICKS = 12 * TICKS_PER_SECOND };
enum { LEVEL_TITLE_WIDTH = 240 };

static const char *const language_codes[] = {"en", "zh", "bo", NULL};

void shell_open(shell *shell, const screen *screen) {
    shell->screen = screen;
    shell->cursor = 0;
}

void shell_notify(shell *shell, const char *text) {
    shell->notice = (notice){.ticks_left = NOTICE_TICKS};
    fw_error_set(&shell->notice.text, FW_OK, NULL, 0, "%s", text);
}

void shell_complain(shell *shell, const fw_error *error) {
    shell->notice = (notice){*error, true, ERROR_TICKS};
    shell->output.sounds |= 1u << SOUND_CANCEL;
}

const char *shell_say(const shell *shell, const char *key) {
    phrase full = phrase_format("arcade.%s", key);
    const char *text = say(shell->language, full.text);
    return text == full.text ? key : text;
}

phrase game_say(const shell *shell, const game *game, const char *key) {
    return say_with(shell->language, phrase_format("%s.%s", game->name, key).text, NULL);
}

phrase level_title(const shell *shell, const game *game, const char *level) {
    level = level ? level : game->levels[0];
    if (name_index(game->levels, level) >= 0 || name_index(game->extra_levels, level) >= 0) {
        return game_say(shell, game, phrase_format("level.%s", level).text);
    }
    const char *slash = strrchr(level, '/');
    return ui_fit(slash ? slash + 1 : level, TEXT_BODY, LEVEL_TITLE_WIDTH);
}

static settings load_settings(shell *shell) {
    fw_stream *stored;
    fw_error error;
    settings loaded = {.language = "en"};
    fw_status status = host_load(SETTINGS_FILE, &stored, &error);
    status = status == FW_OK ? settings_load(stored, &loaded, &error) : status;
    fw_stream_destroy(stored);
    if (status < FW_OK) {
        shell->settings_locked = true;
        fw_error_set(&error, status, SETTINGS_FILE, 0, "%s; it is left as it is", error.message);
        shell_complain(shell, &error);
    }
    return loaded;
}

/* Another window or tab may have set a record since this one opened. */
static void merge_best_scores(shell *shell) {
    settings stored = load_settings(shell);
    for (int32_t i = 0; i < MAX_GAMES; i++) {
        int32_t *best = &shell->settings.best_scores[i];
        *best = max_int(*best, stored.best_scores[i]);
    }
}

void shell_store_settings(shell *shell) {
    if (!shell->settings_locked) {
        merge_best_scores(shell);
    }
    fw_stream *stream = NULL;
    fw_error error = {.message = "out of memory"};
    if (!shell->settings_locked && (fw_stream_create(NULL, &stream) != FW_OK ||
                                    settings_save(&shell->settings, stream) != FW_OK ||
                                    host_store(SETTINGS_FILE, stream, &error) != FW_OK)) {
        shell_complain(shell, &error);
    }
    fw_stream_destroy(stream);
}

static fw_status switch_language(shell *shell, const char *code, fw_error *error) {
    language *words;
    fw_status status = language_load(code, &words, error);
    if (status == FW_OK) {
        language_destroy(shell->language);
        shell->language = words;
    }
    return status;
}

void shell_cycle_language(shell *shell, int32_t step) {
    int32_t index = max_int(name_index(language_codes, shell_say(shell, "code")), 0);
    const char *code = language_codes[menu_cycle(index, step, name_count(language_codes))];
    fw_error error;
    if (switch_language(shell, code, &error) == FW_OK) {
        snprintf(shell->settings.language, sizeof shell->settings.language, "%s", code);
        shell_store_settings(shell);
    } else {
        shell_complain(shell, &error);
    }
}

void shell_toggle_sound(shell *shell) {
    shell->settings.muted = !shell->settings.muted;
    shell_store_settings(shell);
}

static fw_status start_up(shell *shell, const shell_options *options, fw_error *error) {
    if (fw_draw_list_create(&(fw_draw_list_desc){WINDOW_WIDTH, WINDOW_HEIGHT}, &shell->list) !=
        FW_OK) {
        return fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    }
    shell->settings = load_settings(shell);
    const char *stored =
        name_index(language_codes, shell->settings.language) >= 0 ? shell->settings.language : "en";
    fw_status status =
        switch_language(shell, options->language ? options->language : stored, error);
    shell->can_quit = options->can_quit;
    shell->play = (play){.game = options->game,
                         .setup = options->setup,
                         .autopilot = options->watch,
                         .shows_ai = options->watch};
    shell_open(shell, options->playground ? &playground_screen : &title_screen);
    return status == FW_OK && options->game ? play_start(shell, &options->setup, error) : status;
}

fw_status shell_create(const shell_options *options, shell **made, fw_error *error) {
    *made = calloc(1, sizeof **made);
    fw_status status = *made ? start_up(*made, options, error)
                             : fw_error_set(error, FW_OUT_OF_MEMORY, NULL, 0, "out of memory");
    if (status != FW_OK) {
        shell_destroy(*made);
        *made = NULL;
    }
    return status;
}

void shell_destroy(shell *shell) {
    if (shell) {
        play_stop(shell);
        demos_release(shell);
        playground_release(shell);
        language_destroy(shell->language);
        fw_draw_list_destroy(shell->list);
        free(shell);
    }
}

void shell_key(shell *shell, const char *name, bool down) {
    controls_set(&shell->controls, KEYBOARD, name, down);
}

void shell_gamepad(shell *shell, int32_t index, const char *name, bool down) {
    if (index >= 0 && index < MAX_PLAYERS) {
        controls_set(&shell->controls, index, name, down);
    }
}

void shell_pointer(shell *shell, fw_vec2 at) {
    controls_point(&shell->controls, at);
}

void shell_blur(shell *shell) {
    shell->controls = (controls){.pointer = shell->controls.pointer};
    if (shell->play.match) {
        play_keep_best_score(shell); /* a page that closes gets no other chance */
    }
    if (shell->screen == &play_screen && !shell->play.autopilot) {
        shell_open(shell, &pause_screen);
    }
}

static void tick(shell *shell) {
    shell_input input = controls_take(&shell->controls);
    shell->ticks++;
    shell->notice.ticks_left -= shell->notice.ticks_left > 0;
    shell->output.toggle_full_screen |= (input.pressed & HOT_FULL_SCREEN) != 0;
    if (input.pressed & HOT_MUTE) {
        shell_notify(shell, shell_say(shell, shell->settings.muted ? "sound_on" : "sound_off"));
        shell_toggle_sound(shell);
    }
    shell->screen->tick(shell, &input);
}

void shell_advance(shell *shell, double seconds) {
    /* After a stall the game carries on from where it was, and does not race to catch up. */
    const double longest_catch_up = 0.1;
    const double tick_seconds = 1.0 / TICKS_PER_SECOND;
    shell->seconds_owed += seconds < longest_catch_up ? seconds : longest_catch_up;
    /* Rounding to the nearest tick keeps a 60 Hz display's jitter from dropping or doubling one. */
    while (shell->seconds_owed > tick_seconds / 2) {
        shell->seconds_owed -= tick_seconds;
        tick(shell);
    }
}

static phrase first_help(const shell *shell) {
    const char *key = shell->screen->help_key;
    if (key || shell->play.setup.two_players) {
        return phrase_format("%s", shell_say(shell, key ? key : "help.two_players"));
    }
    return game_say(shell, shell->play.game, "controls");
}

/* The first line has the controls, the modes, or both side by side. */
static void draw_footer(shell *shell) {
    const float middle = WINDOW_WIDTH / 2.0f, margin = 12, size = TEXT_SMALL + 1;
    const float upper = SCREEN_HEIGHT + 12, lower = SCREEN_HEIGHT + 29;
    fw_draw_list *list = shell->list;
    bool is_playing = shell->screen == &play_screen;
    phrase modes = is_playing ? play_modes(shell) : (phrase){""};
    phrase help = is_playing && shell->play.autopilot ? (phrase){""} : first_help(shell);
    bool both = modes.text[0] && help.text[0];
    fw_draw_rect(list, (fw_rect){0, SCREEN_HEIGHT, WINDOW_WIDTH, FOOTER_HEIGHT}, COLOR_BLACK);
    fw_draw_rect(list, (fw_rect){0, SCREEN_HEIGHT, WINDOW_WIDTH, 1}, COLOR_SLATE);
    fw_draw_text(list, (fw_vec2){both ? margin : middle, upper}, size,
                 both ? FW_ALIGN_LEFT : FW_ALIGN_CENTER, COLOR_WHITE, help.text);
    fw_draw_text(list, (fw_vec2){both ? WINDOW_WIDTH - margin : middle, upper}, size,
                 both ? FW_ALIGN_RIGHT : FW_ALIGN_CENTER, COLOR_CYAN, modes.text);
    fw_draw_text(list, (fw_vec2){middle, lower}, TEXT_SMALL, FW_ALIGN_CENTER, COLOR_SILVER,
                 shell_say(shell, shell->play.match ? "help.match" : "help.anywhere"));
}

static void draw_notice(const notice *notice, fw_draw_list *list) {
    if (notice->is_error) {
        /* At the top, because it stays long and every game keeps its player near the bottom. */
        const float width = 780, padding = 10, top = 22;
        float height = ui_paragraph_height(width, TEXT_BODY, notice->text.message);
        fw_rect text = {(SCREEN_WIDTH - width) / 2, top, width, height};
        fw_rect box = rect_inset(text, -padding);
        ui_panel(list, box);
        fw_draw_frame(list, box, 2, COLOR_RED);
        ui_paragraph(list, text, TEXT_BODY, COLOR_WHITE, notice->text.message);
    } else {
        ui_tag(list, (fw_vec2){SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT - 28}, TEXT_LARGE, COLOR_YELLOW,
               notice->text.message);
    }
}

const fw_draw_list *shell_draw(shell *shell) {
    fw_rect whole = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    fw_draw_list_clear(shell->list);
    fw_draw_push_view(shell->list, &(fw_view){.clip = whole});
    shell->screen->draw(shell);
    fw_draw_pop_view(shell->list);
    if (shell->notice.ticks_left > 0) {
        draw_notice(&shell->notice, shell->list);
    }
    draw_footer(shell);
    return shell->list;
}

shell_output shell_take_output(shell *shell) {
    shell_output output = shell->output;
    output.sounds = shell->settings.muted ? 0 : output.sounds;
    shell->output = (shell_output){0};
    return output;
}

static phrase describe_match(const play *play) {
    phrase detail = play->game->describe ? play->game->describe(play->match) : (phrase){""};
    return phrase_format("%s %s second %d score %d%s%s%s%s%s%s | %s", play->game->name,
                         outcome_name(play->report.outcome),
                         (int)play->report.ticks / TICKS_PER_SECOND, (int)play->report.score,
                         play->autopilot ? " autopilot" : " manual",
                         play->shows_ai ? " ai-view" : "", play->slow ? " slow" : "",
                         play->frozen ? " frozen" : "", play->rewinding ? " rewinding" : "",
                         play->selected != NOBODY ? " inspecting" : "", detail.text);
}

phrase shell_describe(const shell *shell) {
    phrase detail = shell->play.match ? describe_match(&shell->play)
                    : shell->screen == &playground_screen
                        ? playground_describe(shell)
                        : phrase_format("item %d", (int)shell->cursor);
    bool noticed = shell->notice.ticks_left > 0;
    return phrase_format("%s%s %s%s%s", shell->screen->name, shell->settings.muted ? " muted" : "",
                         detail.text, noticed ? " | " : "",
                         noticed ? shell->notice.text.message : "");
}
