#include "tests/support/network.h"

#include <enet/enet.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/math/rng.h"

enum {
    MAX_SOCKETS = 256,
    FIRST_FREE_PORT = 1024,
    BUFFER_SIZE = 2 * 212992, /* Linux doubles what it is asked for, up to twice net.core.rmem_max */
    DATAGRAM_OVERHEAD = 1200, /* that it charges on top of the payload */
};

#define BLACKOUT_PERIOD 10.0

typedef struct datagram {
    struct datagram *next;
    double arrives_at;
    uint16_t from;
    size_t size;
    uint8_t bytes[];
} datagram;

typedef struct {
    bool is_open;
    uint16_t port;
    wifi *wifi;
    datagram *inbox; /* in order of arrival */
} virtual_socket;

/* ENet's functions take no context, so there is one network for the process. */
static struct {
    virtual_socket sockets[MAX_SOCKETS];
    int socket_count;
    uint16_t ports_given;
    wifi *wifi;
    double now;
    rng rng;
    uint64_t overflows;
} network;

void network_reset(uint64_t seed) {
    memset(&network, 0, sizeof network);
    network.rng = rng_seeded(seed);
}

void network_set_time(double now) {
    network.now = now;
}

void network_use(wifi *wifi) {
    network.wifi = wifi;
}

uint64_t network_overflows(void) {
    return network.overflows;
}

static virtual_socket *socket_at(uint16_t port) {
    for (int i = 0; i < network.socket_count; i++) {
        if (network.sockets[i].is_open && network.sockets[i].port == port) {
            return &network.sockets[i];
        }
    }
    return NULL;
}

static void deliver(virtual_socket *to, uint16_t from, double delay, const void *bytes, size_t size) {
    datagram **place = &to->inbox;
    size_t waiting = size;
    for (; *place && (*place)->arrives_at <= network.now + delay; place = &(*place)->next) {
        /* Whatever arrived over a tick before this will have been read by then. */
        waiting +=
            (*place)->arrives_at > network.now + delay - 1.0 / 120 ? (*place)->size + DATAGRAM_OVERHEAD : 0;
    }
    if (waiting > BUFFER_SIZE) {
        network.overflows++;
        return;
    }
    datagram *arriving = memory_resize(NULL, 1, sizeof *arriving + size);
    *arriving = (datagram){.next = *place, .arrives_at = network.now + delay, .from = from, .size = size};
    memcpy(arriving->bytes, bytes, size);
    *place = arriving;
}

void network_inject(uint16_t port, const void *data, size_t size) {
    deliver(socket_at(port), 1, 0.0, data, size);
}

static double chance(void) {
    return rng_between(&network.rng, 0.0f, 1.0f);
}

static int copies_that_pass(wifi *wifi, wifi_traffic *traffic, size_t size) {
    traffic->packets++;
    traffic->bytes += size;
    traffic->largest = size > traffic->largest ? size : traffic->largest;
    traffic->is_losing = chance() < (traffic->is_losing ? 0.5 : wifi->loss / 2 / (1 - wifi->loss));
    bool is_dark = wifi->is_cut || fmod(network.now, BLACKOUT_PERIOD) > BLACKOUT_PERIOD - wifi->blackout;
    return traffic->is_losing || is_dark ? 0 : 1 + (chance() < wifi->duplication);
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *parts, size_t count) {
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    for (size_t i = 0; i < count; size += parts[i++].dataLength) {
        memcpy(bytes + size, parts[i].data, parts[i].dataLength);
    }
    const virtual_socket *from = &network.sockets[socket];
    virtual_socket *to = socket_at(address->port);
    wifi *wifi = from->wifi || !to ? from->wifi : to->wifi;
    int copies = to && wifi ? copies_that_pass(wifi, from->wifi ? &wifi->up : &wifi->down, size) : 0;
    for (; copies > 0; copies--) {
        deliver(to, from->port, wifi->round_trip / 2 + (2 * chance() - 1) * wifi->jitter, bytes, size);
    }
    return (int)size;
}

int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *parts,
                        __attribute__((unused)) size_t count) {
    datagram *first = network.sockets[socket].inbox;
    if (!first || first->arrives_at > network.now) {
        errno = EWOULDBLOCK;
        return 0;
    }
    network.sockets[socket].inbox = first->next;
    int size = first->size <= parts->dataLength ? (int)first->size : -1; /* as ENet treats a truncated one */
    if (size > 0) {
        memcpy(parts->data, first->bytes, first->size);
    }
    *address = (ENetAddress){.host = ENET_HOST_TO_NET_32(INADDR_LOOPBACK), .port = first->from};
    free(first);
    return size;
}

ENetSocket enet_socket_create(__attribute__((unused)) ENetSocketType type) {
    int index = 0;
    while (index < MAX_SOCKETS && network.sockets[index].is_open) {
        index++;
    }
    if (index == MAX_SOCKETS) {
        return ENET_SOCKET_NULL;
    }
    uint16_t port = 0;
    do {
        port = ++network.ports_given;
    } while (port < FIRST_FREE_PORT || socket_at(port));
    network.sockets[index] = (virtual_socket){.is_open = true, .port = port, .wifi = network.wifi};
    network.socket_count += index == network.socket_count;
    return index;
}

void enet_socket_destroy(ENetSocket socket) {
    virtual_socket *closing = &network.sockets[socket];
    while (closing->inbox) {
        datagram *next = closing->inbox->next;
        free(closing->inbox);
        closing->inbox = next;
    }
    closing->is_open = false;
}

int enet_socket_bind(ENetSocket socket, const ENetAddress *address) {
    network.sockets[socket].port = address->port;
    return 0;
}

int enet_socket_get_address(ENetSocket socket, ENetAddress *address) {
    address->port = network.sockets[socket].port;
    return 0;
}

int enet_socket_set_option(__attribute__((unused)) ENetSocket socket,
                           __attribute__((unused)) ENetSocketOption option,
                           __attribute__((unused)) int value) {
    return 0;
}

enet_uint32 enet_time_get(void) {
    return (enet_uint32)(1000 + network.now * 1000);
}

enet_uint32 enet_host_random_seed(void) {
    return rng_next(&network.rng);
}
