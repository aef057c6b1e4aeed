#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"

/* The ids below these are indexes of games. */
enum { ITEM_PLAYGROUND = MAX_GAMES, ITEM_LANGUAGE, ITEM_SOUND, ITEM_QUIT };

SPRITE(logo, 43, 9,
       "333333..........................33..33....."
       "333333..........................33..33....."
       "33..................................33....."
       "22......2222....2222...22....22.22.222222.."
       "22222..22..22..22..22..22....22.22..22....."
       "22.....22..22..222222..22.22.22.22..22....."
       "22.....22..22..22......22.22.22.22..22....."
       "11.....11..11..11..11..11111111.11..11..11."
       "11......1111....1111....11..11..11...1111..");

static menu title_menu(const shell *shell) {
    menu items = {.first = {24, 176, 232, 36}};
    for (int32_t i = 0; all_games[i]; i++) {
        menu_add(&items, i, game_say(shell, all_games[i], "title").text);
    }
    menu_add(&items, ITEM_PLAYGROUND, shell_say(shell, "playground"));
    menu_add_option(&items, ITEM_LANGUAGE, shell_say(shell, "language"),
                    shell_say(shell, "language_name"));
    menu_add_option(&items, ITEM_SOUND, shell_say(shell, "sound"),
                    shell_say(shell, shell->settings.muted ? "off" : "on"));
    if (shell->can_quit) {
        menu_add(&items, ITEM_QUIT, shell_say(shell, "quit"));
    }
    return items;
}

static fw_rect card_rect(int32_t index) {
    int32_t row = index / 2;
    return (fw_rect){280 + (float)(index % 2) * 368, 24 + (float)row * 304, 352, 220};
}

static void choose_game(shell *shell, const game *game) {
    play *play = &shell->play;
    play->setup = game == play->game ? play->setup : (match_setup){.seed = play->setup.seed};
    play->game = game;
    shell_open(shell, &setup_screen);
}

static void title_tick(shell *shell, const shell_input *input) {
    demos_tick(shell);
    menu items = title_menu(shell);
    menu_choice choice = menu_update(&items, input, &shell->cursor, &shell->output.sounds);
    for (int32_t i = 0; all_games[i] && (input->game.pointer_moved || input->game.clicked); i++) {
        if (rect_contains(card_rect(i), input->game.pointer)) {
            shell->cursor = i;
            choice.id = input->game.clicked ? i : choice.id;
        }
    }
    if (choice.id == ITEM_PLAYGROUND) {
        shell_open(shell, &playground_screen);
    } else if (choice.id == ITEM_LANGUAGE) {
        shell_cycle_language(shell, choice.step);
    } else if (choice.id == ITEM_SOUND) {
        shell_toggle_sound(shell);
    } else if (choice.id == ITEM_QUIT) {
        shell->output.quit = true;
    } else if (choice.id != MENU_NOTHING) {
        choose_game(shell, all_games[choice.id]);
    }
}

static void draw_card(shell *shell, int32_t index) {
    fw_rect card = card_rect(index);
    fw_color accent = index == shell->cursor ? COLOR_YELLOW : COLOR_WHITE;
    float below = card.y + card.height;
    demo_draw(shell, index, card);
    fw_draw_frame(shell->list, rect_inset(card, -3), 3,
                  index == shell->cursor ? accent : COLOR_SLATE);
    fw_draw_text(shell->list, (fw_vec2){card.x, below + 20}, TEXT_LARGE, FW_ALIGN_LEFT, accent,
                 game_say(shell, all_games[index], "title").text);
    if (shell->settings.best_scores[index] > 0) {
        phrase best = say_with(shell->language, "arcade.best",
                               number(shell->settings.best_scores[index]).text, NULL);
        fw_draw_text(shell->list, (fw_vec2){card.x + card.width, below + 21}, TEXT_SMALL,
                     FW_ALIGN_RIGHT, COLOR_GOLD, best.text);
    }
    ui_paragraph(shell->list, (fw_rect){card.x, below + 34, card.width, 40}, TEXT_SMALL + 1,
                 COLOR_SILVER, game_say(shell, all_games[index], "blurb").text);
}

static void title_draw(shell *shell) {
    fw_draw_rect(shell->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_NIGHT);
    fw_draw_sprite(shell->list, &logo, (fw_rect){39, 51, 215, 45}, 0, false, COLOR_BLACK);
    fw_draw_sprite(shell->list, &logo, (fw_rect){36, 48, 215, 45}, 0, false, COLOR_ORANGE);
    fw_draw_text(shell->list, (fw_vec2){140, 124}, TEXT_BODY, FW_ALIGN_CENTER, COLOR_SILVER,
                 shell_say(shell, "tagline"));
    menu items = title_menu(shell);
    menu_draw(&items, shell->cursor, shell->list);
    ui_paragraph(shell->list, (fw_rect){24, 540, 232, 80}, TEXT_SMALL, COLOR_GREY,
                 shell_say(shell, "note"));
    for (int32_t i = 0; all_games[i]; i++) {
        draw_card(shell, i);
    }
}

const screen title_screen = {"title", title_tick, title_draw, "help.choice"};
