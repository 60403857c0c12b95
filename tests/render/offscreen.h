/* A real OpenGL ES 3 context with no display, through Mesa's surfaceless EGL, and things to draw into. */
#pragma once

#include <GLES3/gl3.h>

#include "client/render/picture.h"

/* Makes it current. It lasts as long as the program. */
bool offscreen_open(reason *why);

gl_function offscreen_find_function(const char *name);

/* Draws into a new texture of this format, and reads it back. A GL error is a refusal too. */
bool offscreen_draw(renderer *renderer, draw_list *list, render_eye eye, GLenum format, picture *picture,
                    reason *why);

/* In all three, the picture comes with the size of one eye and no pixels. */
bool offscreen_draw_eyes(renderer *renderer, draw_list *list, const render_eye eyes[2], picture *picture,
                         reason *why);
bool offscreen_draw_stereo(renderer *renderer, draw_list *list, const render_eye eyes[2], picture *picture,
                           reason *why);
