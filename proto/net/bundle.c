#include "proto/net/bundle.h"

#include "proto/limits.h"

enum { HEAD_SIZE = 2, SIZE_BITS = 15, ROUND_TRIP_BIT = 1 << 14 };
_Static_assert(CHANNEL_COUNT == 2, "a channel has one bit");
_Static_assert((int)PACKET_MAX_SIZE < ROUND_TRIP_BIT, "no packet's size has that bit");

static void add_head(buffer *bundle, size_t head) {
    buffer_append(bundle, (uint8_t[]){(uint8_t)head, (uint8_t)(head >> 8)}, HEAD_SIZE);
}

static uint32_t head_of(byte_span rest) {
    return rest.data[0] | (uint32_t)rest.data[1] << 8;
}

void bundle_add(buffer *bundle, link_channel channel, byte_span packet) {
    add_head(bundle, (size_t)channel << SIZE_BITS | packet.size);
    buffer_append(bundle, packet.data, packet.size);
}

bool bundle_take(byte_span *rest, link_event *event) {
    if (rest->size < HEAD_SIZE) {
        return false;
    }
    size_t head = head_of(*rest);
    size_t size = head & ((1U << SIZE_BITS) - 1);
    if (size > rest->size - HEAD_SIZE) {
        return false;
    }
    event->kind = LINK_PACKET;
    event->channel = (link_channel)(head >> SIZE_BITS);
    event->packet = (byte_span){rest->data + HEAD_SIZE, size};
    *rest = (byte_span){rest->data + HEAD_SIZE + size, rest->size - HEAD_SIZE - size};
    return true;
}

void bundle_add_round_trip(buffer *bundle, uint32_t round_trip_ms) {
    add_head(bundle, ROUND_TRIP_BIT | (round_trip_ms < ROUND_TRIP_BIT ? round_trip_ms : ROUND_TRIP_BIT - 1));
}

bool bundle_take_round_trip(byte_span *rest, uint32_t *round_trip_ms) {
    if (rest->size < HEAD_SIZE || !(head_of(*rest) & ROUND_TRIP_BIT)) {
        return false;
    }
    *round_trip_ms = head_of(*rest) & (ROUND_TRIP_BIT - 1);
    *rest = (byte_span){rest->data + HEAD_SIZE, rest->size - HEAD_SIZE};
    return true;
}
