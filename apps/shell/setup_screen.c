/* Choosing the level, the difficulty and the AIs before a match. */
#include "screens.h"

#include "common/numbers.h"
#include "common/palette.h"
#include "common/ui.h"

enum {
    ITEM_PLAY,
    ITEM_WATCH,
    ITEM_LOAD,
    ITEM_LEVEL,
    ITEM_DIFFICULTY,
    ITEM_PLAYERS,
    ITEM_ENEMY,
    ITEM_AUTOPILOT,
    ITEM_BACK
};

static menu setup_menu(const shell *shell) {
    const game *game = shell->play.game;
    const match_setup *setup = &shell->play.setup;
    menu items = {.first = {32, 128, 344, 38}};
    menu_add(&items, ITEM_PLAY, shell_say(shell, "play"));
    menu_add(&items, ITEM_WATCH, shell_say(shell, "watch"));
    if (game->load) {
        menu_add(&items, ITEM_LOAD, shell_say(shell, "load"));
    }
    menu_add_option(&items, ITEM_LEVEL, shell_say(shell, "level"),
                    level_title(shell, game, setup->level).text);
    menu_add_option(&items, ITEM_DIFFICULTY, shell_say(shell, "difficulty"),
                    shell_say(shell, difficulty_names[setup->difficulty]));
    if (game->takes_two_players) {
        menu_add_option(&items, ITEM_PLAYERS, shell_say(shell, "players"),
                        setup->two_players ? "2" : "1");
    }
    if (name_count(game->enemies) > 1) {
        menu_add_option(&items, ITEM_ENEMY, shell_say(shell, "enemy_ai"),
                        game->enemies[setup->enemy]);
    }
    if (name_count(game->players) > 1) {
        menu_add_option(&items, ITEM_AUTOPILOT, shell_say(shell, "autopilot"),
                        game->players[setup->player]);
    }
    menu_add(&items, ITEM_BACK, shell_say(shell, "back"));
    return items;
}

/* The campaign and then the extra levels form one ring. */
static const char *cycle_level(const game *game, const char *level, int32_t step) {
    int32_t campaign = name_count(game->levels);
    int32_t extra = level ? name_index(game->extra_levels, level) : -1;
    int32_t index = extra >= 0 ? campaign + extra
                    : level    ? max_int(name_index(game->levels, level), 0)
                               : 0;
    index = menu_cycle(index, step, campaign + name_count(game->extra_levels));
    return index < campaign ? game->levels[index] : game->extra_levels[index - campaign];
}

static void change_option(const game *game, match_setup *setup, menu_choice choice) {
    switch (choice.id) {
    case ITEM_LEVEL:
        setup->level = cycle_level(game, setup->level, choice.step);
        setup->legend = NULL;
        break;
    case ITEM_DIFFICULTY:
        /* Normal is 0 and easy is 1, so stepping back makes it harder. */
        setup->difficulty =
            (difficulty)menu_cycle(setup->difficulty, -choice.step, name_count(difficulty_names));
        break;
    case ITEM_PLAYERS:
        setup->two_players = !setup->two_players;
        break;
    case ITEM_ENEMY:
        setup->enemy = menu_cycle(setup->enemy, choice.step, name_count(game->enemies));
        break;
    case ITEM_AUTOPILOT:
        setup->player = menu_cycle(setup->player, choice.step, name_count(game->players));
        break;
    default:
        break;
    }
}

static void setup_tick(shell *shell, const shell_input *input) {
    play *play = &shell->play;
    demos_tick(shell);
    menu items = setup_menu(shell);
    menu_choice choice = menu_update(&items, input, &shell->cursor, &shell->output.sounds);
    change_option(play->game, &play->setup, choice);
    if (choice.id == ITEM_PLAY || choice.id == ITEM_WATCH) {
        play->autopilot = play->shows_ai = choice.id == ITEM_WATCH;
        play->setup.score = play->setup.lives = 0;
        play->setup.seed += (uint64_t)shell->ticks; /* so that no two games are alike */
        play_start_or_complain(shell, &play->setup);
    } else if (choice.id == ITEM_LOAD) {
        play->autopilot = play->shows_ai = false;
        saves_load(shell);
    } else if (choice.id == ITEM_BACK || input->pressed & BUTTON_CANCEL) {
        shell_open(shell, &title_screen);
        shell->cursor = game_index(play->game);
    }
}

static void setup_draw(shell *shell) {
    const game *game = shell->play.game;
    fw_rect preview = {416, 128, 576, 360};
    fw_draw_rect(shell->list, (fw_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}, COLOR_NIGHT);
    ui_shadowed_text(shell->list, (fw_vec2){32, 56}, TEXT_TITLE, FW_ALIGN_LEFT, COLOR_ORANGE,
                     game_say(shell, game, "title").text);
    fw_draw_text(shell->list, (fw_vec2){32, 98}, TEXT_BODY, FW_ALIGN_LEFT, COLOR_SILVER,
                 game_say(shell, game, "blurb").text);
    menu items = setup_menu(shell);
    menu_draw(&items, shell->cursor, shell->list);
    demo_draw(shell, game_index(game), preview);
    fw_draw_frame(shell->list, rect_inset(preview, -3), 3, COLOR_SLATE);
    fw_rect below = {preview.x, preview.y + preview.height + 18, preview.width, 120};
    below.y += ui_paragraph(shell->list, below, TEXT_BODY, COLOR_WHITE,
                            game_say(shell, game, "controls").text) +
               8;
    ui_paragraph(shell->list, below, TEXT_BODY, COLOR_SILVER, shell_say(shell, "invitation"));
}

const screen setup_screen = {"setup", setup_tick, setup_draw, "help.menu"};
