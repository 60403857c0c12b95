/* Seeds that are runs of messages, each a byte for the target's own use and then a record. */
#pragma once

#include "client/core/client.h"
#include "proto/net/message.h"
#include "tests/fuzz/fuzz.h"

/* room_target.c. The first sends any bytes as a message, under the client's own seal. */
void fuzz_send_record(client *client, byte_span record);
void fuzz_sow_rooms(seed_taker *take);

static inline void fuzz_add_message(buffer *seed, size_t lead, const message *message) {
    uint8_t bytes[MESSAGE_MAX_SIZE];
    fuzz_add_byte(seed, lead);
    fuzz_add_record(seed, bytes, message_encode(message, bytes));
}

static inline void fuzz_add_pieces(buffer *seed, size_t lead, blob_kind kind, const buffer *whole) {
    for (uint32_t at = 0; at < whole->size; at += PIECE_SIZE) {
        fuzz_add_message(seed, lead, &(message){MESSAGE_PIECE, .piece = piece_of(kind, whole, at)});
    }
}
