/* A venue's UDP port: ENet for clients, and answers to those who are looking for a server. */
#pragma once

#include "server/venue/venue.h"

typedef struct listener listener;

typedef struct {
    venue *venue;
    const char *bind; /* an IPv4 address */
    uint16_t port;    /* 0: any free one */
    bool is_discoverable;
    uint16_t http_port; /* to tell those who discover it */
} listener_def;

listener *listener_open(const listener_def *def, reason *why);
void listener_close(listener *listener);
uint16_t listener_port(const listener *listener);

/* One tick of the server: reads what has come, ticks the venue, and sends what it said.
 * Reading only here costs an input nothing, since it could not be used before this tick anyway. */
void listener_tick(listener *listener);
