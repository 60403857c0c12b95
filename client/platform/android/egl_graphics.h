/* Graphics for Android's OpenXR runtimes: an OpenGL ES 3 context made through EGL. The runtime owns the
 * display, so the context has no window, and outlives any that the activity is given. */
#pragma once

#include "client/platform/xr/xr.h"

/* Close it on the same thread, after xr_run has returned. */
bool egl_graphics_open(xr_graphics *graphics, reason *why);
void egl_graphics_close(xr_graphics *graphics);
