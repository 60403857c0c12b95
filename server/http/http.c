/* The listening socket is ours, and libwebsockets adopts each connection from it. Left to listen by itself,
 * it would wait for an address that the machine lacks instead of refusing it, report a busy port only to its
 * log, and accept without limit. */
#include "server/http/http.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/base/log.h"
#include "server/http/exchange.h"
#include "server/http/tls_queue.h"
#include "server/http/websocket_hub.h"
#include "server/net/throttle.h"

/* Each request is a connection, and is answered on the thread that ticks. */
enum { CALLS_AT_ONCE = 300, MS_PER_CALL = 25 };

enum { BACKLOG = 128, LIBRARY_DESCRIPTORS = 8 /* for its own wake-ups */ };

/* Room for a whole TLS record. What a smaller read leaves inside OpenSSL wakes nobody, and an upload stalls.
 */
enum { READ_SIZE = 20 * 1024 };

/* One of the connections that count against the limits. */
typedef struct {
    struct lws *connection; /* NULL while it is in the TLS queue */
    int descriptor;
    struct in_addr address;
} place;

struct http_server {
    http_def def; /* with its defaults and the real port filled in */
    uv_tcp_t listener;
    struct lws_context *library;
    struct lws_vhost *host;
    place *places;
    uint32_t place_count;
    throttle calls;
    tls_queue queue;
    websocket_hub sockets;
};

static void give_up_place(http_server *server, const struct lws *connection) {
    for (uint32_t i = 0; i < server->place_count; i++) {
        if (server->places[i].connection == connection) {
            server->places[i] = server->places[--server->place_count];
            return;
        }
    }
}

static bool has_place_for(const http_server *server, struct in_addr address) {
    uint32_t held = 0;
    for (uint32_t i = 0; i < server->place_count; i++) {
        held += server->places[i].address.s_addr == address.s_addr;
    }
    return server->place_count < server->def.max_connections &&
           (held < server->def.max_per_address || address_is_own(address));
}

static bool confirm_upgrade(http_server *server, struct lws *connection, const char *upgrade) {
    reason why;
    int status = websocket_hub_admit(&server->sockets, connection, upgrade, &why);
    if (status != 0) {
        exchange_turn_away(connection, status, why.text);
    }
    return status == 0;
}

