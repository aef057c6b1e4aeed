/* The arcade without its window: every screen, written once for the desktop and the browser.
 * A host passes in keys and time, and gets back a draw list and sounds. */
#ifndef APPS_SHELL_SHELL_H
#define APPS_SHELL_SHELL_H

#include "common/game.h"

enum {
    FOOTER_HEIGHT = 40,
    WINDOW_WIDTH = SCREEN_WIDTH,
    WINDOW_HEIGHT = SCREEN_HEIGHT + FOOTER_HEIGHT
};

typedef struct shell shell;

/* The strings must outlive the shell. */
typedef struct shell_options {
    const game *game; /* starts at once; NULL opens the title screen */
    match_setup setup;
    bool watch, playground;
    const char *language; /* NULL takes the one last chosen */
    bool can_quit;
} shell_options;

fw_status shell_create(const shell_options *options, shell **made, fw_error *error);
void shell_destroy(shell *shell);

/* Keys go by SDL's names, such as "Left", "Space" or "M". Gamepad buttons and mouse buttons do too:
 * "dpleft", "a", "start"; "mouse1", "mouse3". */
void shell_key(shell *shell, const char *name, bool down);
void shell_gamepad(shell *shell, int32_t index, const char *name, bool down);
void shell_pointer(shell *shell, fw_vec2 at);

/* Lets go of every key, pauses and stores any record, for when the window loses the keyboard. */
void shell_blur(shell *shell);

/* Runs as many fixed ticks as `seconds` of real time call for. */
void shell_advance(shell *shell, double seconds);
const fw_draw_list *shell_draw(shell *shell);

/* What the host should do now. Each is reported once. */
typedef struct shell_output {
    uint32_t sounds;
    bool toggle_full_screen, quit;
} shell_output;

shell_output shell_take_output(shell *shell);

/* The screen and its modes in one line, for logs. */
phrase shell_describe(const shell *shell);

/* Each host defines these. A stored file is replaced in one step or not at all, and loading one
 * that was never stored is FW_UNREACHABLE. */
fw_status host_load(const char *name, fw_stream **contents, fw_error *error);
fw_status host_store(const char *name, const fw_stream *contents, fw_error *error);
double host_seconds(void);

#endif
