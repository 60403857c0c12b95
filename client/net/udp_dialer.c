#include "client/net/udp_dialer.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/limits.h"
#include "proto/net/enet_endpoint.h"

typedef struct {
    dialer dialer;
    ENetAddress server;
    enet_endpoint *endpoint; /* NULL before the first attempt, or if there was no socket to be had */
} udp_dialer;

/* After a sleep or a change of network the old socket may be dead without saying so. */
static void dial(dialer *dialer) {
    udp_dialer *udp = (udp_dialer *)dialer;
    enet_endpoint_close(udp->endpoint);
    udp->endpoint = enet_endpoint_open(&(enet_endpoint_def){.link_count = 1});
    if (udp->endpoint) {
        enet_endpoint_connect(udp->endpoint, &udp->server);
    }
}

static void receive(dialer *dialer) {
    udp_dialer *udp = (udp_dialer *)dialer;
    if (udp->endpoint) {
        enet_endpoint_receive(udp->endpoint);
    }
}

static bool next_event(dialer *dialer, link_event *event) {
    udp_dialer *udp = (udp_dialer *)dialer;
    return udp->endpoint && enet_endpoint_next_event(udp->endpoint, event);
}

static void flush(dialer *dialer) {
    udp_dialer *udp = (udp_dialer *)dialer;
    if (udp->endpoint) {
        enet_endpoint_flush(udp->endpoint);
    }
}

static void destroy(dialer *dialer) {
    enet_endpoint_close(((udp_dialer *)dialer)->endpoint);
    free(dialer);
}

static bool parse_address(const char *text, ENetAddress *address, reason *why) {
    char host[256];
    text_copy(host, sizeof host, text);
    char *colon = strrchr(host, ':');
    long port = DEFAULT_PORT;
    if (colon) {
        char *end = NULL;
        port = strtol(colon + 1, &end, 10);
        if (*end != '\0' || port < 1 || port > UINT16_MAX) {
            return refuse(why, "the port in \"%s\" is not a number from 1 to 65535", text);
        }
        *colon = '\0';
    }
    address->port = (uint16_t)port;
    return (host[0] != '\0' && enet_address_set_host(address, host) == 0) ||
           refuse(why, "cannot find a host called \"%s\"", host);
}

dialer *udp_dialer_create(const char *address, reason *why) {
    udp_dialer udp = {.dialer = {dial, receive, next_event, flush, destroy}};
    return parse_address(address, &udp.server, why) ? memory_copy(&udp, 1, sizeof udp) : NULL;
}
