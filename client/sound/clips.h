/* The one-off sounds, made from recipes of tones and noise. */
#pragma once

#include "client/sound/soundscape.h"

typedef struct {
    float *samples; /* mono, at MIXER_RATE */
    uint32_t count;
    bool carries; /* an announcement: it has a direction, and is as loud from any distance */
} clip;

/* Release `samples` with free(). */
clip clip_make(sound sound);
