/* Looks for servers on the LAN. It never blocks: call finder_update each frame, and read the list. */
#pragma once

#include "proto/net/discovery.h"
#include "proto/net/link.h"

enum { FINDER_MAX_SERVERS = 16 };

typedef struct {
    char address[LINK_ADDRESS_SIZE]; /* for udp_dialer_create */
    discovery_answer answer;
} found_server;

typedef struct {
    found_server servers[FINDER_MAX_SERVERS];
    int server_count;

    int socket;
    uint16_t port;
    uint32_t nonce;
    double next_question_at;
} finder;

/* `port` is the one that servers listen on. */
bool finder_start(finder *finder, uint16_t port, reason *why);
void finder_stop(finder *finder);

/* `now` is seconds on a monotonic clock. */
void finder_update(finder *finder, double now);
