/* Reads the room once the browser has finished reporting it, and again whenever it changes. */
#pragma once

#include "client/platform/web/xr/room_parts.h"

/* Zeroed at the start of a session. */
typedef struct {
    room_parts parts; /* as they have stood since `changed_at` */
    double changed_at, next_look_at;
    bool has_looked, has_read;
    scene room; /* empty if what was read is of no use */
    const char *notice;
} room_watcher;

void room_watcher_free(room_watcher *watcher);

/* Once a frame. Reads the input's head and origin, and sets its scan. Returns a notice, or NULL. */
const char *room_watcher_sense(room_watcher *watcher, double now, headset_input *input);
