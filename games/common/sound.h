/* The sounds that games can start. They are synthesised once, and the host plays them. */
#ifndef GAMES_COMMON_SOUND_H
#define GAMES_COMMON_SOUND_H

#include <stdint.h>

typedef enum sound {
    SOUND_SHOT,
    SOUND_ENEMY_SHOT,
    SOUND_CLANG,
    SOUND_CRUMBLE,
    SOUND_HIT,
    SOUND_EXPLOSION,
    SOUND_BIG_EXPLOSION,
    SOUND_HURT,
    SOUND_POWER_UP,
    SOUND_COIN,
    SOUND_JUMP,
    SOUND_STOMP,
    SOUND_BUMP,
    SOUND_STEP,
    SOUND_MISS,
    SOUND_HEAL,
    SOUND_WARP,
    SOUND_ALARM,
    SOUND_CURSOR,
    SOUND_CONFIRM,
    SOUND_CANCEL,
    SOUND_FANFARE,
    SOUND_VICTORY,
    SOUND_DEFEAT,
    SOUND_COUNT
} sound;

enum { SOUND_RATE = 22050, SOUND_MAX_SAMPLES = 2 * SOUND_RATE };

/* Writes mono samples from -1 to 1, and returns how many. */
int32_t sound_render(sound sound, float samples[SOUND_MAX_SAMPLES]);

#endif
