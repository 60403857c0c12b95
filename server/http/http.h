/* A small HTTP server: libwebsockets on the daemon's libuv loop, and a table of routes. */
#pragma once

#include <cjson/cJSON.h>
#include <uv.h>

#include "common/base/buffer.h"
#include "server/http/pages.h"
#include "server/http/request.h"
#include "server/http/websocket.h"

enum {
    HTTP_DEFAULT_MAX_CONNECTIONS = 256,
    HTTP_DEFAULT_MAX_PER_ADDRESS = 24, /* a browser opens six */
    HTTP_DEFAULT_PATIENCE_SECONDS = 10,
    HTTP_DEFAULT_MAX_BODY_SIZE = 64000,
};

typedef struct http_server http_server;

/* One request. It stays valid until it is answered, even if its connection closes meanwhile. */
typedef struct http_exchange http_exchange;

typedef struct {
    const char *path;     /* a part in braces is a parameter: "/api/rooms/{room}/start" */
    http_method method;   /* GET answers HEAD too */
    bool is_for_operator; /* the server's `admit_operator` decides, before any body is read */
    /* Called once the whole body is here. Calls http_respond exactly once, now or later, on the loop's
     * thread. */
    void (*handle)(void *context, http_exchange *exchange);
    size_t max_body_size; /* 0: the default. Give more only to the operator. */
} http_route;

typedef struct {
    uv_loop_t *loop;
    const char *bind; /* an IPv4 address */
    uint16_t port;    /* 0: any free one */
    const http_route *routes;
    size_t route_count;
    void *context;
    const pages *pages; /* for the addresses that no route has; may be NULL */
    const websocket_route *sockets;
    size_t socket_count;
    /* 0 for the operator, or the status that refuses the request. Without it, no request is the operator's.
     */
    int (*admit_operator)(void *context, const http_request *request, reason *why);
    /* PEM files, or NULL. With them the one port takes both TLS and plain HTTP. */
    const char *certificate_path, *key_path;
    uint32_t max_connections;  /* one more is closed at once; 0: the default */
    uint32_t max_per_address;  /* likewise, but not for this machine; WebSockets count in neither */
    uint32_t patience_seconds; /* for a whole request, or for room to send the next piece; 0: the default */
} http_def;

/* The routes and pages must outlive the server. A refusal leaves nothing on the loop. */
http_server *http_start(const http_def *def, reason *why);
uint16_t http_port(const http_server *server);

/* Closes the listener and every connection; not for a route's handler to call. Once the loop has then run
 * dry, call http_free. An exchange that is still open must be answered all the same, before or after. */
void http_stop(http_server *server);
void http_free(http_server *server);

/* The value of a query parameter, or NULL. Valid until the exchange is answered. */
const char *http_query(const http_exchange *exchange, const char *name);

/* The value of one of the path's parameters, valid as long. */
const char *http_parameter(const http_exchange *exchange, const char *name);

const http_request *http_request_of(const http_exchange *exchange);

/* A route may take the bytes, leaving the buffer empty. form.h reads them as JSON. */
buffer *http_body(http_exchange *exchange);

/* For the answer; the name in lower case. Without a "cache-control" it is "no-store". */
PRINTF_LIKE(3) void http_add_header(http_exchange *exchange, const char *name, const char *format, ...);

/* Takes the body, leaving the buffer empty. */
void http_respond(http_exchange *exchange, int status, const char *content_type, buffer *body);

/* Asks for the next part of a body. `is_wanted` is false once the peer has gone, and the exchange with it. */
typedef void http_continuation(void *context, bool is_wanted);

/* Answers 200 with a body that is too large to hold at once. Takes the part, and calls `more` when that has
 * been sent. Give the last part to http_respond, whose status, unless it is 200, cuts the answer visibly
 * short. */
void http_respond_part(http_exchange *exchange, const char *content_type, buffer *part,
                       http_continuation *more, void *context);

/* Takes the document, which is an object. */
void http_respond_json(http_exchange *exchange, int status, cJSON *document);

/* Answers {}. */
void http_respond_done(http_exchange *exchange);

/* These answer {"error": text} and {"error": text, "field": field}. */
void http_respond_error(http_exchange *exchange, int status, const char *text);
void http_respond_field_error(http_exchange *exchange, int status, const char *field, const char *text);
