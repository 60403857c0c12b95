#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>

#include "server/http/websocket_hub.h"

#include "common/base/memory.h"

enum {
    /* Left alone the kernel would hold megabytes for a stalled peer, and the backlog would show nothing. */
    KERNEL_BUFFER_SIZE = 32 * 1024,
    CLOSING_SECONDS = 2,
    CLOSE_FRAME = 0x88,
    PATH_SIZE = 128,
    PINGS_KEPT = 4,
};

typedef struct queued_message {
    struct queued_message *next;
    size_t size;
    uint8_t space[]; /* LWS_PRE bytes for libwebsockets to put the frame's head in, then the message */
} queued_message;

struct websocket {
    websocket *next;
    struct lws *connection;
    const websocket_route *route;
    void *owner;
    struct in_addr address;
    buffer incoming;
    queued_message *oldest, *newest;
    size_t backlog;
    uint16_t close_code; /* 0 until it is closing */
    bool has_sent_code;

    lws_usec_t pinged_at; /* 0 unless an answer is awaited */
    uint32_t round_trips_ms[PINGS_KEPT];
    uint32_t pong_count;
};

uint32_t websocket_hub_capacity(const websocket_hub *hub) {
    uint32_t capacity = 0;
    for (size_t i = 0; i < hub->route_count; i++) {
        capacity += hub->routes[i].max_connections;
    }
    return capacity;
}

static const websocket_route *find_route(const websocket_hub *hub, struct lws *connection) {
    char path[PATH_SIZE];
    bool has_path = lws_hdr_copy(connection, path, sizeof path, WSI_TOKEN_GET_URI) > 0;
    for (size_t i = 0; has_path && i < hub->route_count; i++) {
        if (strcmp(hub->routes[i].path, path) == 0) {
            return &hub->routes[i];
        }
    }
    return NULL;
}

static bool has_space(const websocket_hub *hub, const websocket_route *route, struct in_addr address,
                      reason *why) {
    uint32_t count = 0, from_address = 0;
    for (const websocket *socket = hub->first; socket; socket = socket->next) {
        count += socket->route == route;
        from_address += socket->route == route && socket->address.s_addr == address.s_addr;
    }
    if (count >= route->max_connections) {
        return refuse(why, "this address takes at most %u connections", route->max_connections);
    }
    if (route->max_per_address && from_address >= route->max_per_address && !address_is_own(address)) {
        return refuse(why, "this address takes at most %u connections from one device",
                      route->max_per_address);
    }
    return true;
}

int websocket_hub_admit(websocket_hub *hub, struct lws *connection, const char *upgrade, reason *why) {
    const websocket_route *route = find_route(hub, connection);
    if (!route || strcasecmp(upgrade, "websocket") != 0) {
        reason_set(why, "use HTTP/1.1, with no Upgrade header");
        return HTTP_STATUS_BAD_REQUEST;
    }
    http_request request;
    if (!request_read(&request, connection)) {
        reason_set(why, "a header is too long");
        return HTTP_STATUS_BAD_REQUEST;
    }
    int status = route->admit ? route->admit(route->context, &request, why) : 0;
    if (status == 0 && !has_space(hub, route, request.address, why)) {
        return HTTP_STATUS_SERVICE_UNAVAILABLE;
    }
    return status;
}

/* Each goes at once, and one that is lost twice is not made to wait twice as long. */
static void tune_for_small_messages(int descriptor) {
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &(int){KERNEL_BUFFER_SIZE}, sizeof(int));
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(descriptor, IPPROTO_TCP, TCP_THIN_LINEAR_TIMEOUTS, &(int){1}, sizeof(int));
}

bool websocket_hub_open(websocket_hub *hub, struct lws *connection) {
    const websocket_route *route = find_route(hub, connection);
    http_request request;
    if (!route || !request_read(&request, connection)) {
        return false;
    }
    tune_for_small_messages(lws_get_socket_fd(connection));
    websocket *socket = memory_new(1, sizeof *socket);
    *socket =
        (websocket){.next = hub->first, .connection = connection, .route = route, .address = request.address};
    hub->first = socket;
    lws_set_opaque_user_data(connection, socket);
    socket->owner = route->opened(route->context, socket, &request);
    return true;
}

bool websocket_hub_receive(struct lws *connection, byte_span fragment) {
    websocket *socket = lws_get_opaque_user_data(connection);
    if (!socket || socket->close_code) {
        return socket != NULL;
    }
    buffer *incoming = &socket->incoming;
    if (incoming->size + fragment.size > socket->route->max_message_size) {
        websocket_close(socket, WEBSOCKET_TOO_BIG);
        return true;
    }
    buffer_append(incoming, fragment.data, fragment.size);
    if (lws_is_final_fragment(connection)) {
        if (socket->route->received) {
            socket->route->received(socket->owner, (byte_span){incoming->data, incoming->size});
        }
        incoming->size = 0;
    }
    return true;
}

static void drop_oldest(websocket *socket) {
    queued_message *message = socket->oldest;
    socket->oldest = message->next;
    socket->backlog -= message->size;
    free(message);
}

static void drop_queue(websocket *socket) {
    while (socket->oldest) {
        drop_oldest(socket);
    }
}

