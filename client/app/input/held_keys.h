/* Turns the keys and the gamepad that are held into a window's controls, alike on every platform. */
#pragma once

#include "client/app/io/app_input.h"

/* Directions have x to the right and y forward. */
typedef struct {
    vec2 arrows, cross; /* the keys and a gamepad's pad: -1, 0 or 1 each way */
    vec2 stick;         /* the left one */
    float left_trigger, right_trigger;
    bool space, shift;
} held_keys;

/* Sets the steering, throttle, stick, leaning and lifting. `key_steer` is kept between frames, from 0. */
void held_keys_apply(const held_keys *held, float elapsed, float *key_steer, window_input *input);
