/* The two menus that open over a match: the pause, and victory or defeat. */
#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"

enum {
    ITEM_RESUME,
    ITEM_NEXT,
    ITEM_RESTART,
    ITEM_AI_VIEW,
    ITEM_AUTOPILOT,
    ITEM_SAVE,
    ITEM_LOAD,
    ITEM_SOUND,
    ITEM_TITLE
};

/* The campaign's level after this one, or NULL. */
static const char *next_level(const play *play) {
    int32_t index = play->setup.level ? name_index(play->game->levels, play->setup.level) : -1;
    return index >= 0 && play->report.outcome == OUTCOME_WIN ? play->game->levels[index + 1] : NULL;
}

static void start_next_level(shell *shell) {
    match_setup setup = shell->play.setup;
    setup.level = next_level(&shell->play);
    setup.seed++;
    setup.score = shell->play.report.score;
    setup.lives = shell->play.report.lives;
    play_start_or_complain(shell, &setup);
}

static void follow_menu(shell *shell, const menu *items, const shell_input *input) {
    static const uint32_t hotkeys[ITEM_TITLE] = {
        [ITEM_RESTART] = HOT_RESTART,     [ITEM_AI_VIEW] = HOT_AI_VIEW,
        [ITEM_AUTOPILOT] = HOT_AUTOPILOT, [ITEM_SAVE] = HOT_SAVE,
        [ITEM_LOAD] = HOT_LOAD,
    };
    int32_t id = menu_update(items, input, &shell->cursor, &shell->output.sounds).id;
    if (id == ITEM_RESUME) {
        shell_open(shell, &play_screen);
    } else if (id == ITEM_NEXT) {
        start_next_level(shell);
    } else if (id == ITEM_SOUND) {
        shell_toggle_sound(shell);
    } else if (id == ITEM_TITLE) {
        play_stop(shell);
        shell_open(shell, &title_screen);
    } else {
        play_toggle_modes(shell, id == MENU_NOTHING ? input->pressed : hotkeys[id]);
    }
}

static void draw_backdrop(shell *shell, fw_rect panel, fw_color color, const char *title) {
    play_draw(shell);
    fw_draw_rect(shell->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                 fw_color_fade(COLOR_BLACK, 0.55f));
    ui_panel(shell->list, panel);
    ui_shadowed_text(shell->list, (fw_vec2){rect_center(panel).x, panel.y + 44}, TEXT_TITLE,
                     FW_ALIGN_CENTER, color, title);
}

static menu pause_menu(const shell *shell) {
    const play *play = &shell->play;
    menu items = {.first = {196, 188, 264, 36}};
    menu_add(&items, ITEM_RESUME, shell_say(shell, "resume"));
    menu_add(&items, ITEM_RESTART, shell_say(shell, "restart"));
    if (play->game->save) {
        menu_add(&items, ITEM_SAVE, shell_say(shell, "save"));
        menu_add(&items, ITEM_LOAD, shell_say(shell, "load"));
    }
    menu_add_option(&items, ITEM_AI_VIEW, shell_say(shell, "ai_view"),
                    shell_say(shell, play->shows_ai ? "on" : "off"));
    menu_add_option(&items, ITEM_AUTOPILOT, shell_say(shell, "autopilot"),
                    shell_say(shell, play->autopilot ? "on" : "off"));
    menu_add_option(&items, ITEM_SOUND, shell_say(shell, "sound"),
                    shell_say(shell, shell->settings.muted ? "off" : "on"));
    menu_add(&items, ITEM_TITLE, shell_say(shell, "to_title"));
    return items;
}

static void pause_tick(shell *shell, const shell_input *input) {
    if (input->pressed & (HOT_PAUSE | BUTTON_CANCEL | HOT_STEP | HOT_REWIND)) {
        shell->play.frozen = input->pressed & (HOT_STEP | HOT_REWIND);
        shell_open(shell, &play_screen);
        return;
    }
    menu items = pause_menu(shell);
    follow_menu(shell, &items, input);
}

