#include "server/api/web_link.h"

#include <arpa/inet.h>

#include "common/base/memory.h"
#include "proto/net/bundle.h"

enum {
    PLAYER_TICKS_PER_PING = TICKS_PER_SECOND,
    SPECTATOR_TICKS_PER_PING = 10 * TICKS_PER_SECOND,
};

struct web_link {
    net_link link;
    web_links *links;
    uint32_t index;
    websocket *socket;
    bool is_open; /* to the venue, which may be done with it before the socket has closed */
    buffer bundle;
    uint64_t streamed_tick, pinged_tick;
    size_t bytes_since_stream; /* sent after its latest packet */
    bool is_stream_waiting;    /* that packet may not have left this machine yet */
    uint32_t told_round_trip_ms;
};

static uint32_t link_round_trip_ms(const net_link *link) {
    return websocket_round_trip_ms(((const web_link *)link)->socket);
}

static void link_send(net_link *link, link_channel channel, byte_span packet) {
    web_link *page = (web_link *)link;
    if (link_round_trip_ms(link) != page->told_round_trip_ms) {
        page->told_round_trip_ms = link_round_trip_ms(link);
        bundle_add_round_trip(&page->bundle, page->told_round_trip_ms);
    }
    bundle_add(&page->bundle, channel, packet);
    link->backlog += packet.size;
    page->bytes_since_stream += packet.size;
    if (channel == CHANNEL_STREAM) {
        page->streamed_tick = page->links->venue->tick;
        page->bytes_since_stream = 0;
        page->is_stream_waiting = true;
    }
}

static void send_bundle(web_link *page) {
    if (page->bundle.size > 0) {
        websocket_send(page->socket, (byte_span){page->bundle.data, page->bundle.size});
        page->bundle.size = 0;
    }
}

static void link_close(net_link *link, close_code code) {
    web_link *page = (web_link *)link;
    page->is_open = false;
    send_bundle(page);
    websocket_close(page->socket, (uint16_t)(BUNDLE_FIRST_CLOSE_CODE + code));
}

static void *on_opened(void *context, websocket *socket, const http_request *request) {
    web_links *links = context;
    web_link *page = memory_new(1, sizeof *page);
    *page = (web_link){
        .link = {.send = link_send,
                 .close = link_close,
                 .round_trip_ms = link_round_trip_ms,
                 .can_stall = true},
        .links = links,
        .index = links->count,
        .socket = socket,
        .is_open = true,
        .pinged_tick = links->venue->tick,
    };
    inet_ntop(AF_INET, &request->address, page->link.address, LINK_ADDRESS_SIZE);
    links->links[links->count++] = page;
    websocket_ping(socket);
    venue_handle(links->venue, &(link_event){.kind = LINK_OPENED, .link = &page->link});
    return page;
}

static void tell_of_loss(web_link *page) {
    if (page->is_open) {
        page->is_open = false;
        venue_handle(page->links->venue, &(link_event){.kind = LINK_CLOSED, .link = &page->link});
    }
}

static void on_received(void *owner, byte_span bundle) {
    web_link *page = owner;
    link_event event = {.link = &page->link};
    while (page->is_open && bundle_take(&bundle, &event)) {
        venue_handle(page->links->venue, &event);
    }
    if (page->is_open && (bundle.size > 0 || event.kind != LINK_PACKET)) {
        tell_of_loss(page);
        link_close(&page->link, CLOSE_MALFORMED);
    }
}

static void on_closed(void *owner) {
    web_link *page = owner;
    web_links *links = page->links;
    tell_of_loss(page);
    web_link *last = links->links[--links->count];
    last->index = page->index;
    links->links[last->index] = last;
    buffer_free(&page->bundle);
    free(page);
}

websocket_route web_links_route(web_links *links, const char *path) {
    return (websocket_route){
        .path = path,
        .context = links,
        .opened = on_opened,
        .received = on_received,
        .closed = on_closed,
        .max_connections = WEB_LINKS_MAX_PER_ROUTE,
        .max_per_address = WEB_LINKS_MAX_PER_ADDRESS,
        .max_message_size = BUNDLE_MAX_FROM_PAGE,
        .max_backlog = (size_t)2 * PEER_MAX_BACKLOG, /* so that the peer's limit is met first, and named */
    };
}

/* A snapshot carries every frame that the page lacks, so one that is held back costs nothing, where one that
 * waited in a queue would only delay its successor. */
static bool should_hold_stream(web_link *page) {
    uint64_t ticks_since = page->links->venue->tick - page->streamed_tick;
    if (!page->link.is_prompt && ticks_since < WEB_LINKS_TICKS_PER_SPECTATOR_SNAPSHOT) {
        return true;
    }
    if (page->is_stream_waiting) {
        page->is_stream_waiting = websocket_unsent(page->socket) > page->bytes_since_stream;
    }
    return page->is_stream_waiting;
}

static void ping_when_due(web_link *page) {
    uint64_t tick = page->links->venue->tick;
    if (tick - page->pinged_tick >=
        (page->link.is_prompt ? PLAYER_TICKS_PER_PING : SPECTATOR_TICKS_PER_PING)) {
        page->pinged_tick = tick;
        websocket_ping(page->socket);
    }
}

void web_links_flush(web_links *links) {
    for (uint32_t i = 0; i < links->count; i++) {
        web_link *page = links->links[i];
        send_bundle(page);
        page->link.backlog = websocket_backlog(page->socket);
        page->link.is_stream_held = should_hold_stream(page);
        ping_when_due(page);
    }
}