/* The library keeps whatever part of it the socket does not take. */
static bool write_oldest(websocket *socket) {
    queued_message *message = socket->oldest;
    bool is_sent = lws_write(socket->connection, message->space + LWS_PRE, message->size,
                             socket->route->sends_text ? LWS_WRITE_TEXT : LWS_WRITE_BINARY) >= 0;
    drop_oldest(socket);
    return is_sent;
}

bool websocket_send(websocket *socket, byte_span message) {
    if (!socket->close_code && socket->backlog + message.size > socket->route->max_backlog) {
        drop_queue(socket);
        websocket_close(socket, WEBSOCKET_POLICY);
    }
    if (socket->close_code) {
        return false;
    }
    queued_message *queued = memory_new(1, sizeof *queued + LWS_PRE + message.size);
    queued->size = message.size;
    if (message.size > 0) {
        memcpy(queued->space + LWS_PRE, message.data, message.size);
    }
    *(socket->oldest ? &socket->newest->next : &socket->oldest) = queued;
    socket->newest = queued;
    socket->backlog += message.size;
    /* Asking to be called back costs as much in epoll as the write itself, so it is only for a backlog. */
    if (socket->oldest != queued || lws_partial_buffered(socket->connection)) {
        lws_callback_on_writable(socket->connection);
    } else if (!write_oldest(socket)) {
        websocket_close(socket, WEBSOCKET_NORMAL);
    }
    return true;
}

size_t websocket_backlog(const websocket *socket) {
    return socket->backlog;
}

size_t websocket_unsent(const websocket *socket) {
    int in_kernel = 0;
    ioctl(lws_get_socket_fd(socket->connection), SIOCOUTQNSD, &in_kernel);
    return socket->backlog + (size_t)in_kernel;
}

void websocket_ping(websocket *socket) {
    if (socket->pinged_at || socket->close_code || socket->oldest ||
        lws_partial_buffered(socket->connection)) {
        return;
    }
    /* With no payload, the library would not report the answer. */
    uint8_t space[LWS_PRE + 1] = {0};
    socket->pinged_at = lws_now_usecs();
    if (lws_write(socket->connection, space + LWS_PRE, 1, LWS_WRITE_PING) < 0) {
        websocket_close(socket, WEBSOCKET_NORMAL);
    }
}

void websocket_hub_take_pong(struct lws *connection) {
    websocket *socket = lws_get_opaque_user_data(connection);
    if (socket && socket->pinged_at) {
        socket->round_trips_ms[socket->pong_count++ % PINGS_KEPT] =
            (uint32_t)((lws_now_usecs() - socket->pinged_at) / LWS_US_PER_MS + 1);
        socket->pinged_at = 0;
    }
}

/* The least, since a ping that waited behind a download or a loss says nothing of the way itself. */
uint32_t websocket_round_trip_ms(const websocket *socket) {
    uint32_t least = socket->round_trips_ms[0];
    for (uint32_t i = 1; i < PINGS_KEPT && i < socket->pong_count; i++) {
        least = socket->round_trips_ms[i] < least ? socket->round_trips_ms[i] : least;
    }
    return least;
}

void websocket_close(websocket *socket, uint16_t code) {
    if (socket->close_code) {
        return;
    }
    socket->close_code = code;
    lws_callback_on_writable(socket->connection);
    lws_set_timeout(socket->connection, PENDING_TIMEOUT_CLOSE_SEND, CLOSING_SECONDS);
    /* The library sets its timer only after an event of its own, and a stalled peer would give it none. */
    lws_cancel_service(lws_get_context(socket->connection));
}

/* On a libuv loop, libwebsockets 4.1 hangs up before it has sent the frame of lws_close_reason. The
 * connection ends with the peer's answer to this one, or at the time-out. */
static bool send_close_frame(websocket *socket) {
    const uint8_t frame[] = {CLOSE_FRAME, 2, (uint8_t)(socket->close_code >> 8), (uint8_t)socket->close_code};
    uint8_t space[LWS_PRE + sizeof frame];
    memcpy(space + LWS_PRE, frame, sizeof frame);
    socket->has_sent_code = true;
    return lws_write(socket->connection, space + LWS_PRE, sizeof frame, LWS_WRITE_HTTP) >= 0;
}

/* The library does not know of that frame. Sent a second, a browser would forget the first one's code. */
bool websocket_hub_should_echo_close(struct lws *connection) {
    const websocket *socket = lws_get_opaque_user_data(connection);
    return socket && !socket->has_sent_code;
}

/* One message for each turn of the loop. */
bool websocket_hub_send_more(struct lws *connection) {
    websocket *socket = lws_get_opaque_user_data(connection);
    if (!socket) {
        return false;
    }
    if (!socket->oldest) {
        return !socket->close_code || socket->has_sent_code || send_close_frame(socket);
    }
    bool is_sent = write_oldest(socket);
    if (socket->oldest || socket->close_code) {
        lws_callback_on_writable(connection);
    }
    return is_sent;
}

void websocket_hub_lose(websocket_hub *hub, struct lws *connection) {
    websocket **place = &hub->first;
    while (*place && (*place)->connection != connection) {
        place = &(*place)->next;
    }
    websocket *socket = *place;
    if (!socket) {
        return;
    }
    *place = socket->next;
    lws_set_opaque_user_data(connection, NULL);
    socket->close_code = WEBSOCKET_NORMAL; /* so that the hook can queue nothing more */
    socket->route->closed(socket->owner);
    drop_queue(socket);
    buffer_free(&socket->incoming);
    free(socket);
}
