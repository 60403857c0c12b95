/* The browsers that are watching. Each WebSocket is a link, so the venue treats them as it does any other
 * visitor with no key. They get a third as many snapshots as a player, and none while they are behind. */
#pragma once

#include "server/http/websocket.h"
#include "server/venue/venue.h"

enum { WEB_LINKS_MAX = 200, WEB_LINKS_MAX_PER_ADDRESS = 16, WEB_LINKS_TICKS_PER_SNAPSHOT = 6 };

typedef struct web_link web_link;

/* Zeroed apart from its venue, it is ready. It owns nothing once the HTTP server has stopped. */
typedef struct {
    venue *venue;
    web_link *links[WEB_LINKS_MAX];
    uint32_t count;
} web_links;

websocket_route web_links_route(web_links *links);

/* After each of the venue's ticks: sends what it had for them. */
void web_links_flush(web_links *links);
