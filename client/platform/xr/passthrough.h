/* The cameras' view of the real room, as a layer beneath the game's. */
#pragma once

#include "client/platform/xr/session.h"

typedef struct {
    const xr_session *session;
    XrPassthroughFB cameras;
    XrCompositionLayerPassthroughFB layer;
    bool is_interrupted;
} xr_passthrough;

/* Neither can fail: where there is no passthrough there is no layer. */
void xr_passthrough_open(xr_passthrough *passthrough, const xr_session *session);
void xr_passthrough_close(xr_passthrough *passthrough);

void xr_passthrough_take_event(xr_passthrough *passthrough, const XrEventDataBuffer *event);

/* NULL while there is none. */
const XrCompositionLayerBaseHeader *xr_passthrough_layer(const xr_passthrough *passthrough);
