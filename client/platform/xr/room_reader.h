/* Reads the room that the player stands in from the headset's scans, a little each frame, and asks the system
 * for a new scan. It needs FEATURE_ROOMS. */
#pragma once

#include "client/platform/xr/session.h"

typedef struct xr_room_reader xr_room_reader;

xr_room_reader *xr_room_reader_create(const xr_session *session);

/* Before the session closes. */
void xr_room_reader_free(xr_room_reader *reader);

void xr_room_reader_take_event(xr_room_reader *reader, const XrEventDataBuffer *event);

/* Once a frame. Reads the input's head and origin, and sets its scan. Returns a notice, or NULL. */
const char *xr_room_reader_sense(xr_room_reader *reader, xr_permission permission, double now,
                                 headset_input *input);

/* Opens the system's room capture, and reads again when that ends. */
void xr_room_reader_capture(xr_room_reader *reader);
