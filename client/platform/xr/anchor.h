/* The one anchor that keeps a headset's alignment: made or fetched at the app's request, saved in the
 * headset, loaded at the next start, and located every frame. It needs FEATURE_ANCHORS. */
#pragma once

#include "client/platform/xr/session.h"

typedef struct xr_anchor xr_anchor;

/* Keeps the folder's name, which may be NULL. */
xr_anchor *xr_anchor_create(const xr_session *session, const char *folder);

/* Before the session closes. */
void xr_anchor_free(xr_anchor *anchor);

void xr_anchor_take_event(xr_anchor *anchor, const XrEventDataBuffer *event);

/* Once a frame. Returns a notice, or NULL. */
const char *xr_anchor_sense(xr_anchor *anchor, double now, anchor_input *input);

/* After xr_anchor_sense in the same frame, so that a pose is in the space that the app was told of. */
void xr_anchor_obey(xr_anchor *anchor, const app_requests *requests);
