/* A phone that sends anything at all to the HTTP port: over a real socket on loopback, through libwebsockets,
 * to the live server's pages, gate, routes and WebSockets. */

#include <errno.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "proto/net/bundle.h"
#include "proto/net/handshake.h"
#include "proto/net/message.h"
#include "server/api/live.h"
#include "server/api/web_link.h"
#include "server/venue/core/travel.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/live_venue.h"
#include "tests/fuzz/messages.h"
#include "tests/support/web_client.h"
#include "tests/support/web_line.h"

/* In an input, this is not sent: the server gets a tick to itself instead. */
#define PAUSE "\f\f"
#define SESSION_TOKEN "the-token-of-a-session"
#define COOKIE GATE_COOKIE_NAME "=" SESSION_TOKEN

enum { MOST_PAUSES = 12 };

static web_site site;
static pages *site_pages;
static web_links browsers;
static live_feed consoles;
static websocket_route sockets[2];

static int admit_only_with_a_secret(void *context, const http_request *request, reason *why) {
    int status = routes_admit_operator(context, request, why);
    require(status != 0 || strstr(request->authorization, LIVE_OPERATOR_KEY) ||
                strstr(request->cookies, COOKIE),
            "the operator's door opened to neither the key nor a session");
    return status;
}

static void open_site(api_context *served) {
    assert_int_equal(mkdir("pages", S_IRWXU), 0);
    scratch_write("pages/watch.html", "A page");
    scratch_write("pages/watch.html.gz", "Shorter");
    assert_granted(site_pages = pages_load("pages", &why));
    browsers = (web_links){.venue = served->venue};
    consoles = (live_feed){.api = served};
    sockets[0] = live_route(&consoles);
    sockets[1] = web_links_route(&browsers, "/watch/socket");
    struct itimerval fuzzers_timer; /* which finds hangs, and which the site's alarm would replace */
    getitimer(ITIMER_REAL, &fuzzers_timer);
    web_site_open(&site, (http_def){.routes = routes,
                                    .route_count = route_count,
                                    .context = served,
                                    .pages = site_pages,
                                    .sockets = sockets,
                                    .socket_count = COUNT_OF(sockets),
                                    .admit_operator = admit_only_with_a_secret});
    setitimer(ITIMER_REAL, &fuzzers_timer, NULL);
}

static void close_site(void) {
    web_site_close(&site);
    pages_free(site_pages);
    site_pages = NULL;
    live_venue_close();
}

static void sign_in(gate *gate) {
    content_id session = gate_session_of(gate, &(http_request){.cookies = COOKIE});
    gate->known.sessions[0] = (stored_session){session, time(NULL) + GATE_SESSION_SECONDS};
}

static void take_a_turn(arcade *arcade, api_context *served, int phone) {
    web_site_settle(&site);
    arcade_await(arcade, 10, !served->async_requests);
    arcade_run(arcade, 1.0 / TICKS_PER_SECOND);
    live_tick(&consoles);
    web_links_flush(&browsers);
    uint8_t unread[1 << 12];
    do {
        web_site_settle(&site);
    } while (recv(phone, unread, sizeof unread, MSG_DONTWAIT) > 0);
}

