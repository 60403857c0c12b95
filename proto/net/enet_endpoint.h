/* An ENet host behind the interface of link.h, with the settings that both client and server need. */
#pragma once

#include <enet/enet.h>

#include "proto/net/link.h"

typedef struct enet_endpoint enet_endpoint;

typedef struct {
    const ENetAddress *bind; /* NULL for a client: any free port, and no incoming connections */
    size_t link_count;

    /* Sees each datagram that belongs to no connection, and returns true to keep it from ENet. May be NULL.
     */
    bool (*intercept)(void *context, ENetSocket socket, const ENetAddress *from, byte_span datagram);
    void *context;
} enet_endpoint_def;

/* NULL with errno set. */
enet_endpoint *enet_endpoint_open(const enet_endpoint_def *def);
void enet_endpoint_close(enet_endpoint *endpoint);

uint16_t enet_endpoint_port(const enet_endpoint *endpoint);

/* LINK_OPENED follows if it is answered. */
bool enet_endpoint_connect(enet_endpoint *endpoint, const ENetAddress *address);

/* Reads the socket and runs ENet's timers, without blocking. Then take events until there are none. */
void enet_endpoint_receive(enet_endpoint *endpoint);
bool enet_endpoint_next_event(enet_endpoint *endpoint, link_event *event);

/* Sends what the links have queued. */
void enet_endpoint_flush(enet_endpoint *endpoint);

/* Frees the slots of connections that were half open, or half closed, at the last call too. */
void enet_endpoint_sweep(enet_endpoint *endpoint);
