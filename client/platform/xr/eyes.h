/* The picture for both eyes: one swapchain of two layers, and the renderer that fills it. */
#pragma once

#include "client/platform/xr/session.h"

enum { EYE_COUNT = 2 };

typedef struct {
    const xr_session *session;
    renderer *renderer;
    XrSwapchain swapchain;
    uint32_t *textures;
    XrExtent2Di size;
    XrCompositionLayerProjectionView views[EYE_COUNT];
    XrCompositionLayerProjection layer;
} xr_eyes;

/* Close them whether or not they opened. */
bool xr_eyes_open(xr_eyes *eyes, const xr_session *session, const xr_graphics *graphics);
void xr_eyes_close(xr_eyes *eyes);

/* Returns the layer to submit; NULL if the eyes cannot be located, or after a fault. */
const XrCompositionLayerBaseHeader *xr_eyes_draw(xr_eyes *eyes, const app_output *output,
                                                 bool is_over_passthrough);
