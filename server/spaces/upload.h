/* A scene arriving from one client.
 *
 * The server says how far the client may send. Only a few uploads run at once, each a small window ahead, so
 * that all of them together fit in the socket's buffer and never crowd out another room's inputs. A scene
 * that the server already has is not sent at all. */
#pragma once

#include "server/net/peer.h"
#include "server/spaces/scan_slot.h"

enum {
    UPLOAD_SLOTS = 4,
    UPLOAD_WINDOW_SIZE = 16 * 1024,
    UPLOAD_STALL_TICKS = 10 * TICKS_PER_SECOND, /* to send half a window */
};

typedef struct upload {
    scan_slot *target; /* NULL when there is no upload */
    int *slots_used;
    bool has_slot;
    offer_message offer;
    buffer bytes;
    uint32_t allowed;
    uint32_t ticks_stalled;
} upload;

bool upload_begin(upload *upload, scan_slot *target, const offer_message *offer, int *slots_used,
                  reason *why);

/* False for a piece that was not asked for. */
bool upload_receive(upload *upload, const piece_message *piece);

void upload_tick(upload *upload, peer *peer);
void upload_cancel(upload *upload);
