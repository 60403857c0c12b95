/* Puts the game together for an Android headset, and runs it. */
#pragma once

#include <android/native_activity.h>

#include "client/platform/android/housekeeping.h"

typedef struct {
    const ANativeActivity *activity;
    const housekeeping *housekeeping;
    const atomic_bool *is_stopping;
    mixer *mixer;
} headset_game_def;

/* Returns when the player quits or `is_stopping` is set; false if the game could not go on. The thread must
 * be attached to the Java VM, which the OpenXR loader and runtime call. */
bool headset_game_run(const headset_game_def *def, reason *why);
