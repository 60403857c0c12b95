/* Plays a mixer through AAudio. Use it from one thread, and not the one that draws: opening a stream is slow.
 */
#pragma once

#include <aaudio/AAudio.h>
#include <stdatomic.h>

#include "client/sound/mixer.h"

/* Start from {.mixer = ...}. It must not move while it plays. */
typedef struct {
    mixer *mixer;
    AAudioStream *stream;
    atomic_bool is_broken;
    aaudio_result_t last_result;
} speaker;

/* Call it again now and then: it replaces a stream that failed to open, or that broke, as one does whenever
 * headphones come or go. */
void speaker_play(speaker *speaker);

/* After this the mixer is not touched. */
void speaker_stop(speaker *speaker);
