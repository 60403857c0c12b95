/* A browser's end of HTTP and WebSocket, for a server on the test's own thread: a client that waits turns the
 * server's loop. Clients are plain sockets, to be closed by the test. */
#pragma once

#include "server/http/http.h"

enum { WEB_TEXT = 0x81, WEB_BINARY = 0x82, WEB_CLOSE = 0x88 }; /* the first byte of a whole frame */

#define WEB_UPGRADE_HEADERS                                                      \
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" \
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

typedef struct {
    uv_loop_t loop;
    http_server *server;
} web_site;

/* Fills in the loop, and a free port on loopback. */
void web_site_open(web_site *site, http_def def);
void web_site_close(web_site *site);

/* Turns the loop until it would sleep, which a loop that spins never does. */
void web_site_settle(web_site *site);

/* These return -1 if nothing listens there. The source is an address on loopback. */
int web_dial(const char *host, uint16_t port);
int web_dial_from(const char *source, const char *host, uint16_t port);

/* These send a GET with more header lines; the second dials first. */
void web_send_get(int client, const char *path, const char *headers);
int web_ask(uint16_t port, const char *path, const char *headers);

/* These two also add the head of the answer to `head`. */
int web_get(web_site *site, const char *path, const char *headers, buffer *head);
int web_upgrade(web_site *site, const char *path, const char *headers, buffer *head);

/* Upgrades, or fails the test. */
int web_connect(web_site *site, const char *path);

/* Adds up to `size` bytes; fewer means that the server closed the connection. */
size_t web_read(web_site *site, int client, buffer *into, size_t size);

/* Adds an answer's head, to its empty line, or fails the test. */
void web_read_head(web_site *site, int client, buffer *head);

void web_add_frame(buffer *bytes, uint8_t first_byte, byte_span payload);
void web_send_frame(int client, uint8_t first_byte, byte_span payload);

/* How many more bytes a frame's size takes, from the frame's second byte. */
size_t web_size_byte_count(uint8_t second_byte);

/* Replaces `payload`, and returns the frame's first byte, or 0 if the connection closed. */
uint8_t web_read_frame(web_site *site, int client, buffer *payload);

/* Skips messages until a close frame, and returns its code. */
int web_await_close_code(web_site *site, int client);
