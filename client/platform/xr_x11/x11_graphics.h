/* Graphics for a PC's OpenXR runtime: an OpenGL ES 3 context made through GLX, with no window. The Xlib
 * binding is used because Khronos's validation layer refuses the EGL one. */
#pragma once

#include "client/platform/xr/xr.h"

/* Uses the display that DISPLAY names. Close it after xr_run has returned. */
bool x11_graphics_open(xr_graphics *graphics, reason *why);
void x11_graphics_close(xr_graphics *graphics);
