/* A match in progress, with the AI view, slow motion, single step and rewind. */
#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/sound.h"
#include "common/ui.h"

enum { SLOW_FACTOR = 5, AFTERMATH_TICKS = 80, INSPECTOR_WIDTH = 424, INSPECTOR_MARGIN = 12 };

void play_keep_best_score(shell *shell) {
    const play *play = &shell->play;
    int32_t *best = &shell->settings.best_scores[game_index(play->game)];
    if (!play->assisted && play->report.score > *best) {
        *best = play->report.score;
        shell_store_settings(shell);
    }
}

void play_stop(shell *shell) {
    play *play = &shell->play;
    if (play->match) {
        play_keep_best_score(shell);
        play->game->destroy(play->match);
        play->match = NULL;
    }
    history_release(&play->history);
}

void play_adopt(shell *shell, void *match) {
    play *play = &shell->play;
    play_stop(shell);
    play->match = match;
    play->waiting = (game_input){0};
    play->selected = NOBODY;
    play->frozen = false;
    play->ticks_over = 0;
    play->brains_hash = brains_hash(play);
    play->game->report(match, &play->report);
    shell_open(shell, &play_screen);
}

fw_status play_start(shell *shell, const match_setup *setup, fw_error *error) {
    play *play = &shell->play;
    match_setup watched = *setup;
    watched.watched = true;
    watched.level = game_level(play->game, setup->level, setup->seed);
    void *match;
    fw_status status = match_create(play->game, &watched, &match, error);
    if (status == FW_OK) {
        play_adopt(shell, match);
        play->setup = watched;
        play->assisted &= watched.score > 0;
    }
    return status;
}

void play_start_or_complain(shell *shell, const match_setup *setup) {
    fw_error error;
    if (play_start(shell, setup, &error) != FW_OK) {
        shell_complain(shell, &error);
    }
}

void play_toggle_modes(shell *shell, uint32_t hotkeys) {
    play *play = &shell->play;
    play->shows_ai ^= (hotkeys & HOT_AI_VIEW) != 0;
    play->autopilot ^= (hotkeys & HOT_AUTOPILOT) != 0;
    play->slow ^= (hotkeys & HOT_SLOW) != 0;
    play->selected = play->shows_ai ? play->selected : NOBODY;
    if (hotkeys & HOT_SAVE) {
        saves_store(shell);
    }
    /* All that is known of a user's level that came out of a saved game is that saved game. */
    if (hotkeys & HOT_LOAD || (hotkeys & HOT_RESTART && !play->setup.level)) {
        saves_load(shell);
    } else if (hotkeys & HOT_RESTART) {
        play_start_or_complain(shell, &play->setup);
    }
}

/* With the AI view on, a click picks an enemy, and its panel opens where it does not hide it.
 * A click on that panel only closes it. Returns whether the game should hear the click too. */
static bool pick_enemy(play *play, fw_vec2 point) {
    if (play->selected != NOBODY && rect_contains(play->inspector, point)) {
        play->selected = NOBODY;
        return false;
    }
    float right = SCREEN_WIDTH - INSPECTOR_WIDTH - INSPECTOR_MARGIN;
    float left = point.x > right - 2 * INSPECTOR_MARGIN ? INSPECTOR_MARGIN : right;
    play->selected = play->game->pick(play->match, point);
    fw_rect beside = {left, 56, INSPECTOR_WIDTH, 536};
    play->inspector = play->game->inspector.width > 0 ? play->game->inspector : beside;
    return true;
}

static void gather_input(play *play, const game_input *input) {
    game_input *waiting = &play->waiting;
    waiting->pads[0].held = waiting->pads[1].held = 0;
    for (int32_t i = 0; i < MAX_PLAYERS; i++) {
        pad *target = &waiting->pads[play->setup.two_players ? i : 0];
        target->pressed |= input->pads[i].pressed;
        target->held |= input->pads[i].held | target->pressed;
    }
    if (input->clicked || !waiting->clicked) { /* a click stays where it was made */
        waiting->pointer = input->pointer;
    }
    waiting->pointer_moved |= input->pointer_moved;
    waiting->clicked |= input->clicked;
    waiting->manual = true;
}

