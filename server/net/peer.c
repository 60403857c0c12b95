#include "server/net/peer.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <string.h>

#include "common/base/text.h"

void peer_start(peer *peer, net_link *link) {
    peer->link = link;
    text_copy(peer->address, sizeof peer->address, link->address);
    char host[LINK_ADDRESS_SIZE];
    text_copy(host, strcspn(link->address, ":") + 1, link->address);
    inet_pton(AF_INET, host, &peer->host);
    peer->credit = PEER_MAX_CREDIT;
}

void peer_free(peer *peer) {
    buffer_free(&peer->hello_bytes);
    sodium_memzero(&peer->seal, sizeof peer->seal);
}

void peer_lost(peer *peer, close_code code) {
    peer->link = NULL;
    peer->stage = PEER_CLOSED;
    peer->closed_for = code;
}

void peer_close(peer *peer, close_code code) {
    if (peer->link) {
        peer->link->close(peer->link, code);
        peer_lost(peer, code);
    }
}

bool peer_charge(peer *peer, int cost) {
    peer->credit -= cost;
    if (peer->credit < 0) {
        peer_close(peer, CLOSE_FLOOD);
    }
    return peer->stage != PEER_CLOSED;
}

static void receive_hello(peer *peer, const link_event *event) {
    close_code refusal = CLOSE_MALFORMED;
    if (event->channel != CHANNEL_RELIABLE || !hello_accept(event->packet, &peer->hello, &refusal)) {
        peer_close(peer, refusal);
        return;
    }
    buffer_append(&peer->hello_bytes, event->packet.data, event->packet.size);
    peer->stage = PEER_GREETED;
}

void peer_challenge(peer *peer, const seal_key *join_key, const seal_key_pair *server_key) {
    bool is_station = peer->hello.credential & CREDENTIAL_STATION;
    bool is_keyed = peer->hello.credential != CREDENTIAL_NONE;
    seal_key_pair own = is_keyed ? seal_new_key_pair() : (seal_key_pair){0};
    challenge challenge = {.public_key = own.public,
                           .server_key = is_station ? server_key->public : (seal_key){{0}}};
    uint8_t bytes[PACKET_MAX_SIZE];
    wire writer = wire_writer(bytes, sizeof bytes);
    wire_challenge(&writer, &challenge);
    wire_finish(&writer);

    const seal_def def = {
        .is_server = true,
        .join_key = peer->hello.credential & CREDENTIAL_JOIN_KEY ? join_key : NULL,
        .station_key = is_station ? &peer->hello.station_key : NULL,
        .server_key = is_station ? &server_key->secret : NULL,
        .own = &own,
        .their_public = &peer->hello.public_key,
        .hello = {peer->hello_bytes.data, peer->hello_bytes.size},
        .challenge = {bytes, writer.used},
    };
    if (is_keyed && !seal_agree(&peer->seal, &def)) {
        peer_close(peer, CLOSE_MALFORMED);
    } else {
        peer->link->send(peer->link, CHANNEL_RELIABLE, def.challenge);
        peer->stage = PEER_CHALLENGED;
    }
    sodium_memzero(&own, sizeof own);
    buffer_free(&peer->hello_bytes);
}

static bool receive_message(peer *peer, const link_event *event, uint8_t *storage, message *message) {
    bool is_first = peer->stage == PEER_CHALLENGED;
    seal_result result = message_receive(&peer->seal, event, storage, message);
    if (result == SEAL_STALE) {
        return false;
    }
    if (result == SEAL_BROKEN || is_first != (message->kind == MESSAGE_JOIN)) {
        bool was_unopened = peer_holds_key(peer) && peer->seal.expected[CHANNEL_RELIABLE] == 0;
        peer_close(peer, was_unopened ? CLOSE_WRONG_KEY : CLOSE_MALFORMED);
        return false;
    }
    peer->stage = PEER_OPEN;
    peer->ticks_unheard = 0;
    return true;
}

bool peer_receive(peer *peer, const link_event *event, uint8_t *storage, message *message) {
    peer->bytes_received += event->packet.size;
    if (!peer_charge(peer, 1)) {
        return false;
    }
    if (peer->stage == PEER_NEW) {
        receive_hello(peer, event);
        return false;
    }
    if (peer->stage == PEER_GREETED) {
        peer_close(peer, CLOSE_MALFORMED);
        return false;
    }
    return receive_message(peer, event, storage, message);
}

void peer_send(peer *peer, const message *message) {
    if (peer->stage != PEER_OPEN) {
        return;
    }
    peer->bytes_sent += message_send(peer->link, &peer->seal, message);
    if (message_channel(message->kind) == CHANNEL_STREAM) {
        peer->ticks_unstreamed = 0;
    } else if (peer->link->backlog > PEER_MAX_BACKLOG) {
        peer_close(peer, CLOSE_TOO_SLOW);
    }
}

static uint32_t patience_ticks(const peer *peer) {
    if (peer->link && peer->link->can_stall) {
        return LINK_STALL_SECONDS * TICKS_PER_SECOND;
    }
    return peer->stage == PEER_OPEN ? PEER_SILENCE_TICKS : PEER_HANDSHAKE_TICKS;
}

void peer_tick(peer *peer) {
    peer->credit = int_min(peer->credit + PEER_CREDIT_PER_TICK, PEER_MAX_CREDIT);
    if (++peer->ticks_unheard > patience_ticks(peer)) {
        peer_close(peer, CLOSE_LOST);
    } else if (++peer->ticks_unstreamed > TICKS_PER_KEEPALIVE && peer_takes_stream(peer)) {
        peer_send(peer, &(message){.kind = MESSAGE_KEEPALIVE});
    }
}
