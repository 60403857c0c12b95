/* `chicane serve`: puts the daemon's parts on one libuv loop, and takes them off again in order. */

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <time.h>

#include "common/base/flags.h"
#include "common/base/memory.h"
#include "common/base/version.h"
#include "server/access/certificate.h"
#include "server/api/api.h"
#include "server/api/live.h"
#include "server/api/web_link.h"
#include "server/cli/commands.h"
#include "server/daemon/data_folder.h"
#include "server/daemon/datagram_batch.h"
#include "server/daemon/enet_heap.h"
#include "server/daemon/heap.h"
#include "server/daemon/listener.h"
#include "server/daemon/pool.h"
#include "server/daemon/standing_rooms.h"
#include "server/daemon/status_socket.h"
#include "server/daemon/supervisor.h"
#include "server/store/saving/journal.h"
#include "server/venue/core/saving.h"

static const int stop_signals[] = {SIGTERM, SIGINT};

typedef struct {
    const server_config *config;
    const data_folder *folder;
    uv_loop_t loop;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    pool pool;
    ticker ticker;
    api_context routes;
    live_feed live;
    websocket_route sockets[1 + WEB_LINKS_MAX_ROUTES];
    certificate certificate;
    status_source status;
    status_socket status_socket;
    supervisor supervisor;
    web_links links;

    store *store, *reader, *long_reader;
    venue *venue;
    pages *pages;
    http_server *http;
    listener *listener;
    datagram_batch *batch;
} server;

static void create_venue(server *server) {
    uint64_t seed = 0;
    randombytes_buf(&seed, sizeof seed);
    server->pool.loop = &server->loop;
    server->venue = venue_create(&(venue_def){
        .name = server->config->name,
        .join_key = server->folder->join_key,
        .server_key = server->folder->server_key,
        .max_clients = server->config->max_clients,
        .max_rooms = server->config->max_rooms,
        .store = server->store,
        .reader = server->reader,
        .long_reader = server->long_reader,
        .runner = pool_runner(&server->pool),
        .seed = seed,
    });
    server->pool.jobs = &server->venue->jobs;
    server->routes =
        (api_context){.venue = server->venue, .ticks = &server->ticker.stats, .status = &server->status};
}

static bool prepare_access(server *server, reason *why) {
    const server_config *config = server->config;
    gate *gate = &server->routes.gate;
    *gate = gate_make(&(gate_def){server->folder->operator_key, config->host_name, config->tls});
    const certificate_def def = {
        .path = config->tls_certificate,
        .key_path = config->tls_key,
        .data_folder = config->data,
        .host_name = config->host_name,
        .now = time(NULL),
    };
    return store_load_access(server->store, &gate->known, why) &&
           (!config->tls || certificate_prepare(&def, &server->certificate, why));
}

static bool open_ports(server *server, reason *why) {
    const server_config *config = server->config;
    server->pages = pages_load_installed(why);
    if (!server->pages) {
        return false;
    }
    server->live.api = &server->routes;
    server->sockets[0] = live_route(&server->live);
    server->links.venue = server->venue;
    server->sockets[1] = web_links_route(&server->links, "/watch/socket");
    server->sockets[2] = web_links_route(&server->links, "/play/socket");
    const http_def http = {
        .loop = &server->loop,
        .bind = config->bind,
        .port = config->http_port,
        .routes = routes,
        .route_count = route_count,
        .context = &server->routes,
        .pages = server->pages,
        .sockets = server->sockets,
        .socket_count = COUNT_OF(server->sockets),
        .admit_operator = routes_admit_operator,
        .certificate_path = config->tls ? server->certificate.path : NULL,
        .key_path = config->tls ? server->certificate.key_path : NULL,
    };
    server->http = http_start(&http, why);
    if (!server->http) {
        return false;
    }
    const listener_def udp = {
        .venue = server->venue,
        .bind = config->bind,
        .port = config->port,
        .is_discoverable = config->discovery,
        .http_port = http_port(server->http),
    };
    server->listener = listener_open(&udp, why);
    return server->listener != NULL;
}

/* The loop then runs dry, once the last saves are written. */
static void close_up(server *server) {
    datagram_batch_begin_closing(server->batch);
    venue_stop(server->venue);
    listener_close(server->listener);
    datagram_batch_end(server->batch);
    if (server->http) {
        http_stop(server->http);
    }
}

