/* A link's packets over a WebSocket. Each message is a bundle of them, because a write costs the server far
 * more than the bytes in it. Each packet follows 16 bits, low byte first: its size, and the channel on top.
 */
#pragma once

#include "proto/net/link.h"

/* A close_code travels as this plus its number. */
enum { BUNDLE_FIRST_CLOSE_CODE = 4000 };

void bundle_add(buffer *bundle, link_channel channel, byte_span packet);

/* Moves the first packet of `rest` into the event. False, with `rest` unchanged, if it has no whole one. */
bool bundle_take(byte_span *rest, link_event *event);
