/* A small electric motor and its tyres, made sample by sample. Zeroed, it is at rest. */
#pragma once

#include "client/sound/soundscape.h"

typedef struct {
    float revs, load, squeal;              /* easing toward what is asked */
    float phase, gear_phase, squeal_phase; /* in turns */
    float hiss;
    rng rng;
} motor;

/* Overwrites mono samples. `detune` multiplies the pitch, so that no two cars sound as one. */
void motor_run(motor *motor, const motor_sound *wanted, float detune, float *samples, size_t count);
