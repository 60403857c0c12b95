/* A network in one process, with virtual time.
 *
 * It takes the place of ENet's few socket and clock functions, so everything above them is the real thing:
 * ENet's own retransmission and throttling, the seal, the server and the client core. A program that uses it
 * can therefore open no real ENet socket. Sockets are known by port alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t packets, bytes; /* before any loss */
    size_t largest;
    bool is_losing;
} wifi_traffic;

/* One device's link to the server. It may be changed at any time. Times are seconds. */
typedef struct {
    double round_trip;
    double jitter;      /* each way, either side of the mean, so packets overtake each other */
    double loss;        /* each way, in bursts of two on average */
    double duplication; /* each way */
    double blackout;    /* nothing passes for this long, every ten seconds */
    bool is_cut;
    wifi_traffic up, down;
} wifi;

#define WIFI_GOOD ((wifi){.round_trip = 0.008, .jitter = 0.002, .loss = 0.005})
#define WIFI_BUSY ((wifi){.round_trip = 0.040, .jitter = 0.008, .loss = 0.03})
#define WIFI_AWFUL \
    ((wifi){.round_trip = 0.120, .jitter = 0.025, .loss = 0.10, .duplication = 0.05, .blackout = 0.3})

/* Every socket must have been closed. */
void network_reset(uint64_t seed);

void network_set_time(double now);

/* Sockets that are made from now on sit behind this link. NULL is the server's side of all of them. */
void network_use(wifi *wifi);

/* A datagram from nowhere. */
void network_inject(uint16_t port, const void *data, size_t size);

/* How many datagrams found a socket's buffer full. It holds as many as Linux's default would of 1 kB. */
uint64_t network_overflows(void);
