/* Turns keys, gamepad buttons and the mouse into each tick's input. */
#ifndef APPS_SHELL_CONTROLS_H
#define APPS_SHELL_CONTROLS_H

#include "common/game.h"

/* The shell's own keys. The bits below these are the games' buttons. */
typedef enum hotkey {
    HOT_PAUSE = 1 << 8,
    HOT_RESTART = 1 << 9,
    HOT_AI_VIEW = 1 << 10,
    HOT_AUTOPILOT = 1 << 11,
    HOT_SLOW = 1 << 12,
    HOT_STEP = 1 << 13,
    HOT_REWIND = 1 << 14,
    HOT_MUTE = 1 << 15,
    HOT_FULL_SCREEN = 1 << 16,
    HOT_SAVE = 1 << 17,
    HOT_LOAD = 1 << 18,
    HOT_CLICK = 1 << 19,
    HOT_RIGHT_CLICK = 1 << 20,
} hotkey;

enum { KEYBOARD = MAX_PLAYERS, DEVICE_COUNT };

/* Starts as all zeros. */
typedef struct controls {
    uint64_t down[DEVICE_COUNT]; /* a bit for each binding, for each gamepad and the keyboard */
    uint32_t pressed[MAX_PLAYERS];
    fw_vec2 pointer;
    bool pointer_known, pointer_moved;

    /* A tick hears of a mouse button where it changed, and the next tick of any later move. */
    bool pinned;
    fw_vec2 pin;
} controls;

typedef struct shell_input {
    uint32_t held, pressed; /* buttons and hotkeys, by anyone */
    game_input game;        /* with a pad for each of two players */
} shell_input;

/* `device` is a gamepad's index or KEYBOARD. */
void controls_set(controls *controls, int32_t device, const char *name, bool down);

void controls_point(controls *controls, fw_vec2 at);

/* All that has happened since the last call. */
shell_input controls_take(controls *controls);

#endif