static void pause_draw(shell *shell) {
    static const char *const keys[][3] = {
        {"Tab", "Back", "ai_view"}, {"O", "R3", "autopilot"}, {"T", "RB", "mode.slow"},
        {"N", "", "step"},          {"B", "LB", "rewind"},    {"P", "Start", "pause"},
        {"R", "", "restart"},       {"M", "", "sound"},       {"F", "", "full_screen"},
    };
    draw_backdrop(shell, (fw_rect){164, 96, 696, 448}, COLOR_WHITE, shell_say(shell, "paused"));
    menu items = pause_menu(shell);
    menu_draw(&items, shell->cursor, shell->list);
    fw_draw_text(shell->list, (fw_vec2){720, 196}, TEXT_SMALL, FW_ALIGN_CENTER, COLOR_GREY,
                 shell_say(shell, "keyboard"));
    fw_draw_text(shell->list, (fw_vec2){800, 196}, TEXT_SMALL, FW_ALIGN_CENTER, COLOR_GREY,
                 shell_say(shell, "gamepad"));
    for (int32_t i = 0; i < COUNT_OF(keys); i++) {
        float y = 226 + (float)i * 33;
        fw_draw_text(shell->list, (fw_vec2){500, y}, TEXT_BODY, FW_ALIGN_LEFT, COLOR_SILVER,
                     shell_say(shell, keys[i][2]));
        fw_draw_text(shell->list, (fw_vec2){720, y}, TEXT_BODY, FW_ALIGN_CENTER, COLOR_YELLOW,
                     keys[i][0]);
        fw_draw_text(shell->list, (fw_vec2){800, y}, TEXT_BODY, FW_ALIGN_CENTER, COLOR_YELLOW,
                     keys[i][1]);
    }
}

static menu result_menu(const shell *shell) {
    menu items = {.first = {380, 330, 264, 36}};
    if (next_level(&shell->play)) {
        menu_add(&items, ITEM_NEXT, shell_say(shell, "next_level"));
    }
    menu_add(&items, ITEM_RESTART, shell_say(shell, "again"));
    menu_add(&items, ITEM_TITLE, shell_say(shell, "to_title"));
    return items;
}

static void result_tick(shell *shell, const shell_input *input) {
    /* A player who is still tapping fire should get to see the result. */
    enum { DEAF_TICKS = 2 * TICKS_PER_SECOND };
    shell_input heard = *input;
    heard.pressed &= shell->play.ticks_over++ < DEAF_TICKS ? ~(uint32_t)BUTTON_A : UINT32_MAX;
    if (input->pressed & HOT_REWIND && shell->play.history.count > 0) {
        history_step_back(&shell->play.history, shell->play.game, shell->play.match);
        shell->play.ticks_over = 0;
        shell_open(shell, &play_screen);
        return;
    }
    menu items = result_menu(shell);
    follow_menu(shell, &items, &heard);
}

static void result_draw(shell *shell) {
    static const fw_color colors[] = {
        [OUTCOME_WIN] = COLOR_YELLOW, [OUTCOME_LOSS] = COLOR_RED, [OUTCOME_DRAW] = COLOR_SILVER};
    const play *play = &shell->play;
    outcome outcome = play->report.outcome;
    int32_t best = shell->settings.best_scores[game_index(play->game)];
    draw_backdrop(shell, (fw_rect){322, 160, 380, 312}, colors[outcome],
                  shell_say(shell, outcome_name(outcome)));
    ui_stat(shell->list, (fw_rect){380, 240, 264, 26}, shell_say(shell, "score"),
            number(play->report.score).text);
    ui_stat(shell->list, (fw_rect){380, 266, 264, 26}, shell_say(shell, "best_score"),
            number(best).text);
    if (play->assisted) {
        fw_draw_text(shell->list, (fw_vec2){SCREEN_WIDTH / 2.0f, 308}, TEXT_SMALL, FW_ALIGN_CENTER,
                     COLOR_GREY, shell_say(shell, "no_record"));
    }
    menu items = result_menu(shell);
    menu_draw(&items, shell->cursor, shell->list);
}

const screen pause_screen = {"pause", pause_tick, pause_draw, NULL};
const screen result_screen = {"result", result_tick, result_draw, "help.choice"};
