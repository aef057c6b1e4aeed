#include "events.h"

enum { STICK_THRESHOLD = 14000 };

static int32_t player_of(SDL_JoystickID id) {
    return SDL_GameControllerGetPlayerIndex(SDL_GameControllerFromInstanceID(id));
}

/* A stick acts as four buttons, named as in SDL's mappings: "-leftx", "+lefty". */
static void move_stick(shell *shell, const SDL_ControllerAxisEvent *event) {
    const char *axis = SDL_GameControllerGetStringForAxis(event->axis);
    shell_gamepad(shell, player_of(event->which), phrase_format("-%s", axis).text,
                  event->value < -STICK_THRESHOLD);
    shell_gamepad(shell, player_of(event->which), phrase_format("+%s", axis).text,
                  event->value > STICK_THRESHOLD);
}

/* The label on the key, or on a keyboard with another alphabet, the Latin letter in its place. */
static const char *key_name(SDL_Keysym key) {
    return key.sym < 0x80 ? SDL_GetKeyName(key.sym) : SDL_GetScancodeName(key.scancode);
}

static void pass_on(shell *shell, const painter *painter, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        shell_key(shell, key_name(event->key.keysym), event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEMOTION:
        shell_pointer(shell, painter_from_window(painter, event->motion.x, event->motion.y));
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        shell_pointer(shell, painter_from_window(painter, event->button.x, event->button.y));
        shell_key(shell, phrase_format("mouse%d", event->button.button).text,
                  event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        shell_blur(shell);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        shell_gamepad(shell, player_of(event->cbutton.which),
                      SDL_GameControllerGetStringForButton(event->cbutton.button),
                      event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_stick(shell, &event->caxis);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            shell_blur(shell);
        }
        break;
    default:
        break;
    }
}

bool events_pump(shell *shell, const painter *painter) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        pass_on(shell, painter, &event);
    }
    return true;
}
