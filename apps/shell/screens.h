/* The shell's state, and the screens that share it. */
#ifndef APPS_SHELL_SCREENS_H
#define APPS_SHELL_SCREENS_H

#include "history.h"
#include "menu.h"
#include "settings.h"
#include "shell.h"

typedef struct screen {
    const char *name;
    void (*tick)(shell *shell, const shell_input *input);
    void (*draw)(shell *shell);
    const char *help_key; /* of the footer's first line; NULL takes the game's controls */
} screen;

extern const screen title_screen, setup_screen, play_screen, pause_screen, result_screen,
    playground_screen;

/* A game playing itself on the title screen. */
typedef struct demo {
    void *match;
    uint64_t seed;
    int32_t ticks_left;
} demo;

/* The match on the screen, with the ways of looking at it. */
typedef struct play {
    const game *game;
    match_setup setup;
    void *match;
    match_report report;
    history history;
    game_input waiting; /* presses that slow motion has not passed on yet */
    bool autopilot, shows_ai, slow, frozen, rewinding;
    bool assisted; /* the autopilot, a rewind or a load has helped, so it sets no record */
    int32_t selected;
    fw_rect inspector;
    int32_t ticks_over;   /* since the outcome was known */
    uint64_t brains_hash; /* of the files that are watched */
} play;

typedef struct notice {
    fw_error text;
    bool is_error;
    int32_t ticks_left;
} notice;

struct shell {
    const screen *screen;
    int32_t cursor; /* in the screen's menu */
    int64_t ticks;
    double seconds_owed;
    controls controls;
    shell_output output;
    bool can_quit;
    settings settings;
    bool settings_locked; /* the stored file could not be read, and is left as it is */
    language *language;
    fw_draw_list *list;
    notice notice;
    demo demos[MAX_GAMES];
    play play;
    struct playground *playground;
};

void shell_open(shell *shell, const screen *screen);
void shell_notify(shell *shell, const char *text);
void shell_complain(shell *shell, const fw_error *error);
void shell_store_settings(shell *shell);
void shell_cycle_language(shell *shell, int32_t step);
void shell_toggle_sound(shell *shell);

/* The arcade's own text for a key. */
const char *shell_say(const shell *shell, const char *key);

/* A game's text for a key. */
phrase game_say(const shell *shell, const game *game, const char *key);

/* A built-in level's title, or a file's name. */
phrase level_title(const shell *shell, const game *game, const char *level);

void demos_tick(shell *shell);
void demos_release(shell *shell);
void demo_draw(shell *shell, int32_t index, fw_rect rect);

/* After a failure the match that was running goes on. */
fw_status play_start(shell *shell, const match_setup *setup, fw_error *error);
void play_start_or_complain(shell *shell, const match_setup *setup);
void play_adopt(shell *shell, void *match);
void play_stop(shell *shell);
void play_keep_best_score(shell *shell);
void play_draw(shell *shell);
void play_toggle_modes(shell *shell, uint32_t hotkeys);

/* The modes that are on, such as slow motion, in one line. */
phrase play_modes(const shell *shell);

void saves_store(shell *shell);
void saves_load(shell *shell);

/* Reloads the game's brains when their files have changed. */
void brains_watch(shell *shell);
uint64_t brains_hash(const play *play);

void playground_release(shell *shell);
phrase playground_describe(const shell *shell);

#endif
