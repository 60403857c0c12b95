/* The operator's WebSocket. It sends one JSON document with all that the console shows, whenever that has
 * changed: state and not events, so a tablet that slept or fell behind needs nothing that it missed. */
#pragma once

#include "server/api/request/context.h"

enum { LIVE_MAX_CONSOLES = 16, LIVE_SIGNED_OUT = WEBSOCKET_OWN_CODES + 401 };

typedef struct {
    websocket *socket;  /* NULL while the place is free */
    content_id session; /* none for a holder of the key */
    bool is_up_to_date;
} live_console;

/* Zeroed apart from its context, it is ready. */
typedef struct {
    api_context *api;
    live_console consoles[LIVE_MAX_CONSOLES];
    content_id last_state;
    uint64_t last_change_tick;
} live_feed;

websocket_route live_route(live_feed *live);

/* Call once a tick. */
void live_tick(live_feed *live);
