/* The server's end of one connection: the handshake, encryption, and the limits on what the other end may do.
 * Whatever goes wrong, the peer is closed and nothing else is touched. */
#pragma once

#include "proto/net/handshake.h"
#include "proto/net/message.h"

enum {
    PEER_HANDSHAKE_TICKS = 4 * TICKS_PER_SECOND,
    PEER_SILENCE_TICKS = 2 * TICKS_PER_SECOND,
    PEER_CREDIT_PER_TICK = 4, /* a packet costs 1, so 480 a second; a racing client sends 60 */
    PEER_MAX_CREDIT = 1000,
    PEER_MAX_BACKLOG = 256 * 1024,
};

typedef enum { PEER_NEW, PEER_GREETED, PEER_CHALLENGED, PEER_OPEN, PEER_CLOSED } peer_stage;

typedef struct {
    net_link *link; /* NULL once closed */
    char address[LINK_ADDRESS_SIZE];
    uint32_t host; /* its IPv4 address, in network order */
    peer_stage stage;
    close_code closed_for;
    hello hello;
    buffer hello_bytes; /* until the keys are derived from them */
    seal seal;

    int credit;
    uint32_t ticks_unheard, ticks_unstreamed;
    uint64_t bytes_received, bytes_sent;
} peer;

void peer_start(peer *peer, net_link *link);
void peer_free(peer *peer);

/* True if the packet held a message to act on. The first is always MESSAGE_JOIN.
 * `storage` has PACKET_MAX_SIZE bytes, and must last as long as the message. */
bool peer_receive(peer *peer, const link_event *event, uint8_t *storage, message *message);

/* Answers a PEER_GREETED. Apart from peer_receive because it is slow: the caller limits its rate. */
void peer_challenge(peer *peer, const seal_key *join_key, const seal_key_pair *server_key);

/* Does nothing once the peer is closed. */
void peer_send(peer *peer, const message *message);

/* Takes credit for work that the peer asked for, or gives some back. False if that closed it. */
bool peer_charge(peer *peer, int cost);

/* Call last in each tick. */
void peer_tick(peer *peer);

void peer_close(peer *peer, close_code code);

/* The other end closed the link, or the transport lost it. */
void peer_lost(peer *peer, close_code code);

static inline bool peer_takes_stream(const peer *peer) {
    return peer->link && !peer->link->is_stream_held;
}

static inline bool peer_holds_key(const peer *peer) {
    return peer->seal.is_keyed && peer->hello.credential & CREDENTIAL_JOIN_KEY;
}

/* What it has proved itself to be, or NULL. */
static inline const seal_key *peer_station_key(const peer *peer) {
    return peer->stage == PEER_OPEN && peer->hello.credential & CREDENTIAL_STATION ? &peer->hello.station_key
                                                                                   : NULL;
}
