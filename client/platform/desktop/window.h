/* The app in an SDL window. */
#pragma once

#include "client/platform/desktop/options.h"
#include "client/sound/mixer.h"

/* Until the player quits, or the frames that were asked for have been shown. */
bool window_run(app *app, const client_options *options, mixer *mixer, reason *why);
