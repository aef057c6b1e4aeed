/* The arcade on a desktop: a window around the shell. */
#include "audio.h"
#include "cli.h"
#include "events.h"
#include "painter.h"
#include "shell.h"

#include "common/match.h"

#include <stdio.h>
#include <string.h>

typedef enum log_format { LOG_NONE, LOG_TEXT, LOG_JSON } log_format;

static void log_change(const shell *shell, log_format format, phrase *last) {
    phrase line = shell_describe(shell);
    if (strcmp(line.text, last->text) == 0) {
        return;
    }
    *last = line;
    if (format == LOG_JSON) {
        cli_print_json(json_pack("{ss}", "state", cli_plain(line.text).message));
    } else {
        puts(cli_plain(line.text).message);
    }
    fflush(stdout);
}

static void toggle_full_screen(SDL_Window *window) {
    bool is_full = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void run_frames(shell *shell, SDL_Window *window, painter *painter, log_format log) {
    audio *audio = audio_open();
    phrase logged = {""};
    double last = host_seconds();
    while (events_pump(shell, painter)) {
        double now = host_seconds();
        shell_advance(shell, now - last);
        last = now;
        shell_output output = shell_take_output(shell);
        if (output.quit) {
            break;
        }
        if (output.toggle_full_screen) {
            toggle_full_screen(window);
        }
        audio_play(audio, output.sounds);
        painter_show(painter, shell_draw(shell));
        if (log != LOG_NONE) {
            log_change(shell, log, &logged);
        }
        /* Where showing a frame does not wait for the display, wait here. */
        double spare = 1.0 / TICKS_PER_SECOND - (host_seconds() - now);
        SDL_Delay(spare > 0.003 ? (Uint32)(spare * 1000) - 1 : 0);
    }
    audio_close(audio);
}

static int run_window(shell *shell, log_format log) {
    /* With no display SDL picks a driver that shows nothing, and the game could never be left. */
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        (!SDL_getenv("SDL_VIDEODRIVER") && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)) {
        return cli_fail("no display to open a window on; `foewit sim` plays without one");
    }
    SDL_Window *window =
        SDL_CreateWindow("Foewit", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WINDOW_WIDTH,
                         WINDOW_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    painter *painter = window ? painter_create(window) : NULL;
    if (!painter) {
        return cli_fail("cannot open the window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(window, WINDOW_WIDTH / 2, WINDOW_HEIGHT / 2);
    SDL_StopTextInput(); /* or an input method would swallow the letter keys */
    run_frames(shell, window, painter, log);
    painter_destroy(painter);
    SDL_DestroyWindow(window);
    return EXIT_OK;
}

static const command arcade_command = {
    .name = "foewit-arcade",
    .help = "usage: foewit-arcade [GAME] [options]\n"
            "\n"
            "Opens the title screen, or starts tanks, invaders, tactics, platformer or the\n"
            "pathfinding playground. The keys are shown on the screen.\n"
            "\n"
            "  --level FILE|NAME   the level to start on\n"
            "  --legend NAME|FILE  what the characters or tiles of a level file mean\n"
            "  --seed S            the same seed and keys give the same match (default 1)\n"
            "  --watch             start with the autopilot and the AI view on\n"
            "  --player NAME       the autopilot's AI (default: the best)\n"
            "  --enemy NAME        the enemy's AI (default: the best)\n"
            "  --difficulty NAME   easy, normal or hard\n"
            "  --two-players       share the keyboard, or use two gamepads\n"
            "  --lang CODE         en, zh or bo\n"
            "  --log               print a line whenever the screen or a mode changes\n"
            "  --json              print those lines as JSON\n"
            "\n"
            "example: foewit-arcade tanks --watch\n",
};

int main(int argc, char **argv) {
    shell_options options = {.can_quit = true};
    match_options chosen = {0};
    int64_t seed = 1;
    bool log = false;
    const option_spec specs[] = {
        MATCH_OPTION_SPECS(chosen),
        {"seed", .integer = &seed, .least = 0, .most = (double)INT64_MAX},
        {"watch", .flag = &options.watch},
        {"lang", .text = &options.language},
        {"log", .flag = &log},
        {0},
    };
    arguments given = cli_parse(&arcade_command, argc, argv, specs, 0, 1);
    options.playground = given.count == 1 && name_equals(given.words[0], "playground");
    if (given.count == 1 && !options.playground) {
        options.game = cli_choose_game(given.words[0]);
        options.setup = cli_match_setup(options.game, &chosen);
    } else if (chosen.level || chosen.legend || chosen.player || chosen.enemy ||
               chosen.difficulty || chosen.two_players) {
        return cli_fail("name the game too, as in: foewit-arcade tanks --level FILE");
    } else if (options.watch && !options.playground) {
        options.game = all_games[0];
    }
    options.setup.seed = (uint64_t)seed;

    shell *shell;
    fw_error error;
    if (shell_create(&options, &shell, &error) != FW_OK) {
        return cli_fail("%s", error.message);
    }
    int code = run_window(shell, given.json ? LOG_JSON : log ? LOG_TEXT : LOG_NONE);
    shell_destroy(shell);
    SDL_Quit();
    return cli_flush(code);
}
