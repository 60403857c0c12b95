/* What WebXR's detected planes and meshes say about a room, as a scene. */
#pragma once

#include "client/platform/web/xr/browser.h"

/* Those that can be located, at one moment. Zeroed, it is empty. */
typedef struct {
    browser_part *parts;
    uint32_t *indices; /* in the browser's list */
    uint32_t count;
    bool is_whole; /* none was left out */
} room_parts;

room_parts room_parts_list(void);
void room_parts_free(room_parts *list);

/* The same shapes in the same places, but for the tremble of tracking. */
bool room_parts_match(const room_parts *a, const room_parts *b);

/* In the frame that they were listed in. The scene is in tracking space, and has not been checked. */
scene room_parts_survey(const room_parts *list);
