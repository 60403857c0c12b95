/* A link's packets over a WebSocket. Each message is a bundle of them, because a write costs the server far
 * more than the bytes in it. Each packet follows 16 bits, low byte first: its size, and the channel on top.
 */
#pragma once

#include "proto/net/link.h"

enum {
    BUNDLE_FIRST_CLOSE_CODE = 4000,  /* a close_code travels as this plus its number */
    BUNDLE_MAX_FROM_PAGE = 8 * 1024, /* bytes in one message */
};

void bundle_add(buffer *bundle, link_channel channel, byte_span packet);

/* Moves the first packet of `rest` into the event. False, with `rest` unchanged, if it has no whole one. */
bool bundle_take(byte_span *rest, link_event *event);

/* A script can neither ping nor ask the kernel, so the server tells it the round trip. That is a head with no
 * packet, which has the bit below the channel's set and milliseconds for a size. */
void bundle_add_round_trip(buffer *bundle, uint32_t round_trip_ms);
bool bundle_take_round_trip(byte_span *rest, uint32_t *round_trip_ms);
