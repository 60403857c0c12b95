/* The browsers that are watching. Each WebSocket is a link, so the venue treats them as it does any other
 * visitor with no key. They get a third as many snapshots as a player, and none while they are behind. */
#pragma once

#include "server/http/websocket.h"
#include "server/rooms/venue.h"

enum { GALLERY_MAX_SPECTATORS = 200, GALLERY_MAX_PER_ADDRESS = 16, GALLERY_TICKS_PER_SNAPSHOT = 6 };

typedef struct spectator_link spectator_link;

/* Zeroed apart from its venue, it is ready. It owns nothing once the HTTP server has stopped. */
typedef struct {
    venue *venue;
    spectator_link *links[GALLERY_MAX_SPECTATORS];
    uint32_t count;
} gallery;

websocket_route gallery_route(gallery *gallery);

/* After each of the venue's ticks: sends what it had for them. */
void gallery_flush(gallery *gallery);
