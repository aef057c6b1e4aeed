#include "audio.h"

#include "common/numbers.h"
#include "common/sound.h"

#include <SDL.h>
#include <stdlib.h>

typedef struct voice {
    float samples[SOUND_MAX_SAMPLES];
    int32_t length, played;
} voice;

struct audio {
    SDL_AudioDeviceID device;
    voice voices[SOUND_COUNT];
};

static void mix(void *user, Uint8 *bytes, int size) {
    audio *audio = user;
    float *samples = (float *)bytes;
    for (int i = 0; i < size / (int)sizeof(float); i++) {
        float sum = 0;
        for (voice *voice = audio->voices; voice < audio->voices + SOUND_COUNT; voice++) {
            sum += voice->played < voice->length ? voice->samples[voice->played++] : 0;
        }
        samples[i] = clamp_float(sum, -1, 1);
    }
}

audio *audio_open(void) {
    audio *made = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        return NULL;
    }
    for (sound id = 0; id < SOUND_COUNT; id++) {
        made->voices[id].played = made->voices[id].length =
            sound_render(id, made->voices[id].samples);
    }
    SDL_AudioSpec wanted = {.freq = SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 1,
                            .samples = 512,
                            .callback = mix,
                            .userdata = made};
    made->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!made->device) {
        free(made);
        return NULL;
    }
    SDL_PauseAudioDevice(made->device, 0);
    return made;
}

void audio_close(audio *audio) {
    if (audio) {
        SDL_CloseAudioDevice(audio->device);
        free(audio);
    }
}

void audio_play(audio *audio, uint32_t sounds) {
    if (!audio || !sounds) {
        return;
    }
    SDL_LockAudioDevice(audio->device);
    for (sound id = 0; id < SOUND_COUNT; id++) {
        audio->voices[id].played = sounds >> id & 1 ? 0 : audio->voices[id].played;
    }
    SDL_UnlockAudioDevice(audio->device);
}