static int on_event(struct lws *connection, enum lws_callback_reasons event, void *user, void *data,
                    size_t size) {
    http_server *server = lws_context_user(lws_get_context(connection));
    switch (event) {
    case LWS_CALLBACK_HTTP:
        return exchange_begin(connection, &server->def, data) ? 0 : -1;
    case LWS_CALLBACK_HTTP_BODY:
        exchange_receive(connection, data, size);
        return 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return exchange_send_more(connection) ? 0 : -1;
    case LWS_CALLBACK_TIMER:
        exchange_look_for_room(connection);
        return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(server, connection, data) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        give_up_place(server, connection);
        return websocket_hub_open(&server->sockets, connection) ? 0 : -1;
    case LWS_CALLBACK_RECEIVE:
        return websocket_hub_receive(connection, (byte_span){data, size}) ? 0 : -1;
    case LWS_CALLBACK_RECEIVE_PONG:
        websocket_hub_take_pong(connection);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_hub_send_more(connection) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        return websocket_hub_should_echo_close(connection) ? 0 : -1;
    case LWS_CALLBACK_CLOSED:
        websocket_hub_lose(&server->sockets, connection);
        return 0;
    case LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS:
        /* The library's choice is P-384, which takes OpenSSL 3.0 milliseconds for each handshake. */
        return SSL_CTX_set1_groups_list(user, "X25519:P-256") ? 0 : -1;
    case LWS_CALLBACK_RAW_ADOPT: /* what a CONNECT request turns into */
    case LWS_CALLBACK_RAW_RX:
        return -1;
    case LWS_CALLBACK_CLOSED_HTTP:
        exchange_lose_connection(connection);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        websocket_hub_lose(&server->sockets, connection);
        exchange_lose_connection(connection);
        give_up_place(server, connection);
        return 0;
    default:
        return 0;
    }
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

/* Accepting through libuv keeps the loop from spinning when descriptors run out. Returns -1 or a socket. */
static int accept_socket(uv_stream_t *listener) {
    uv_tcp_t *accepted = memory_new(1, sizeof *accepted);
    uv_tcp_init(listener->loop, accepted);
    int descriptor = -1;
    if (uv_accept(listener, (uv_stream_t *)accepted) == 0 && uv_tcp_nodelay(accepted, true) == 0 &&
        uv_fileno((uv_handle_t *)accepted, &descriptor) == 0) {
        descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    }
    uv_close((uv_handle_t *)accepted, free_handle);
    return descriptor;
}

static void adopt(void *context, int descriptor, bool is_wanted) {
    http_server *server = context;
    place *held = server->places;
    while (held->connection || held->descriptor != descriptor) {
        held++;
    }
    struct in_addr address = held->address;
    *held = server->places[--server->place_count];
    if (!is_wanted) {
        close(descriptor);
        return;
    }
    struct lws *connection = lws_adopt_socket_vhost(server->host, descriptor);
    if (connection) {
        server->places[server->place_count++] = (place){connection, descriptor, address};
    }
    /* The library sets its timer only after an event of its own, and a silent peer would give it none. */
    lws_cancel_service(server->library);
}

static void on_connection(uv_stream_t *listener, int status) {
    http_server *server = listener->data;
    int descriptor = status == 0 ? accept_socket(listener) : -1;
    if (descriptor < 0) {
        return;
    }
    struct in_addr address = socket_peer_address(descriptor);
    bool is_too_soon = !address_is_own(address) &&
                       throttle_take(&server->calls, address.s_addr, (int64_t)uv_now(listener->loop)) > 0;
    if (is_too_soon || !has_place_for(server, address)) {
        log_line(LOG_DEBUG, "http: closed a connection from %s that was past a limit", inet_ntoa(address));
        close(descriptor);
        return;
    }
    server->places[server->place_count++] = (place){NULL, descriptor, address};
    if (server->def.certificate_path) {
        tls_queue_add(&server->queue, descriptor);
    } else {
        adopt(server, descriptor, true);
    }
}

static const char *explain_bind_error(int error) {
    switch (error) {
    case EADDRINUSE:
        return "another program is using that port";
    case EADDRNOTAVAIL:
        return "this machine has no such address";
    case EACCES:
        return "this user may not use that port; choose one above 1023";
    default:
        return strerror(error);
    }
}

/* Returns -1 or a socket, and sets `def->port` to the port that it got. */
static int listen_on(http_def *def, reason *why) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(def->port)};
    if (inet_pton(AF_INET, def->bind, &address.sin_addr) != 1) {
        reason_set(why, "cannot serve HTTP on \"%s\": expected an IPv4 address such as 0.0.0.0", def->bind);
        return -1;
    }
    const int on = 1; /* a restart need not wait for the last run's connections to fade */
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor >= 0 && setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        bind(descriptor, (struct sockaddr *)&address, size) == 0 && listen(descriptor, BACKLOG) == 0 &&
        getsockname(descriptor, (struct sockaddr *)&address, &size) == 0) {
        def->port = ntohs(address.sin_port);
        return descriptor;
    }
    reason_set(why, "cannot serve HTTP on %s:%u: %s", def->bind, def->port, explain_bind_error(errno));
    if (descriptor >= 0) {
        close(descriptor);
    }
    return -1;
}

static void log_library_line(__attribute__((unused)) int level, const char *line) {
    log_line(LOG_DEBUG, "libwebsockets: %.*s", (int)strcspn(line, "\r\n"), line);
}