/* With a reset, so that a long run does not use up the machine's ports. */
static void hang_up(int phone) {
    setsockopt(phone, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    close(phone);
}

static void require_neighbour_served(void) {
    buffer head = {0};
    hang_up(web_get(&site, "/healthz", "", &head));
    assert_contains(buffer_text(&head), " 200 ");
    buffer_free(&head);
}

static void run_web(byte_span input) {
    arcade *arcade = live_venue();
    api_context *served = live_venue_routes();
    if (!site_pages) {
        open_site(served);
    }
    sign_in(&served->gate);
    int phone = web_dial("127.0.0.1", http_port(site.server));
    require(phone >= 0, "cannot call the server: %s", strerror(errno));
    setsockopt(phone, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    for (int pauses = 0; input.size > 0 && pauses < MOST_PAUSES; pauses++) {
        byte_span part = fuzz_take_until(&input, PAUSE);
        send(phone, part.data, part.size, MSG_NOSIGNAL | MSG_DONTWAIT);
        take_a_turn(arcade, served, phone);
    }
    hang_up(phone);
    web_site_settle(&site);
    require_neighbour_served();
    live_venue_require_undisturbed();
}

static void turn_page(client *client, web_line *line) {
    arcade *arcade = live_venue();
    web_line_send(line, arcade->now);
    web_site_settle(&site);
    arcade_run(arcade, 1.0 / TICKS_PER_SECOND);
    web_links_flush(&browsers);
    web_site_settle(&site);
    web_line_receive(line);
    client_update(client, arcade->now);
}

/* A page that holds the join key, and so gets past the seal. It takes the room target's inputs. By the lead
 * byte, a record is a message, a whole bundle from the page, or a whole bundle to it. */
static void run_page(byte_span input) {
    enum { WAYS = 4, RAW_TO_SERVER = 2, RAW_TO_PAGE = 3, MOST_TICKS = TICKS_PER_SECOND };
    if (!site_pages) {
        open_site(live_venue_routes());
    }
    web_line line = {.dialer = web_dialer_create(), .port = http_port(site.server)};
    client *client = client_create(&(client_def){.dialer = line.dialer, .join_key = ARCADE_KEY});
    for (int ticks = 0; client->connection.stage != CONNECTION_OPEN; ticks++) {
        require(ticks < 10 * TICKS_PER_SECOND, "the page cannot connect");
        turn_page(client, &line);
    }
    for (int ticks = 0;
         input.size > 0 && ticks < MOST_TICKS && client->connection.stage == CONNECTION_OPEN;) {
        uint8_t lead = fuzz_take_byte(&input);
        byte_span record = fuzz_take_record(&input);
        client->unanswered = client->enters_unanswered = INT16_MAX;
        if (lead % WAYS == RAW_TO_SERVER) {
            web_send_frame(line.socket, WEB_BINARY, record);
        } else if (lead % WAYS == RAW_TO_PAGE) {
            web_dialer_received(line.dialer, record);
        } else {
            fuzz_send_record(client, record);
        }
        for (int last = ticks + lead / WAYS; ticks <= last; ticks++) {
            turn_page(client, &line);
        }
    }
    const player_token token = client->connection.identity.token;
    web_line_close(&line);
    client_free(client);
    web_site_settle(&site);
    arcade_run(live_venue(), 3.0 / TICKS_PER_SECOND);
    travel_vacate(live_venue()->venue, &token, NULL); /* or its seats would soon fill every room */
    require_neighbour_served();
    live_venue_require_undisturbed();
}

#define HEAD(request) request " HTTP/1.1\r\nHost: venue.local:8420\r\n"
#define BEARER "Authorization: Bearer " LIVE_OPERATOR_KEY "\r\n"
#define BROWSER "Origin: http://venue.local:8420\r\nCookie: theme=dark; " COOKIE "; id=1\r\n"

static const char *const requests[] = {
    HEAD("GET /watch/") "Accept-Encoding: br, gzip;q=0.5\r\nIf-None-Match: W/\"0123456789abcdef\"\r\n\r\n",
    HEAD("HEAD /api/results?limit=5&before=%33") "Connection: keep-alive\r\n" PAUSE
                                                 "\r\n" HEAD("GET /") "\r\n",
    HEAD("GET /api/leaderboards?from=2027-01-01&to=2027-01-31&game=race&world=9f2c") "\r\n",
    HEAD("GET /api/rooms/../rooms/bystander%2527s/layout") BEARER "\r\n",
    HEAD("GET /api/session") BROWSER "\r\n",
    HEAD("DELETE /api/session") BROWSER "\r\n",
    HEAD("POST /api/session") "Content-Length: 17\r\n\r\n{\"password\": " PAUSE "\"x\"}",
    HEAD("POST /api/names/show") BROWSER "Expect: 100-continue\r\nContent-Length: 13\r\n\r\n" PAUSE
                                         "{\"name\": \"x\"}",
    HEAD("PUT /api/scenes/main/scan") BEARER "Content-Length: 99999999\r\n\r\n{",
    HEAD("PATCH /api/rooms/A") "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n",
    HEAD("OPTIONS /healthz") "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: "
                             "AA\r\n\r\n",
    HEAD("CONNECT venue.local:8420") "\r\n" PAUSE "x",
    "GET /api/venue HTTP/1.0\r\nHost: example.com\r\nOrigin: https://example.com\r\n" BEARER "\r\n",
};

static void add_frame(buffer *seed, uint8_t first_byte, const void *payload, size_t size) {
    web_add_frame(seed, first_byte, (byte_span){payload, size});
    buffer_printf(seed, PAUSE);
}

static void add_packet(buffer *seed, byte_span packet) {
    buffer bundle = {0};
    bundle_add(&bundle, CHANNEL_RELIABLE, packet);
    add_frame(seed, WEB_BINARY, bundle.data, bundle.size);
    buffer_free(&bundle);
}

static void add_spectator(buffer *seed) {
    buffer_printf(seed, HEAD("GET /watch/socket") WEB_UPGRADE_HEADERS "\r\n" PAUSE);
    uint8_t packet[PACKET_MAX_SIZE];
    wire writer = wire_writer(packet, sizeof packet);
    wire_hello(&writer, &(hello){.credential = CREDENTIAL_NONE});
    wire_finish(&writer);
    add_packet(seed, (byte_span){packet, writer.used});
    const message said[] = {{.kind = MESSAGE_JOIN},
                            {MESSAGE_ENTER, .enter = {.room = BYSTANDERS_ROOM}},
                            {MESSAGE_FETCH, .fetch = {.kind = BLOB_WORLD}}};
    seal keyless = {0};
    for (size_t i = 0; i < COUNT_OF(said); i++) {
        uint8_t bytes[MESSAGE_MAX_SIZE];
        byte_span plain = {bytes, message_encode(&said[i], bytes)};
        add_packet(seed, (byte_span){packet, seal_wrap(&keyless, CHANNEL_RELIABLE, plain, packet)});
    }
}

static void add_console(buffer *seed) {
    enum { PING = 0x89, UNFINISHED_TEXT = 0x01, LAST_FRAGMENT = 0x80 };
    buffer_printf(seed, HEAD("GET /api/live") BROWSER WEB_UPGRADE_HEADERS "\r\n" PAUSE);
    add_frame(seed, PING, "there?", 6);
    add_frame(seed, UNFINISHED_TEXT, "a", 1);
    add_frame(seed, LAST_FRAGMENT, "b", 1);
    add_frame(seed, WEB_CLOSE, "\x03\xE8", 2);
}

/* One more byte in any of these values passes its limit. */
static void add_longest_headers(buffer *seed) {
    const int size = REQUEST_HEADER_SIZE - 1;
    buffer_printf(seed, "GET /api/status HTTP/1.1\r\nHost: %0*d\r\nOrigin: %0*d\r\n", size, 0, size, 0);
    buffer_printf(seed, "Cookie: " GATE_COOKIE_NAME "=%0*d\r\n\r\n", GATE_TOKEN_SIZE - 1, 0);
}

static void sow_requests(seed_taker *take) {
    buffer seed = {0};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        buffer_printf(&seed, "%s", requests[i]);
        take(&seed);
    }
    add_longest_headers(&seed);
    take(&seed);
    add_spectator(&seed);
    take(&seed);
    add_console(&seed);
    take(&seed);
}

const fuzz_target web_target = {"web", run_web, sow_requests, close_site};

const fuzz_target page_target = {"page", run_page, fuzz_sow_rooms, close_site};
