/* Draws the app's picture into the session's layer. */
#pragma once

#include "client/app/io/app_output.h"
#include "client/render/renderer.h"

/* Needs a current GL context, with its multiview extensions turned on. */
renderer *webxr_renderer_create(reason *why);

/* `image` is GL's name for a projection layer's texture array, or else for a base layer's framebuffer. */
bool webxr_eyes_draw(renderer *renderer, const app_output *output, uint32_t image, bool is_array,
                     reason *why);