static bool start_library(http_server *server, reason *why) {
    static const struct lws_protocols protocols[] = {
        {.name = "http", .callback = on_event, .tx_packet_size = EXCHANGE_PIECE_SIZE},
        {0},
    };
    /* A WebSocket whose phone has left the building is found out by a ping. */
    static const lws_retry_bo_t idleness = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 40};
    lws_set_log_level(LLL_ERR | LLL_WARN | LLL_NOTICE, log_library_line);
    /* The first of these also starts OpenSSL. */
    const uint64_t tls_options =
        LWS_SERVER_OPTION_ALLOW_NON_SSL_ON_SSL_PORT | LWS_SERVER_OPTION_ALLOW_HTTP_ON_HTTPS_LISTENER;
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (server->def.certificate_path ? tls_options : 0),
        .ssl_cert_filepath = server->def.certificate_path,
        .ssl_private_key_filepath = server->def.key_path,
        .ssl_options_set = SSL_OP_NO_TLSv1 | SSL_OP_NO_TLSv1_1 | SSL_OP_NO_RENEGOTIATION,
        .alpn = "http/1.1",
        .foreign_loops = (void *[]){server->def.loop},
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .pt_serv_buf_size = READ_SIZE,
        .protocols = protocols,
        .user = server,
        .retry_and_idle_policy = &idleness,
        .pcontext = &server->library,
        .uid = (__typeof__(info.uid))-1, /* for no change; these are unsigned in later releases */
        .gid = (__typeof__(info.gid))-1,
        .fd_limit_per_thread =
            server->def.max_connections + websocket_hub_capacity(&server->sockets) + LIBRARY_DESCRIPTORS,
        .timeout_secs = server->def.patience_seconds,
        .timeout_secs_ah_idle = server->def.patience_seconds,
    };
    server->library = lws_create_context(&info);
    if (!server->library) {
        return refuse(why, "libwebsockets did not start; is the package libwebsockets-evlib-uv installed?");
    }
    server->host = lws_get_vhost_by_name(server->library, "default");
    return true;
}

http_server *http_start(const http_def *def, reason *why) {
    http_server *server = memory_new(1, sizeof *server);
    server->calls = (throttle){.burst = CALLS_AT_ONCE, .time_per_try = MS_PER_CALL};
    server->def = *def;
    server->sockets = (websocket_hub){.routes = def->sockets, .route_count = def->socket_count};
    server->def.max_connections = def->max_connections ? def->max_connections : HTTP_DEFAULT_MAX_CONNECTIONS;
    server->def.max_per_address = def->max_per_address ? def->max_per_address : HTTP_DEFAULT_MAX_PER_ADDRESS;
    server->def.patience_seconds =
        def->patience_seconds ? def->patience_seconds : HTTP_DEFAULT_PATIENCE_SECONDS;
    int descriptor = listen_on(&server->def, why);
    if (descriptor >= 0 && start_library(server, why)) {
        server->places = memory_new(server->def.max_connections, sizeof *server->places);
        tls_queue_open(&server->queue, &(tls_queue_def){def->loop, server->def.max_connections,
                                                        server->def.patience_seconds, adopt, server});
        uv_tcp_init(def->loop, &server->listener);
        uv_tcp_open(&server->listener, descriptor);
        server->listener.data = server;
        uv_listen((uv_stream_t *)&server->listener, BACKLOG, on_connection);
        return server;
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(server);
    return NULL;
}

uint16_t http_port(const http_server *server) {
    return server->def.port;
}

/* On a loop that is not its own, the library is destroyed twice: to close its handles, then to free itself.
 */
void http_stop(http_server *server) {
    uv_close((uv_handle_t *)&server->listener, NULL);
    tls_queue_close(&server->queue);
    lws_context_destroy(server->library);
}

void http_free(http_server *server) {
    if (server) {
        lws_context_destroy(server->library);
        free(server->places);
        free(server);
    }
}
