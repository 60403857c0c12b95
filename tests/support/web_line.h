/* Does for a web dialer what a page's script does, over a real socket. It never
 * waits, so the server may be on the same thread. */
#pragma once

#include "client/net/web_dialer.h"

/* Zeroed apart from its dialer and port, it is ready. */
typedef struct {
    dialer *dialer;
    const char *host; /* NULL for 127.0.0.1 */
    uint16_t port;
    bool is_deaf; /* it reads nothing, as a stalled phone would */
    uint64_t messages_received, bytes_received;

    uint32_t call;
    int socket;
    bool is_upgraded;
    buffer incoming;
} web_line;

/* One before the client's update, and the other after it. */
void web_line_receive(web_line *line);
void web_line_send(web_line *line, double now);

void web_line_close(web_line *line);
