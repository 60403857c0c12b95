#include "server/http/gallery.h"

#include <arpa/inet.h>

#include "common/base/memory.h"
#include "proto/net/bundle.h"

enum {
    MAX_MESSAGE_SIZE = 8 * 1024,    /* a page sends about a hundred bytes at a time */
    STREAM_MAX_BACKLOG = 28 * 1024, /* above a download's window, so that the match goes on during one */
};

struct spectator_link {
    net_link link;
    gallery *gallery;
    uint32_t index;
    websocket *socket;
    bool is_open; /* to the venue, which may be done with it before the socket has closed */
    buffer bundle;
    uint64_t next_stream_tick;
};

static void link_send(net_link *link, link_channel channel, byte_span packet) {
    spectator_link *spectator = (spectator_link *)link;
    if (channel == CHANNEL_STREAM) {
        spectator->next_stream_tick = spectator->gallery->venue->tick + GALLERY_TICKS_PER_SNAPSHOT;
    }
    bundle_add(&spectator->bundle, channel, packet);
    link->backlog += packet.size;
}

static void send_bundle(spectator_link *spectator) {
    if (spectator->bundle.size > 0) {
        websocket_send(spectator->socket, (byte_span){spectator->bundle.data, spectator->bundle.size});
        spectator->bundle.size = 0;
    }
}

static void link_close(net_link *link, close_code code) {
    spectator_link *spectator = (spectator_link *)link;
    spectator->is_open = false;
    send_bundle(spectator);
    websocket_close(spectator->socket, (uint16_t)(BUNDLE_FIRST_CLOSE_CODE + code));
}

/* Only a player's clock needs it. */
static uint32_t link_round_trip_ms(__attribute__((unused)) const net_link *link) {
    return 0;
}

static void *on_opened(void *context, websocket *socket, const http_request *request) {
    gallery *gallery = context;
    spectator_link *spectator = memory_new(1, sizeof *spectator);
    *spectator = (spectator_link){
        .link = {.send = link_send, .close = link_close, .round_trip_ms = link_round_trip_ms, .is_web = true},
        .gallery = gallery,
        .index = gallery->count,
        .socket = socket,
        .is_open = true,
    };
    inet_ntop(AF_INET, &request->address, spectator->link.address, LINK_ADDRESS_SIZE);
    gallery->links[gallery->count++] = spectator;
    venue_handle(gallery->venue, &(link_event){.kind = LINK_OPENED, .link = &spectator->link});
    return spectator;
}

static void tell_of_loss(spectator_link *spectator) {
    if (spectator->is_open) {
        spectator->is_open = false;
        venue_handle(spectator->gallery->venue, &(link_event){.kind = LINK_CLOSED, .link = &spectator->link});
    }
}

static void on_received(void *owner, byte_span bundle) {
    spectator_link *spectator = owner;
    link_event event = {.link = &spectator->link};
    while (spectator->is_open && bundle_take(&bundle, &event)) {
        venue_handle(spectator->gallery->venue, &event);
    }
    if (spectator->is_open && (bundle.size > 0 || event.kind != LINK_PACKET)) {
        tell_of_loss(spectator);
        link_close(&spectator->link, CLOSE_MALFORMED);
    }
}

static void on_closed(void *owner) {
    spectator_link *spectator = owner;
    gallery *gallery = spectator->gallery;
    tell_of_loss(spectator);
    spectator_link *last = gallery->links[--gallery->count];
    last->index = spectator->index;
    gallery->links[last->index] = last;
    buffer_free(&spectator->bundle);
    free(spectator);
}

websocket_route gallery_route(gallery *gallery) {
    return (websocket_route){
        .path = "/watch/socket",
        .context = gallery,
        .opened = on_opened,
        .received = on_received,
        .closed = on_closed,
        .max_connections = GALLERY_MAX_SPECTATORS,
        .max_per_address = GALLERY_MAX_PER_ADDRESS,
        .max_message_size = MAX_MESSAGE_SIZE,
        .max_backlog = (size_t)2 * PEER_MAX_BACKLOG, /* so that the peer's limit is met first, and named */
    };
}

void gallery_flush(gallery *gallery) {
    for (uint32_t i = 0; i < gallery->count; i++) {
        spectator_link *spectator = gallery->links[i];
        net_link *link = &spectator->link;
        send_bundle(spectator);
        link->backlog = websocket_backlog(spectator->socket);
        link->is_stream_held =
            gallery->venue->tick < spectator->next_stream_tick || link->backlog > STREAM_MAX_BACKLOG;
    }
}