static void run_tick(shell *shell) {
    play *play = &shell->play;
    history_record(&play->history, play->game, play->match);
    play->game->tick(play->match, play->autopilot ? &(game_input){0} : &play->waiting);
    play->game->report(play->match, &play->report);
    play->waiting = (game_input){0};
    play->assisted |= play->autopilot;
    shell->output.sounds |= play->report.sounds;
    play->ticks_over += play->report.outcome != OUTCOME_PLAYING;
    if (play->ticks_over == AFTERMATH_TICKS) {
        shell->output.sounds |=
            1u << (play->report.outcome == OUTCOME_WIN ? SOUND_VICTORY : SOUND_DEFEAT);
        play_keep_best_score(shell);
        shell_open(shell, &result_screen);
    } else if (play->report.request == REQUEST_SAVE) {
        saves_store(shell);
    } else if (play->report.request == REQUEST_LOAD) {
        saves_load(shell);
    }
}

/* Runs backward at twice the speed that the match ran forward. */
static void rewind_match(shell *shell) {
    play *play = &shell->play;
    int32_t period = TICKS_PER_SNAPSHOT / 2 * (play->slow ? SLOW_FACTOR : 1);
    if (shell->ticks % period == 0 && history_step_back(&play->history, play->game, play->match)) {
        play_keep_best_score(shell);
        play->game->report(play->match, &play->report);
        play->ticks_over = 0;
        play->assisted = true;
    }
    play->waiting = (game_input){0};
}

static bool asks_to_pause(const play *play, uint32_t pressed) {
    bool game_takes_cancel = play->report.can_cancel && !play->autopilot;
    return pressed & HOT_PAUSE ||
           (pressed & BUTTON_CANCEL && !(pressed & HOT_RIGHT_CLICK) && !game_takes_cancel);
}

static void play_tick(shell *shell, const shell_input *input) {
    play *play = &shell->play;
    play_toggle_modes(shell, input->pressed);
    brains_watch(shell);
    if (asks_to_pause(play, input->pressed)) {
        shell_open(shell, play->frozen ? &play_screen : &pause_screen);
        play->frozen = false;
        return;
    }
    game_input heard = input->game;
    if (heard.clicked && play->shows_ai) {
        heard.clicked = pick_enemy(play, heard.pointer);
    }
    gather_input(play, &heard);
    play->frozen |= (input->pressed & HOT_STEP) != 0;
    play->rewinding = input->held & HOT_REWIND;
    if (play->rewinding) {
        rewind_match(shell);
    } else if (play->frozen ? (input->pressed & HOT_STEP) != 0
                            : !play->slow || shell->ticks % SLOW_FACTOR == 0) {
        run_tick(shell);
    }
}

void play_draw(shell *shell) {
    play *play = &shell->play;
    game_view view = {shell->list, shell->language, play->shows_ai, play->selected};
    play->game->draw(play->match, &view);
    if (play->selected != NOBODY) {
        ui_panel(shell->list, play->inspector);
        if (!play->game->inspect(play->match, &view,
                                 rect_inset(play->inspector, INSPECTOR_MARGIN))) {
            play->selected = NOBODY;
        }
    }
}

phrase play_modes(const shell *shell) {
    const play *play = &shell->play;
    const struct {
        bool on;
        const char *key;
    } modes[] = {
        {play->autopilot, "mode.autopilot"},
        {play->slow, "mode.slow"},
        {play->frozen, "mode.frozen"},
        {play->rewinding, "mode.rewind"},
        {play->shows_ai && play->selected == NOBODY && !play->report.no_enemies, "mode.inspect"},
    };
    phrase line = {""};
    for (int32_t i = 0; i < COUNT_OF(modes); i++) {
        if (modes[i].on) {
            line = phrase_format("%s%s%s", line.text, line.text[0] ? "  ·  " : "",
                                 shell_say(shell, modes[i].key));
        }
    }
    return line;
}

static void play_screen_draw(shell *shell) {
    const play *play = &shell->play;
    play_draw(shell);
    if (play->rewinding) {
        fw_draw_rect(shell->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                     fw_color_fade(COLOR_DARK_BLUE, 0.25f));
        ui_bar(shell->list, (fw_rect){312, SCREEN_HEIGHT - 36, 400, 12},
               (float)play->history.count / HISTORY_LENGTH, COLOR_CYAN);
    }
}

const screen play_screen = {"play", play_tick, play_screen_draw, NULL};
