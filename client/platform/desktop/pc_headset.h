/* The app in a headset, through a PC's OpenXR runtime. */
#pragma once

#include "client/platform/desktop/options.h"
#include "client/sound/mixer.h"

bool pc_headset_run(app *app, const client_options *options, mixer *mixer, reason *why);