static void on_signal(uv_signal_t *handle, __attribute__((unused)) int number) {
    server *server = handle->data;
    log_line(LOG_INFO, "stopping");
    supervisor_say_stopping();
    status_socket_close(&server->status_socket);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    }
    ticker_stop(&server->ticker);
    close_up(server);
}

static void on_tick(void *context) {
    server *server = context;
    datagram_batch_begin(server->batch);
    listener_tick(server->listener);
    datagram_batch_end(server->batch);
    live_tick(&server->live);
    web_links_flush(&server->links);
    supervisor_tick(&server->supervisor, server->venue);
}

static void offer_status(server *server) {
    server->status = (status_source){
        .venue = server->venue,
        .ticks = &server->ticker.stats,
        .bind = server->config->bind,
        .scheme = server->config->tls ? "https" : "http",
        .port = listener_port(server->listener),
        .http_port = http_port(server->http),
        .started_ns = uv_hrtime(),
    };
    reason why;
    if (!status_socket_open(&server->status_socket, &server->loop, server->config->data, &server->status,
                            &why)) {
        log_line(LOG_WARNING, "chicane status will not find this server: %s", why.text);
    }
}

static void begin_serving(server *server) {
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, stop_signals[i]);
    }
    ticker_start(&server->ticker, &server->loop, on_tick, server);
    offer_status(server);
    server->supervisor = supervisor_say_ready();
    if (server->config->tls) {
        log_line(LOG_INFO, "TLS is on; the certificate's SHA-256 fingerprint is %s",
                 server->certificate.fingerprint);
    }
    const char *bind = server->config->bind;
    log_line(LOG_INFO,
             "Chicane " CHICANE_VERSION " is ready: players on UDP %s:%u, HTTP on http://%s:%u, data in %s",
             bind, listener_port(server->listener), bind, http_port(server->http), server->config->data);
}

/* The writer goes last, so that it can fold the write-ahead log into the file. */
static void close_database(server *server) {
    store_close(server->long_reader);
    store_close(server->reader);
    store_close(server->store);
}

static bool open_database(server *server, reason *why) {
    const char *path = server->folder->database_path;
    server->store = store_open(path, why);
    server->reader = server->store ? store_open_read_only(path, why) : NULL;
    server->long_reader = server->reader ? store_open_read_only(path, why) : NULL;
    if (!server->long_reader) {
        close_database(server);
    }
    return server->long_reader != NULL;
}

static bool serve(server *server, reason *why) {
    if (!open_database(server, why)) {
        return false;
    }
    store_limit_replays(server->store, server->config->replay_megabytes * UINT64_C(1000000));
    journal_reserve(server->store);
    upkeep_catch_up(server->store);
    uv_loop_init(&server->loop);
    create_venue(server);
    server->batch = datagram_batch_create();
    bool is_open = prepare_access(server, why) && open_ports(server, why) &&
                   venue_restore(server->venue, why) &&
                   standing_rooms_open(server->venue, server->config, why);
    if (is_open) {
        begin_serving(server);
    } else {
        close_up(server);
    }
    uv_run(&server->loop, UV_RUN_DEFAULT);
    http_free(server->http);
    pages_free(server->pages);
    datagram_batch_free(server->batch);
    bool is_kept = saver_keep_unsaved(&server->venue->services.saver, is_open ? why : &(reason){0});
    venue_free(server->venue);
    close_database(server);
    uv_loop_close(&server->loop);
    return is_open && is_kept;
}

int serve_command(int count, char **arguments) {
    server_config config;
    int exit_code = EXIT_DONE;
    if (!server_config_load(count, arguments, &config, &exit_code)) {
        return exit_code;
    }
    log_set_level(config.log_level);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on a file's size is a failed write, like a full disk */
    heap_tune();
    enet_heap_install();

    reason why;
    data_folder folder;
    bool has_served = data_folder_open(config.data, &folder, &why);
    if (has_served) {
        has_served = serve(&(server){.config = &config, .folder = &folder}, &why);
        data_folder_close(&folder);
    }
    if (!has_served) {
        fprintf(stderr, "chicane serve: %s\n", why.text);
    }
    server_config_free(&config);
    return has_served ? EXIT_DONE : EXIT_REFUSED;
}
