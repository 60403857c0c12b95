/* A recorded conversation between a client and a server: a handshake, and then one lap of a race.
 *
 * The file is a run of entries, each a kind, a tick in four bytes, a size in two, and the bytes. Messages are
 * as they were before they were sealed. */
#pragma once

#include "proto/wire.h"

#define EXCHANGE_KEY "the join key of the recording"

typedef enum {
    ENTRY_CLIENT_MESSAGE,
    ENTRY_SERVER_MESSAGE,
    ENTRY_SERVER_SECRET, /* of its key pair for the connection */
    ENTRY_HELLO,
    ENTRY_CHALLENGE,
    ENTRY_SEALED_JOIN,
} entry_kind;

typedef struct {
    uint32_t kind, tick;
    byte_span bytes;
} exchange_entry;

static inline bool wire_exchange_entry(wire *wire, exchange_entry *entry) {
    uint32_t size = (uint32_t)entry->bytes.size;
    wire_bits(wire, &entry->kind, 8);
    wire_bits(wire, &entry->tick, 32);
    wire_bits(wire, &size, 16);
    wire_span(wire, &entry->bytes, size);
    return !wire->failed;
}
