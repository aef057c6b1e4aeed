#include "controls.h"

#include "common/match.h"
#include "common/numbers.h"

typedef struct binding {
    const char *name;
    uint32_t action;
    int32_t player; /* on a shared keyboard */
} binding;

static const binding keys[] = {
    {"A", BUTTON_LEFT},
    {"D", BUTTON_RIGHT},
    {"W", BUTTON_UP},
    {"S", BUTTON_DOWN},
    {"Space", BUTTON_A},
    {"Z", BUTTON_A},
    {"X", BUTTON_B},
    {"Left Shift", BUTTON_B},
    {"C", BUTTON_C},
    {"Left", BUTTON_LEFT, 1},
    {"Right", BUTTON_RIGHT, 1},
    {"Up", BUTTON_UP, 1},
    {"Down", BUTTON_DOWN, 1},
    {"Return", BUTTON_A, 1},
    {"Keypad Enter", BUTTON_A, 1},
    {"Right Shift", BUTTON_B, 1},
    {"Escape", BUTTON_CANCEL},
    {"Backspace", BUTTON_CANCEL},
    {"P", HOT_PAUSE},
    {"F1", HOT_PAUSE},
    {"R", HOT_RESTART},
    {"Tab", HOT_AI_VIEW},
    {"O", HOT_AUTOPILOT},
    {"T", HOT_SLOW},
    {".", HOT_STEP},
    {"N", HOT_STEP},
    {",", HOT_REWIND},
    {"B", HOT_REWIND},
    {"M", HOT_MUTE},
    {"F", HOT_FULL_SCREEN},
    {"F11", HOT_FULL_SCREEN},
    {"F5", HOT_SAVE},
    {"F9", HOT_LOAD},
    {"mouse1", HOT_CLICK},
    {"mouse3", HOT_RIGHT_CLICK | BUTTON_CANCEL},
    {NULL},
};

static const binding gamepad_buttons[] = {
    {"dpleft", BUTTON_LEFT},
    {"dpright", BUTTON_RIGHT},
    {"dpup", BUTTON_UP},
    {"dpdown", BUTTON_DOWN},
    {"-leftx", BUTTON_LEFT},
    {"+leftx", BUTTON_RIGHT},
    {"-lefty", BUTTON_UP},
    {"+lefty", BUTTON_DOWN},
    {"a", BUTTON_A},
    {"x", BUTTON_B},
    {"y", BUTTON_C},
    {"b", BUTTON_CANCEL},
    {"start", HOT_PAUSE},
    {"back", HOT_AI_VIEW},
    {"leftshoulder", HOT_REWIND},
    {"rightshoulder", HOT_SLOW},
    {"rightstick", HOT_AUTOPILOT},
    {NULL},
};

_Static_assert(COUNT_OF(keys) <= 64, "each binding needs a bit");

static const binding *bindings_of(int32_t device) {
    return device == KEYBOARD ? keys : gamepad_buttons;
}

static int32_t player_of(int32_t device, const binding *bound) {
    return device == KEYBOARD ? bound->player : device;
}

void controls_set(controls *controls, int32_t device, const char *name, bool down) {
    const binding *bindings = bindings_of(device);
    for (int32_t i = 0; bindings[i].name; i++) {
        uint64_t bit = (uint64_t)1 << i;
        if (name_equals(bindings[i].name, name) && down != ((controls->down[device] & bit) != 0)) {
            controls->down[device] ^= bit;
            controls->pressed[player_of(device, &bindings[i])] |= down ? bindings[i].action : 0;
            if (bindings[i].action & (HOT_CLICK | HOT_RIGHT_CLICK) && !controls->pinned) {
                controls->pinned = true;
                controls->pin = controls->pointer;
            }
        }
    }
}

static bool points_differ(fw_vec2 a, fw_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

/* A window that opens under a resting mouse is told where it is, which must not move a cursor. */
void controls_point(controls *controls, fw_vec2 at) {
    controls->pointer_moved |= controls->pointer_known && points_differ(at, controls->pointer);
    controls->pointer_known = true;
    controls->pointer = at;
}

shell_input controls_take(controls *controls) {
    /* A tap that began and ended between two ticks still counts as held for one. */
    uint32_t held[MAX_PLAYERS] = {controls->pressed[0], controls->pressed[1]};
    for (int32_t device = 0; device < DEVICE_COUNT; device++) {
        const binding *bindings = bindings_of(device);
        for (int32_t i = 0; bindings[i].name; i++) {
            held[player_of(device, &bindings[i])] |=
                controls->down[device] >> i & 1 ? bindings[i].action : 0;
        }
    }
    fw_vec2 pointer = controls->pinned ? controls->pin : controls->pointer;
    shell_input input = {.game = {.pointer = pointer, .pointer_moved = controls->pointer_moved}};
    for (int32_t player = 0; player < MAX_PLAYERS; player++) {
        input.held |= held[player];
        input.pressed |= controls->pressed[player];
        input.game.pads[player] = (pad){(uint8_t)held[player], (uint8_t)controls->pressed[player]};
        controls->pressed[player] = 0;
    }
    input.game.clicked = input.pressed & HOT_CLICK;
    controls->pointer_moved = points_differ(pointer, controls->pointer);
    controls->pinned = false;
    return input;
}
