/* The browsers that are playing or watching. Each WebSocket is a link, so the venue treats them as it does
 * any other visitor: what one may do follows from its handshake, and not from its route. Those with no seat
 * get a third as many snapshots as a player, and nobody gets one while the last is still waiting to leave. */
#pragma once

#include "server/http/websocket.h"
#include "server/venue/venue.h"

enum {
    WEB_LINKS_MAX_ROUTES =
        2, /* each has places of its own, so that a crowd of spectators keeps no player out */
    WEB_LINKS_MAX_PER_ROUTE = 200,
    WEB_LINKS_MAX_PER_ADDRESS = 16,
    WEB_LINKS_TICKS_PER_SPECTATOR_SNAPSHOT = 6,
};

typedef struct web_link web_link;

/* Zeroed apart from its venue, it is ready. It owns nothing once the HTTP server has stopped. */
typedef struct {
    venue *venue;
    web_link *links[WEB_LINKS_MAX_ROUTES * WEB_LINKS_MAX_PER_ROUTE];
    uint32_t count;
} web_links;

websocket_route web_links_route(web_links *links, const char *path);

/* After each of the venue's ticks: sends what it had for them. */
void web_links_flush(web_links *links);
