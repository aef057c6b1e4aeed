#include "common/sound.h"

#include "foewit/random.h"

#include <math.h>

typedef enum waveform { WAVE_PULSE, WAVE_TRIANGLE, WAVE_NOISE } waveform;

/* A run of equal notes, each of which slides by `glide` times its pitch and dies away. */
typedef struct recipe {
    waveform wave;
    float volume, note_seconds, glide;
    float hertz[8]; /* ends at the first 0 */
} recipe;

static const recipe recipes[SOUND_COUNT] = {
    [SOUND_SHOT] = {WAVE_PULSE, 0.10f, 0.09f, -0.7f, {990}},
    [SOUND_ENEMY_SHOT] = {WAVE_PULSE, 0.05f, 0.08f, -0.5f, {420}},
    [SOUND_CLANG] = {WAVE_TRIANGLE, 0.16f, 0.03f, 0, {1760, 2350}},
    [SOUND_CRUMBLE] = {WAVE_NOISE, 0.14f, 0.12f, -0.6f, {2600}},
    [SOUND_HIT] = {WAVE_NOISE, 0.20f, 0.10f, -0.8f, {5200}},
    [SOUND_EXPLOSION] = {WAVE_NOISE, 0.28f, 0.38f, -0.85f, {2200}},
    [SOUND_BIG_EXPLOSION] = {WAVE_NOISE, 0.36f, 0.45f, -0.85f, {1900, 1100}},
    [SOUND_HURT] = {WAVE_PULSE, 0.16f, 0.10f, -0.4f, {440, 330, 220}},
    [SOUND_POWER_UP] = {WAVE_PULSE, 0.12f, 0.055f, 0.05f, {392, 494, 587, 784, 988, 1175}},
    [SOUND_COIN] = {WAVE_PULSE, 0.10f, 0.08f, 0, {1175, 1760}},
    [SOUND_JUMP] = {WAVE_PULSE, 0.10f, 0.15f, 1.4f, {260}},
    [SOUND_STOMP] = {WAVE_TRIANGLE, 0.36f, 0.12f, -0.7f, {480}},
    [SOUND_BUMP] = {WAVE_TRIANGLE, 0.36f, 0.08f, -0.4f, {150}},
    [SOUND_STEP] = {WAVE_NOISE, 0.06f, 0.04f, -0.5f, {1200}},
    [SOUND_MISS] = {WAVE_NOISE, 0.08f, 0.16f, 1.5f, {4000}},
    [SOUND_HEAL] = {WAVE_TRIANGLE, 0.26f, 0.08f, 0.02f, {659, 831, 988, 1319}},
    [SOUND_WARP] = {WAVE_PULSE, 0.11f, 0.11f, 0.9f, {220, 165, 110}},
    [SOUND_ALARM] = {WAVE_PULSE, 0.12f, 0.20f, 0.3f, {440, 440, 440}},
    [SOUND_CURSOR] = {WAVE_TRIANGLE, 0.16f, 0.035f, 0, {880}},
    [SOUND_CONFIRM] = {WAVE_TRIANGLE, 0.24f, 0.06f, 0, {659, 988}},
    [SOUND_CANCEL] = {WAVE_TRIANGLE, 0.24f, 0.06f, 0, {494, 330}},
    [SOUND_FANFARE] = {WAVE_PULSE, 0.11f, 0.11f, 0, {392, 523, 659}},
    [SOUND_VICTORY] = {WAVE_PULSE, 0.14f, 0.14f, 0, {523, 587, 659, 784, 659, 880, 1047}},
    [SOUND_DEFEAT] = {WAVE_TRIANGLE, 0.34f, 0.28f, -0.04f, {392, 349, 311, 262, 196}},
};

typedef struct oscillator {
    float phase, noise;
    fw_random random;
} oscillator;

static float oscillate(oscillator *voice, waveform wave, float hertz) {
    voice->phase += hertz / SOUND_RATE;
    if (voice->phase >= 1) {
        voice->phase -= 1;
        voice->noise = fw_random_float(&voice->random) * 2 - 1;
    }
    if (wave == WAVE_NOISE) {
        return voice->noise;
    }
    return wave == WAVE_PULSE ? (voice->phase < 0.5f ? 1 : -1) : 4 * fabsf(voice->phase - 0.5f) - 1;
}

int32_t sound_render(sound sound, float samples[SOUND_MAX_SAMPLES]) {
    enum { ATTACK_SAMPLES = 40 }; /* a note that starts at full volume clicks */
    const recipe *made = &recipes[sound];
    oscillator voice = {.random = fw_random_seed(sound)};
    int32_t note_length = (int32_t)(made->note_seconds * SOUND_RATE);
    int32_t count = 0;
    for (const float *hertz = made->hertz; *hertz > 0; hertz++) {
        for (int32_t i = 0; i < note_length && count < SOUND_MAX_SAMPLES; i++) {
            float progress = (float)i / (float)note_length;
            float level = (i < ATTACK_SAMPLES ? (float)i / ATTACK_SAMPLES : 1) * (1 - progress);
            samples[count++] = made->volume * level *
                               oscillate(&voice, made->wave, *hertz * (1 + made->glide * progress));
        }
    }
    return count;
}
