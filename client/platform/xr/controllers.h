/* Touch controllers. Runtimes map other makes onto their layout. */
#pragma once

#include "client/platform/xr/session.h"
#include "client/sound/soundscape.h"

typedef enum {
    ACTION_AIM,
    ACTION_TRIGGER,
    ACTION_SQUEEZE,
    ACTION_STICK,
    ACTION_MENU,
    ACTION_PULSE,
    ACTION_COUNT
} xr_action;

typedef struct {
    const xr_session *session;
    XrActionSet set;
    XrAction actions[ACTION_COUNT];
    XrPath hands[HAND_COUNT];
    XrSpace aim_spaces[HAND_COUNT];
    rigid aims[HAND_COUNT]; /* where each was last seen */
} xr_controllers;

/* What it makes goes with the session and its instance. */
bool xr_controllers_open(xr_controllers *controllers, const xr_session *session);

/* Sets the hands that hold a controller, and leaves the others alone. */
void xr_controllers_sense(xr_controllers *controllers, hand_input hands[HAND_COUNT]);

void xr_controllers_pulse(const xr_controllers *controllers, hand_side side, haptic_pulse pulse);
