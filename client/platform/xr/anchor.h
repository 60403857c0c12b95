/* The alignment's anchor through Meta's extensions, with its record in the file `anchor` of the headset's
 * folder. It needs FEATURE_ANCHORS. */
#pragma once

#include "client/platform/headset/anchor_keeper.h"
#include "client/platform/xr/session.h"

typedef struct xr_anchor xr_anchor;

/* Keeps the folder's name, which may be NULL. */
xr_anchor *xr_anchor_create(const xr_session *session, const char *folder);

/* Before the session closes. */
void xr_anchor_free(xr_anchor *anchor);

void xr_anchor_take_event(xr_anchor *anchor, const XrEventDataBuffer *event);

/* The keeper that it drives. */
anchor_keeper *xr_anchor_keeper(xr_anchor *anchor);
