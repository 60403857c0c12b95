/* Plays a mixer through SDL. A machine with no sound device stays silent, and says so once. */
#pragma once

#include <stdint.h>

#include "client/sound/mixer.h"

typedef struct {
    mixer *mixer;
    uint32_t device; /* or 0 */
} speaker;

speaker speaker_open(void);
void speaker_close(speaker *speaker);
