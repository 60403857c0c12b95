/* The life of one request on a libwebsockets connection. Only server/http includes this. */
#pragma once

#include <libwebsockets.h>

#include "server/http/router.h"

/* Small enough that a socket which reports room takes a piece whole. */
enum { EXCHANGE_PIECE_SIZE = 8 * 1024 };

enum { CONTENT_TYPE_SIZE = 128 };

struct http_exchange {
    struct lws *connection; /* NULL once it has closed */
    const http_def *def;    /* only while there is a connection */
    http_request request;
    route_match match;
    buffer query; /* "name=value" strings, decoded, each with its terminator */
    buffer request_body;
    size_t awaited; /* bytes of the request's body that are still to come */

    bool is_with_route, is_answered, head_is_sent;
    int status;
    char content_type[CONTENT_TYPE_SIZE];
    buffer headers, body;
    page_answer page; /* in place of the headers and the body, when it has a status */
    size_t sent;

    bool is_in_parts;
    http_continuation *more; /* while a part that is not the last is being sent */
    void *more_context;
};

/* These answer libwebsockets' callbacks: false means close the connection. */
bool exchange_begin(struct lws *connection, const http_def *def, const char *path);
bool exchange_send_more(struct lws *connection);

void exchange_receive(struct lws *connection, const void *data, size_t size);

/* For the connection's timer. */
void exchange_look_for_room(struct lws *connection);

/* Sends an error at once, for a request after which the connection must be closed. */
void exchange_turn_away(struct lws *connection, int status, const char *text);

void exchange_lose_connection(struct lws *connection);

/* Between exchange.c, which reads, and exchange_answer.c, which writes. */
void exchange_free(http_exchange *exchange);
void exchange_set_paused(struct lws *connection, bool paused);
void exchange_await_room(http_exchange *exchange);
bool exchange_send_go_ahead(struct lws *connection);
