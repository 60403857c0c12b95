#include "proto/net/bundle.h"

enum { HEAD_SIZE = 2, SIZE_BITS = 15 };
_Static_assert(CHANNEL_COUNT == 2, "a channel has one bit");

void bundle_add(buffer *bundle, link_channel channel, byte_span packet) {
    size_t head = (size_t)channel << SIZE_BITS | packet.size;
    buffer_append(bundle, (uint8_t[]){(uint8_t)head, (uint8_t)(head >> 8)}, HEAD_SIZE);
    buffer_append(bundle, packet.data, packet.size);
}

bool bundle_take(byte_span *rest, link_event *event) {
    if (rest->size < HEAD_SIZE) {
        return false;
    }
    size_t head = rest->data[0] | (size_t)rest->data[1] << 8;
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
