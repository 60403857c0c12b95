/* The baseline for load_bench.py: ENet alone, moving packets of given sizes at the game's rates, with no
 * game.
 *
 *     load_bench serve|send PORT CLIENTS PACKET_SIZE
 *
 * Both run until they are ended. The server binds loopback, and prints its port. */

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/games/game.h"
#include "proto/limits.h"

static void sleep_one_tick(struct timespec *due) {
    due->tv_nsec += 1000000000 / TICKS_PER_SECOND;
    due->tv_sec += due->tv_nsec / 1000000000;
    due->tv_nsec %= 1000000000;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, due, NULL);
}

/* The cheapest way to drive ENet: one service to read, the events without further system calls, one flush.
 * Half of the peers are sent to on each tick. */
static void exchange(ENetHost *host, size_t phase, size_t packet_size) {
    static const uint8_t payload[PACKET_MAX_SIZE];
    enet_host_service(host, NULL, 0);
    for (ENetEvent event; enet_host_check_events(host, &event) > 0;) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            enet_packet_destroy(event.packet);
        }
    }
    for (size_t i = phase % TICKS_PER_PACKET; i < host->peerCount; i += TICKS_PER_PACKET) {
        if (host->peers[i].state == ENET_PEER_STATE_CONNECTED) {
            enet_peer_send(&host->peers[i], 0,
                           enet_packet_create(payload, packet_size, ENET_PACKET_FLAG_UNSEQUENCED));
        }
    }
    enet_host_flush(host);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: load_bench serve|send PORT CLIENTS PACKET_SIZE\n", stderr);
        return 2;
    }
    bool serves = strcmp(argv[1], "serve") == 0;
    ENetAddress address = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), (uint16_t)strtoul(argv[2], NULL, 10)};
    size_t clients = strtoul(argv[3], NULL, 10);
    size_t packet_size = (size_t)int_clamp((int)strtol(argv[4], NULL, 10), 1, PACKET_MAX_SIZE);

    size_t host_count = serves ? 1 : clients;
    ENetHost **hosts = memory_new(host_count, sizeof(ENetHost *));
    for (size_t i = 0; i < host_count; i++) {
        hosts[i] = enet_host_create(serves ? &address : NULL, serves ? clients : 1, 1, 0, 0);
        if (!hosts[i] || (!serves && !enet_host_connect(hosts[i], &address, 1, 0))) {
            perror("load_bench");
            exit(1);
        }
        printf("%u\n", hosts[i]->address.port);
    }
    fflush(stdout);
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    for (size_t tick = 0;; tick++) {
        sleep_one_tick(&due);
        for (size_t i = 0; i < host_count; i++) {
            exchange(hosts[i], tick + i, packet_size);
        }
    }
}
