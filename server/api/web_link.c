#include "server/api/web_link.h"

#include <arpa/inet.h>

#include "common/base/memory.h"
#include "proto/net/bundle.h"

enum {
    MAX_MESSAGE_SIZE = 8 * 1024,    /* a page sends about a hundred bytes at a time */
    STREAM_MAX_BACKLOG = 28 * 1024, /* above a download's window, so that the match goes on during one */
};

struct web_link {
    net_link link;
    web_links *links;
    uint32_t index;
    websocket *socket;
    bool is_open; /* to the venue, which may be done with it before the socket has closed */
    buffer bundle;
    uint64_t next_stream_tick;
};

static void link_send(net_link *link, link_channel channel, byte_span packet) {
    web_link *spectator = (web_link *)link;
    if (channel == CHANNEL_STREAM) {
        spectator->next_stream_tick = spectator->links->venue->tick + WEB_LINKS_TICKS_PER_SNAPSHOT;
    }
    bundle_add(&spectator->bundle, channel, packet);
    link->backlog += packet.size;
}

static void send_bundle(web_link *spectator) {
    if (spectator->bundle.size > 0) {
        websocket_send(spectator->socket, (byte_span){spectator->bundle.data, spectator->bundle.size});
        spectator->bundle.size = 0;
    }
}

static void link_close(net_link *link, close_code code) {
    web_link *spectator = (web_link *)link;
    spectator->is_open = false;
    send_bundle(spectator);
    websocket_close(spectator->socket, (uint16_t)(BUNDLE_FIRST_CLOSE_CODE + code));
}

/* Only a player's clock needs it. */
static uint32_t link_round_trip_ms(__attribute__((unused)) const net_link *link) {
    return 0;
}

static void *on_opened(void *context, websocket *socket, const http_request *request) {
    web_links *links = context;
    web_link *spectator = memory_new(1, sizeof *spectator);
    *spectator = (web_link){
        .link = {.send = link_send, .close = link_close, .round_trip_ms = link_round_trip_ms, .is_web = true},
        .links = links,
        .index = links->count,
        .socket = socket,
        .is_open = true,
    };
    inet_ntop(AF_INET, &request->address, spectator->link.address, LINK_ADDRESS_SIZE);
    links->links[links->count++] = spectator;
    venue_handle(links->venue, &(link_event){.kind = LINK_OPENED, .link = &spectator->link});
    return spectator;
}

static void tell_of_loss(web_link *spectator) {
    if (spectator->is_open) {
        spectator->is_open = false;
        venue_handle(spectator->links->venue, &(link_event){.kind = LINK_CLOSED, .link = &spectator->link});
    }
}

static void on_received(void *owner, byte_span bundle) {
    web_link *spectator = owner;
    link_event event = {.link = &spectator->link};
    while (spectator->is_open && bundle_take(&bundle, &event)) {
        venue_handle(spectator->links->venue, &event);
    }
    if (spectator->is_open && (bundle.size > 0 || event.kind != LINK_PACKET)) {
        tell_of_loss(spectator);
        link_close(&spectator->link, CLOSE_MALFORMED);
    }
}

static void on_closed(void *owner) {
    web_link *spectator = owner;
    web_links *links = spectator->links;
    tell_of_loss(spectator);
    web_link *last = links->links[--links->count];
    last->index = spectator->index;
    links->links[last->index] = last;
    buffer_free(&spectator->bundle);
    free(spectator);
}

websocket_route web_links_route(web_links *links) {
    return (websocket_route){
        .path = "/watch/socket",
        .context = links,
        .opened = on_opened,
        .received = on_received,
        .closed = on_closed,
        .max_connections = WEB_LINKS_MAX,
        .max_per_address = WEB_LINKS_MAX_PER_ADDRESS,
        .max_message_size = MAX_MESSAGE_SIZE,
        .max_backlog = (size_t)2 * PEER_MAX_BACKLOG, /* so that the peer's limit is met first, and named */
    };
}

void web_links_flush(web_links *links) {
    for (uint32_t i = 0; i < links->count; i++) {
        web_link *spectator = links->links[i];
        net_link *link = &spectator->link;
        send_bundle(spectator);
        link->backlog = websocket_backlog(spectator->socket);
        link->is_stream_held =
            links->venue->tick < spectator->next_stream_tick || link->backlog > STREAM_MAX_BACKLOG;
    }
}
