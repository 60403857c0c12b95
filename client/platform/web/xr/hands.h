/* Controllers and bare hands, from WebXR's input sources. */
#pragma once

#include "client/app/io/app_input.h"

/* Zeroed at the start of a session. */
typedef struct {
    rigid aims[HAND_COUNT]; /* where each controller was last seen */
} webxr_hands;

/* Reads the input's head, and sets its hands. */
void webxr_hands_sense(webxr_hands *hands, headset_input *input);
