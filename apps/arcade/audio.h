/* Mixes the synthesised sounds. */
#ifndef APPS_ARCADE_AUDIO_H
#define APPS_ARCADE_AUDIO_H

#include <stdint.h>

typedef struct audio audio;

/* NULL when there is no sound device, which the other calls take as silence. */
audio *audio_open(void);
void audio_close(audio *audio);

/* Starts a sound for each bit. One that is playing starts again. */
void audio_play(audio *audio, uint32_t sounds);

#endif
