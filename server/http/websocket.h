/* WebSocket routes. A route's hooks run on the loop, and never from inside one of the calls below. */
#pragma once

#include "proto/wire.h"
#include "server/http/request.h"

/* Close codes from RFC 6455. A route may also use its own, from 4000 to 4999. */
enum {
    WEBSOCKET_NORMAL = 1000,
    WEBSOCKET_POLICY = 1008,
    WEBSOCKET_TOO_BIG = 1009,
    WEBSOCKET_OWN_CODES = 4000
};

typedef struct websocket websocket;

typedef struct {
    const char *path;
    void *context;

    /* 0 lets the request in; anything else is the HTTP status that refuses it. NULL lets anyone in. */
    int (*admit)(void *context, const http_request *request, reason *why);

    /* Returns the socket's owner, which the other two are given. */
    void *(*opened)(void *context, websocket *socket, const http_request *request);
    void (*received)(void *owner, byte_span message); /* whole, and followed by a NUL; may be NULL */
    void (*closed)(void *owner);                      /* once, whoever closed it; the socket is then gone */

    bool sends_text;
    uint32_t max_connections; /* one more is answered 503; these do not count among the server's others */
    uint32_t max_per_address; /* likewise; 0, or a peer on this machine, has no such limit */
    size_t max_message_size;  /* a larger one from the peer closes the socket */
    size_t max_backlog;       /* as does a message to the peer that would leave more than this waiting */
} websocket_route;

/* Sends it, or queues a copy. False if the socket is closing, or was closed for being this far behind. */
bool websocket_send(websocket *socket, byte_span message);

/* Bytes queued that the network has not taken yet. A sender that can skip should do so while there are any.
 */
size_t websocket_backlog(const websocket *socket);

/* The backlog, and what the kernel has taken and has not yet put on the wire. It costs a system call. */
size_t websocket_unsent(const websocket *socket);

/* Measures the round trip, unless the last ping is still out. A browser answers without its page's help. */
void websocket_ping(websocket *socket);

/* Of the last few pings, rounded up; 0 until one is answered. */
uint32_t websocket_round_trip_ms(const websocket *socket);

/* Sends what is queued and then the code, unless the peer has stopped reading. Nothing more is received. */
void websocket_close(websocket *socket, uint16_t code);
