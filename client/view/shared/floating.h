/* A place for something that floats beside what the viewer is looking at. It holds still while they glance
 * about, and drifts after them when they turn, so it is never fixed to the head and never left behind. */
#pragma once

#include "client/core/transform.h"

/* Zeroed, it starts where the viewer looks. */
typedef struct {
    bool is_placed;
    vec3 gaze;
} floating;

/* Level, and facing the viewer. `offset` is in the frame of the gaze that it follows: -Z is ahead. */
rigid floating_follow(floating *floating, rigid viewer, vec3 offset, float elapsed);
