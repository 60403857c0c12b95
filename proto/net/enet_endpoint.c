/* ENet's defaults suit the internet and files. Each setting here undoes one that hurts a game on a LAN. */

#include "proto/net/enet_endpoint.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <time.h>

#include "common/base/memory.h"
#include "proto/limits.h"

enum {
    DATAGRAMS_PER_PASS = 256, /* ENet reads no more than this in one call */
    MAX_PASSES = 16,          /* so that a flood cannot hold up the caller for ever */
    RECEIVE_BUFFER_SIZE = 4 << 20,

    /* Several times what an honest peer can have waiting. Stream packets are unsequenced, because ENet never
     * takes a sequenced one that it discards off this count, and a long lossy connection would wedge. */
    MAX_WAITING_DATA = 256 * 1024,

    /* Both ends notice silence themselves within seconds; ENet only has to outlast them. */
    TIMEOUT_MS = 20000,

    /* Until it has measured one, ENet waits 500 ms to resend: most of the second that a resume may take. */
    FIRST_ROUND_TRIP_MS = 60,
};

typedef struct {
    net_link link;
    ENetPeer *peer;
    bool is_open;
    uint32_t swept_connect_id;
} slot;

struct enet_endpoint {
    ENetHost *host;
    enet_endpoint_def def;
    ENetPacket *delivered;
    slot slots[];
};

/* ENet times everything by the wall clock, so setting that would time out every peer. It reads its clock
 * once, as a service or a flush begins, and this puts it on the monotonic one just before. */
static void steady_enet_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    enet_time_set((enet_uint32)(now.tv_sec * 1000 + now.tv_nsec / 1000000));
}

static void packet_acknowledged(ENetPacket *packet) {
    ((net_link *)packet->userData)->backlog -= packet->dataLength;
}

static void slot_send(net_link *link, link_channel channel, byte_span bytes) {
    bool is_reliable = channel == CHANNEL_RELIABLE;
    uint32_t flags = is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, flags);
    if (!packet) {
        return;
    }
    if (is_reliable) {
        link->backlog += bytes.size;
        packet->userData = link;
        packet->freeCallback = packet_acknowledged;
    }
    if (enet_peer_send(((slot *)link)->peer, (enet_uint8)channel, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void slot_close(net_link *link, close_code code) {
    ((slot *)link)->is_open = false;
    steady_enet_clock(); /* it flushes, if the peer was still connecting */
    enet_peer_disconnect(((slot *)link)->peer, code);
}

static uint32_t slot_round_trip_ms(const net_link *link) {
    return ((const slot *)link)->peer->roundTripTime;
}

static void slot_open(slot *slot) {
    ENetPeer *peer = slot->peer;
    /* With any deceleration, jitter alone makes ENet drop most unreliable packets before sending them. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    peer->mtu = DATAGRAM_MAX_SIZE; /* whatever the other end asked for */

    char host[INET_ADDRSTRLEN] = "";
    inet_ntop(AF_INET, &peer->address.host, host, sizeof host);
    snprintf(slot->link.address, sizeof slot->link.address, "%s:%u", host, peer->address.port);
    slot->link.owner = NULL;
    slot->is_open = true;
}

/* ENet puts its defaults back whenever a peer is freed, so this is done just before one is taken. */
static void prime_free_peers(ENetHost *host, size_t link_count) {
    host->peerCount = link_count;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            peer->roundTripTime = FIRST_ROUND_TRIP_MS;
            peer->mtu = DATAGRAM_MAX_SIZE;
        }
    }
}

/* When every peer is taken, one that is not in use gives way. A host's own half-open calls go before
 * another's, so one that floods displaces only itself. */
static void make_way_for(ENetHost *host, enet_uint32 caller) {
    ENetPeer *least_wanted = NULL;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            return;
        }
        bool is_half_open = peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT;
        if (peer->state == ENET_PEER_STATE_DISCONNECTING ||
            (is_half_open && (!least_wanted || peer->address.host == caller))) {
            least_wanted = peer;
        }
    }
    if (least_wanted) {
        enet_peer_reset(least_wanted);
    }
}

