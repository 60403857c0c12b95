/* How `chicane status` reaches the daemon that has a data folder: a local socket that sends the status to
 * whoever connects, and reads nothing. So the tool needs no port, key or certificate.
 *
 * The socket is abstract, and named after the folder's inode. It needs no room on the disk, and ends with the
 * process, so nothing goes stale. Every user of the machine may ask; the status holds no secret. */
#pragma once

#include "server/api/json/status_json.h"

typedef struct {
    uv_poll_t poll;
    int descriptor;
    const status_source *source; /* NULL unless it is open */
} status_socket;

bool status_socket_open(status_socket *listener, uv_loop_t *loop, const char *folder,
                        const status_source *source, reason *why);

/* Accepts one that is zeroed, or could not be opened. */
void status_socket_close(status_socket *listener);

/* For the tool. It waits a few seconds at most. */
bool status_socket_ask(const char *folder, buffer *answer, reason *why);
