/* The life of one request on a libwebsockets connection. Only server/http includes this. */
#pragma once

#include <libwebsockets.h>

#include "server/http/http.h"

/* Small enough that a socket which reports room takes a piece whole. */
enum { EXCHANGE_PIECE_SIZE = 8 * 1024 };

/* These answer libwebsockets' callbacks: false means close the connection. */
bool exchange_begin(struct lws *connection, const http_def *def, const char *path);
bool exchange_send_more(struct lws *connection);

/* For the connection's timer. */
void exchange_look_for_room(struct lws *connection);

/* Sends an error at once, for a request after which the connection must be closed. */
void exchange_turn_away(struct lws *connection, int status, const char *text);

void exchange_lose_connection(struct lws *connection);
