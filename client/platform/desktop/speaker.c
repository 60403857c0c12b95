#include "client/platform/desktop/speaker.h"

#include <SDL2/SDL.h>
#include <stdio.h>

enum { CHANNELS = 2, BUFFER_FRAMES = 512 };

static void fill(void *mixer, Uint8 *bytes, int size) {
    mixer_fill(mixer, (float *)bytes, (size_t)size / (CHANNELS * sizeof(float)));
}

speaker speaker_open(void) {
    speaker speaker = {.mixer = mixer_create()};
    const SDL_AudioSpec wanted = {.freq = MIXER_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = CHANNELS,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = speaker.mixer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker.device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    }
    if (speaker.device == 0) {
        fprintf(stderr, "chicane-client: there will be no sound: %s\n", SDL_GetError());
    } else {
        SDL_PauseAudioDevice(speaker.device, 0);
    }
    return speaker;
}

void speaker_close(speaker *speaker) {
    if (speaker->device != 0) {
        SDL_CloseAudioDevice(speaker->device);
    }
    mixer_free(speaker->mixer);
}