static bool is_from_stranger(byte_span datagram) {
    return datagram.size >= 2 && ((datagram.data[0] << 8 | datagram.data[1]) &
                                  ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/* ENet's callback has no context of its own, so the first peer's data pointer carries it. */
static int intercept_datagram(ENetHost *host, __attribute__((unused)) ENetEvent *event) {
    const enet_endpoint_def *def = host->peers[0].data;
    byte_span datagram = {host->receivedData, host->receivedDataLength};
    if (!is_from_stranger(datagram)) {
        return 0;
    }
    /* A client's endpoint takes no calls. */
    if (!def->bind ||
        (def->intercept && def->intercept(def->context, host->socket, &host->receivedAddress, datagram))) {
        return 1;
    }
    host->peerCount = def->link_count;
    make_way_for(host, host->receivedAddress.host);
    prime_free_peers(host, def->link_count);
    return 0;
}

enet_endpoint *enet_endpoint_open(const enet_endpoint_def *def) {
    ENetHost *host = enet_host_create(def->bind, def->link_count, CHANNEL_COUNT, 0, 0);
    if (!host) {
        return NULL;
    }
    host->maximumPacketSize = PACKET_MAX_SIZE;
    host->maximumWaitingData = MAX_WAITING_DATA;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_SIZE);

    enet_endpoint *endpoint = memory_new(1, sizeof *endpoint + def->link_count * sizeof(slot));
    endpoint->host = host;
    endpoint->def = *def;
    for (size_t i = 0; i < def->link_count; i++) {
        endpoint->slots[i] = (slot){
            .link = {.send = slot_send, .close = slot_close, .round_trip_ms = slot_round_trip_ms},
            .peer = &host->peers[i],
        };
    }
    host->peers[0].data = &endpoint->def;
    host->intercept = intercept_datagram;
    return endpoint;
}

void enet_endpoint_close(enet_endpoint *endpoint) {
    if (endpoint) {
        enet_endpoint_flush(endpoint);
        enet_packet_destroy(endpoint->delivered);
        enet_host_destroy(endpoint->host);
        free(endpoint);
    }
}

uint16_t enet_endpoint_port(const enet_endpoint *endpoint) {
    return endpoint->host->address.port;
}

bool enet_endpoint_connect(enet_endpoint *endpoint, const ENetAddress *address) {
    prime_free_peers(endpoint->host, endpoint->def.link_count);
    return enet_host_connect(endpoint->host, address, CHANNEL_COUNT, 0) != NULL;
}

void enet_endpoint_receive(enet_endpoint *endpoint) {
    ENetHost *host = endpoint->host;
    /* A pass also ends early at a datagram that is too large for ENet, with -1, and at an empty one, which
     * only errno tells from an empty socket. That one is gone; the rest wait. */
    for (int failures = 0, passes = 0; passes < MAX_PASSES && failures < DATAGRAMS_PER_PASS;) {
        uint32_t before = host->totalReceivedPackets;
        steady_enet_clock();
        errno = 0;
        int result = enet_host_service(host, NULL, 0);
        if (host->totalReceivedPackets - before >= DATAGRAMS_PER_PASS) {
            passes++;
        } else if (result < 0 || errno != EWOULDBLOCK) {
            failures++;
        } else {
            return;
        }
    }
}

/* False for what nobody is listening to: the last packets and the end of a link that was closed here. */
static bool translate(enet_endpoint *endpoint, const ENetEvent *raw, link_event *event) {
    slot *slot = &endpoint->slots[raw->peer->incomingPeerID];
    *event = (link_event){.link = &slot->link};
    if (raw->type == ENET_EVENT_TYPE_CONNECT) {
        slot_open(slot);
        event->kind = LINK_OPENED;
        return true;
    }
    bool was_open = slot->is_open;
    if (raw->type == ENET_EVENT_TYPE_RECEIVE) {
        endpoint->delivered = raw->packet;
        event->kind = LINK_PACKET;
        event->channel = raw->channelID;
        event->packet = (byte_span){raw->packet->data, raw->packet->dataLength};
    } else {
        slot->is_open = false;
        event->kind = LINK_CLOSED;
        event->code = raw->data < CLOSE_CODE_COUNT ? raw->data : CLOSE_LOST;
    }
    return was_open;
}

bool enet_endpoint_next_event(enet_endpoint *endpoint, link_event *event) {
    for (;;) {
        enet_packet_destroy(endpoint->delivered);
        endpoint->delivered = NULL;
        ENetEvent raw;
        if (enet_host_check_events(endpoint->host, &raw) <= 0) {
            return false;
        }
        if (translate(endpoint, &raw, event)) {
            return true;
        }
    }
}

void enet_endpoint_flush(enet_endpoint *endpoint) {
    steady_enet_clock();
    enet_host_flush(endpoint->host);
}

static void reset_if_stuck(slot *slot) {
    ENetPeerState state = slot->peer->state;
    if (state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT && state != ENET_PEER_STATE_DISCONNECTING) {
        return;
    }
    if (slot->swept_connect_id == slot->peer->connectID) {
        enet_peer_reset(slot->peer);
    } else {
        slot->swept_connect_id = slot->peer->connectID;
    }
}

void enet_endpoint_sweep(enet_endpoint *endpoint) {
    ENetHost *host = endpoint->host;
    for (size_t i = 0; i < host->peerCount; i++) {
        reset_if_stuck(&endpoint->slots[i]);
    }
    /* ENet walks every peer several times a tick, used or not, and that was most of an idle server's cost.
     * So the free ones at the end are hidden from it until someone calls. */
    while (host->peerCount > 1 && host->peers[host->peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED) {
        host->peerCount--;
    }
}
