/* The open WebSockets of one HTTP server, and their side of libwebsockets. Only server/http includes this. */
#pragma once

#include <libwebsockets.h>

#include "server/http/websocket.h"

/* Zeroed apart from its routes, it is ready. It owns nothing once every connection has closed. */
typedef struct {
    const websocket_route *routes;
    size_t route_count;
    websocket *first;
} websocket_hub;

/* How many may be open at once, over all routes. */
uint32_t websocket_hub_capacity(const websocket_hub *hub);

/* For a request with an Upgrade header: 0, or the HTTP status that refuses it. */
int websocket_hub_admit(websocket_hub *hub, struct lws *connection, const char *upgrade, reason *why);

/* These answer libwebsockets' callbacks: false means close the connection. */
bool websocket_hub_open(websocket_hub *hub, struct lws *connection);
bool websocket_hub_receive(struct lws *connection, byte_span fragment);
bool websocket_hub_send_more(struct lws *connection);
bool websocket_hub_should_echo_close(struct lws *connection);

void websocket_hub_take_pong(struct lws *connection);

/* Does nothing for a connection that is not an open WebSocket. */
void websocket_hub_lose(websocket_hub *hub, struct lws *connection);
