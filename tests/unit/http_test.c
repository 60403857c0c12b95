/* The server and its clients share one thread: a client that waits turns the server's loop. */
#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/http/form.h"
#include "tests/support/check.h"

enum { LARGE_SIZE = 12 << 20, GIVE_UP_SECONDS = 120, LONG_PATIENCE_SECONDS = 600 };

#define GET(target) "GET " target " HTTP/1.1\r\nHost: venue\r\n\r\n"
#define POST(target, size, body) "POST " target " HTTP/1.1\r\nContent-Length: " #size "\r\n\r\n" body

typedef struct {
    uv_loop_t loop;
    http_server *server;
    http_exchange *held; /* by /later */
} site;

static void answer(http_exchange *exchange, const char *text) {
    buffer body = {0};
    buffer_printf(&body, "%s", text);
    http_respond(exchange, 200, "text/plain", &body);
    assert_null(body.data);
}

static void greet(__attribute__((unused)) void *context, http_exchange *exchange) {
    const char *name = http_query(exchange, "name");
    answer(exchange, name ? name : "hello");
}

static void hold(void *context, http_exchange *exchange) {
    ((site *)context)->held = exchange;
}

static void send_large(__attribute__((unused)) void *context, http_exchange *exchange) {
    uint32_t *words = memory_new(LARGE_SIZE, 1);
    for (uint32_t i = 0; i < LARGE_SIZE / sizeof i; i++) {
        words[i] = i;
    }
    http_respond(exchange, 200, "text/plain", &(buffer){(uint8_t *)words, LARGE_SIZE, LARGE_SIZE});
}

static void echo(__attribute__((unused)) void *context, http_exchange *exchange) {
    http_respond(exchange, 200, "text/plain", http_body(exchange));
}

static void name_seat(__attribute__((unused)) void *context, http_exchange *exchange) {
    char cookie[8] = "none";
    request_cookie(http_request_of(exchange), "id", cookie, sizeof cookie);
    reason text;
    reason_set(&text, "%s|%s|%s", http_parameter(exchange, "room"), http_parameter(exchange, "seat"), cookie);
    answer(exchange, text.text);
}

static void read_order(__attribute__((unused)) void *context, http_exchange *exchange) {
    form form = form_open(exchange, FIELDS("laps", "players"));
    int64_t laps = form_has(&form, "laps") ? form_integer(&form, "laps", 1, 9) : 3;
    char name[8] = "";
    for (uint32_t i = 0, count = form_count(&form, "players", 2); i < count; i++) {
        form_text(&form, form_path("players[%u].name", i).text, name, sizeof name);
    }
    if (form_close(&form)) {
        answer(exchange, form_path("%s %d", name, (int)laps).text);
    }
}

static const http_route routes[] = {
    {"/hello", .handle = greet},
    {"/later", .handle = hold},
    {"/later", HTTP_POST, .handle = hold},
    {"/large", .handle = send_large},
    {"/echo", HTTP_POST, .handle = echo},
    {"/echo", HTTP_PUT, .handle = echo, .max_body_size = LARGE_SIZE},
    {"/order", HTTP_POST, .handle = read_order},
    {"/rooms/{room}/seats/{seat}", HTTP_DELETE, .handle = name_seat},
};

/* The patience is long unless a test is about it, so that no time-out can stand in for a proper close. */
static site *site_open(http_def def) {
    alarm(GIVE_UP_SECONDS);
    site *site = memory_new(1, sizeof *site);
    uv_loop_init(&site->loop);
    def.loop = &site->loop;
    def.bind = "127.0.0.1";
    def.routes = routes;
    def.route_count = COUNT_OF(routes);
    def.context = site;
    def.patience_seconds = def.patience_seconds ? def.patience_seconds : LONG_PATIENCE_SECONDS;
    reason why;
    site->server = http_start(&def, &why);
    require(site->server, "%s", why.text);
    return site;
}

static void site_close(site *site) {
    http_stop(site->server);
    uv_run(&site->loop, UV_RUN_DEFAULT);
    http_free(site->server);
    assert_int_equal(uv_loop_close(&site->loop), 0);
    free(site);
}

/* Returns -1 if nothing listens there. */
static int dial(const char *host, uint16_t port) {
    struct sockaddr_in address;
    uv_ip4_addr(host, port, &address);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(client, (struct sockaddr *)&address, sizeof address) != 0) {
        close(client);
        return -1;
    }
    return client;
}

static void say(int client, const char *text) {
    assert_int_equal(send(client, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

static int ask(site *site, const char *request) {
    int client = dial("127.0.0.1", http_port(site->server));
    say(client, request);
    return client;
}

static bool is_readable(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

/* Adds up to `size` bytes; fewer means that the server closed the connection. */
static size_t receive(site *site, int client, buffer *into, size_t size) {
    uint8_t piece[1 << 16];
    size_t left = size;
    while (left > 0) {
        ssize_t got = recv(client, piece, left < sizeof piece ? left : sizeof piece, MSG_DONTWAIT);
        if (got > 0) {
            buffer_append(into, piece, (size_t)got);
            left -= (size_t)got;
        } else if (got < 0 && errno == EAGAIN) {
            uv_run(&site->loop, UV_RUN_NOWAIT);
            poll(&(struct pollfd){.fd = client, .events = POLLIN}, 1, 1);
        } else {
            break;
        }
    }
    return size - left;
}

/* Returns the length that the head announces. */
static size_t expect_head(site *site, int client, const char *part) {
    buffer head = {0};
    while (!strstr(buffer_text(&head), "\r\n\r\n")) {
        require(receive(site, client, &head, 1), "closed after \"%s\"", buffer_text(&head));
    }
    assert_memory_equal(head.data, "HTTP/1.", 7);
    assert_contains(buffer_text(&head), part);
    const char *length = strstr(buffer_text(&head), "content-length:");
    require(length, "no length in \"%s\"", buffer_text(&head));
    size_t size = strtoul(strchr(length, ':') + 1, NULL, 10);
    buffer_free(&head);
    return size;
}

static void expect(site *site, int client, const char *head_part, const char *text) {
    buffer body = {0};
    receive(site, client, &body, expect_head(site, client, head_part));
    assert_string_equal(buffer_text(&body), text);
    buffer_free(&body);
}

/* Returns how many bytes came first. */
static size_t await_close(site *site, int client) {
    buffer rest = {0};
    size_t size = receive(site, client, &rest, SIZE_MAX);
    buffer_free(&rest);
    close(client);
    return size;
}

static http_exchange *await_held(site *site) {
    while (!site->held) {
        uv_run(&site->loop, UV_RUN_ONCE);
    }
    http_exchange *exchange = site->held;
    site->held = NULL;
    return exchange;
}

/* Turns the loop until it would sleep, which a loop that spins never does. */
static void assert_settles(site *site) {
    for (int turns = 0; is_readable(uv_backend_fd(&site->loop)) || uv_backend_timeout(&site->loop) == 0;
         turns++) {
        require(turns < 10000, "the loop is spinning");
        uv_run(&site->loop, UV_RUN_NOWAIT);
    }
}

static void expect_answer(site *site, const char *request, const char *head_part, const char *text) {
    int client = ask(site, request);
    expect(site, client, head_part, text);
    assert_int_equal(await_close(site, client), 0);
}

TEST(a_request_gets_its_answer_and_then_the_connection_closes) {
    site *site = site_open((http_def){0});
    expect_answer(site, GET("/hello"), "connection: close", "hello");
    expect_answer(site, GET("/nowhere"), " 404 ", "{\"error\":\"there is nothing at this address\"}\n");
    int client = ask(site, "HEAD /hello HTTP/1.1\r\n\r\n");
    assert_int_equal(expect_head(site, client, "content-type: text/plain"), strlen("hello"));
    assert_int_equal(await_close(site, client), 0);
    site_close(site);
}

TEST(query_parameters_are_found_by_their_whole_name_and_decoded) {
    site *site = site_open((http_def){0});
    expect_answer(site, GET("/hello?names=no&name=Zo%C3%AB+%26+co&x=1"), " 200 ", "Zoë & co");
    expect_answer(site, GET("/hello?name"), " 200 ", "");
    expect_answer(site, GET("/hello?nam=1"), " 200 ", "hello");
    site_close(site);
}

TEST(path_parameters_and_cookies_are_found_by_name) {
    site *site = site_open((http_def){0});
    expect_answer(site,
                  "DELETE /rooms/Zo%C3%AB%20100%25%3F/seats/2 HTTP/1.1\r\nCookie: xid=1; id=7; b=2\r\n\r\n",
                  " 200 ", "Zoë 100%?|2|7");
    expect_answer(site, "DELETE /rooms/AC%252FDC/seats/%252E%252E HTTP/1.1\r\nCookie: idx=1\r\n\r\n", " 200 ",
                  "AC/DC|..|none");
    expect_answer(site, "DELETE /rooms/a/seats/ HTTP/1.1\r\n\r\n", " 404 ",
                  "{\"error\":\"there is nothing at this address\"}\n");
    site_close(site);
}

TEST(a_deferred_answer_holds_up_nobody_else) {
    site *site = site_open((http_def){0});
    int client = ask(site, GET("/later?id=7"));
    http_exchange *exchange = await_held(site);
    expect_answer(site, GET("/hello"), " 200 ", "hello");
    assert_settles(site);
    assert_string_equal(http_query(exchange, "id"), "7");
    http_respond_error(exchange, 503, "the \"store\" is busy");
    expect(site, client, "application/json", "{\"error\":\"the \\\"store\\\" is busy\"}\n");
    close(client);
    site_close(site);
}

TEST(pipelined_requests_are_never_served_and_never_spin_the_loop) {
    static const char *const firsts[] = {GET("/later"), POST("/later", 2, "{}"), POST("/later", 0, ""),
                                         "POST /later HTTP/1.1\r\n\r\n"};
    static const char *const seconds[] = {GET("/later"), POST("/later", 2, "{}"), POST("/later", 900, "{"),
                                          "\r\n"};
    site *site = site_open((http_def){.max_connections = 1});
    for (size_t i = 0; i < COUNT_OF(firsts) * COUNT_OF(seconds); i++) {
        const char *second = seconds[i % COUNT_OF(seconds)];
        reason both;
        reason_set(&both, "%s%s", firsts[i / COUNT_OF(seconds)], second);
        int client = ask(site, both.text);
        http_exchange *exchange = await_held(site);
        say(client, second);
        assert_settles(site);
        answer(exchange, "first");
        expect(site, client, " 200 ", "first");
        assert_int_equal(await_close(site, client), 0);
        assert_settles(site);
        assert_null(site->held);
    }
    site_close(site);
}

TEST(a_body_reaches_its_route_whole_however_it_is_cut) {
    site *site = site_open((http_def){0});
    expect_answer(site, POST("/echo", 5, "whole"), " 200 ", "whole");
    int client = ask(site, POST("/echo", 9, "in "));
    assert_settles(site);
    say(client, "pieces");
    expect(site, client, " 200 ", "in pieces");
    close(client);
    client = ask(site, POST("/later", 9, "never"));
    assert_settles(site);
    close(client);
    assert_settles(site);
    assert_null(site->held);
    site_close(site);
}

TEST(a_large_upload_is_invited_and_arrives_whole) {
    site *site = site_open((http_def){0});
    int client = ask(site, form_path("PUT /echo HTTP/1.1\r\nContent-Length: %d\r\n", LARGE_SIZE).text);
    say(client, "Expect: 100-continue\r\n\r\n");
    buffer invitation = {0}, back = {0};
    receive(site, client, &invitation, strlen("HTTP/1.1 100 Continue\r\n\r\n"));
    assert_contains(buffer_text(&invitation), " 100 ");
    uint8_t *bytes = memory_new(LARGE_SIZE, 1);
    for (size_t i = 0; i < LARGE_SIZE; i++) {
        bytes[i] = (uint8_t)(i % 251);
    }
    for (size_t sent = 0; sent < LARGE_SIZE; uv_run(&site->loop, UV_RUN_NOWAIT)) {
        ssize_t count = send(client, bytes + sent, LARGE_SIZE - sent, MSG_DONTWAIT);
        sent += count > 0 ? (size_t)count : 0;
    }
    assert_int_equal(receive(site, client, &back, expect_head(site, client, " 200 ")), LARGE_SIZE);
    assert_true(memcmp(back.data, bytes, LARGE_SIZE) == 0);
    free(bytes);
    buffer_free(&invitation);
    buffer_free(&back);
    close(client);
    site_close(site);
}

TEST(a_mistake_in_a_form_names_its_field) {
    static const char *const cases[][2] = {
        {"{\"players\": [{\"name\": \" Zoë \"}]}", "Zoë 3"},
        {"{\"laps\": 2.5}", "from 1 to 9\",\"field\":\"laps\""},
        {"{\"laps\": 1e999}", "from 1 to 9\",\"field\":\"laps\""},
        {"", "missing; expected a list\",\"field\":\"players\""},
        {"{\"lap\": 1}", "\\\"laps\\\" or \\\"players\\\"\",\"field\":\"lap\""},
        {"{\"players\": [1, 2, 3]}", "the most is 2\",\"field\":\"players\""},
        {"{\"players\": [{\"name\": \"a\"}, {\"name\": \" \"}]}", "empty\",\"field\":\"players[1].name\""},
        {"{\"players\": [{\"name\": \"a\\nb\"}]}", "a line break"},
        {"{\"players\": [{\"name\": \"Rosalind\"}]}", "too long"},
        {"[]", "must be a JSON object"},
        {"{\"laps\": ", "the request's body: "},
    };
    site *site = site_open((http_def){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer request = {0}, body = {0};
        buffer_printf(&request, "POST /order HTTP/1.1\r\nContent-Length: %zu\r\n\r\n%s", strlen(cases[i][0]),
                      cases[i][0]);
        int client = ask(site, buffer_text(&request));
        receive(site, client, &body, expect_head(site, client, i == 0 ? " 200 " : " 400 "));
        assert_contains(buffer_text(&body), cases[i][1]);
        close(client);
        buffer_free(&request);
        buffer_free(&body);
    }
    site_close(site);
}

TEST(a_peer_that_leaves_before_its_answer_costs_nothing) {
    site *site = site_open((http_def){.max_connections = 1});
    for (int resets = 0; resets <= 1; resets++) {
        int client = ask(site, GET("/later?id=7"));
        http_exchange *exchange = await_held(site);
        setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = resets}, sizeof(struct linger));
        close(client);
        assert_settles(site);
        assert_string_equal(http_query(exchange, "id"), "7");
        answer(exchange, "too late");
        assert_settles(site);
    }
    int client = ask(site, GET("/hello"));
    expect(site, client, " 200 ", "hello");
    close(client);
    site_close(site);
}

TEST(a_large_body_waits_for_a_slow_reader_and_arrives_whole) {
    site *site = site_open((http_def){0});
    int client = ask(site, GET("/large"));
    assert_int_equal(expect_head(site, client, " 200 "), LARGE_SIZE);
    assert_settles(site);
    buffer body = {0};
    assert_int_equal(receive(site, client, &body, LARGE_SIZE), LARGE_SIZE);
    for (uint32_t i = 0; i < body.size / sizeof i; i++) {
        require(memcmp(body.data + i * sizeof i, &i, sizeof i) == 0, "word %u differs", i);
    }
    buffer_free(&body);
    close(client);
    site_close(site);
}

TEST(wrong_methods_sizes_and_upgrades_are_turned_away_with_a_reason) {
    static const char *const cases[][3] = {
        {POST("/hello", 2, "{}"), " 405 ", "this address answers only GET, HEAD"},
        {"OPTIONS /echo HTTP/1.1\r\n\r\n", "allow: POST, PUT", "this address answers only POST, PUT"},
        {POST("/echo", 64001, ""), " 413 ", "this is too large: 65 kB, where the most is 64 kB"},
        {POST("/echo", 2x, ""), " 411 ", "give the body's size as Content-Length"},
        {"POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", " 411 ",
         "give the body's size as Content-Length"},
        {"GET /hello HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n", " 400 ",
         "use HTTP/1.1, with no Upgrade header"},
    };
    site *site = site_open((http_def){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reason error;
        reason_set(&error, "{\"error\":\"%s\"}\n", cases[i][2]);
        expect_answer(site, cases[i][0], cases[i][1], error.text);
    }
    site_close(site);
}

TEST(what_is_no_request_costs_only_its_own_connection) {
    buffer endless = {0};
    buffer_printf(&endless, "GET /hello?name=%020000d", 0);
    const char *const requests[] = {"\x16\x03\x01 not HTTP at all\r\n\r\n",
                                    "CONNECT venue:80 HTTP/1.1\r\n\r\n", "GET hello HTTP/1.1\r\n\r\n",
                                    "GET /hello HTTP/1.1\r\nUpgrade: fax\r\n\r\n", buffer_text(&endless)};
    site *site = site_open((http_def){.max_connections = 1});
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        await_close(site, ask(site, requests[i]));
        assert_settles(site);
    }
    int client = ask(site, GET("/hello"));
    expect(site, client, " 200 ", "hello");
    close(client);
    buffer_free(&endless);
    site_close(site);
}

TEST(a_connection_past_the_limit_is_closed_until_another_leaves) {
    site *site = site_open((http_def){.max_connections = 2});
    int first = ask(site, ""), second = ask(site, "");
    assert_int_equal(await_close(site, ask(site, GET("/hello"))), 0);
    say(second, GET("/hello"));
    expect(site, second, " 200 ", "hello");
    close(first);
    assert_settles(site);
    int third = ask(site, GET("/hello"));
    expect(site, third, " 200 ", "hello");
    close(second);
    close(third);
    site_close(site);
}

static int ask_from(site *site, const char *source, const char *request) {
    struct sockaddr_in from, to;
    uv_ip4_addr(source, 0, &from);
    uv_ip4_addr("127.0.0.1", http_port(site->server), &to);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(client, (struct sockaddr *)&from, sizeof from), 0);
    assert_int_equal(connect(client, (struct sockaddr *)&to, sizeof to), 0);
    say(client, request);
    return client;
}

TEST(one_address_cannot_take_every_place) {
    site *site = site_open((http_def){.max_connections = 3, .max_per_address = 2});
    int first = ask_from(site, "127.0.0.2", ""), second = ask_from(site, "127.0.0.2", "");
    assert_int_equal(await_close(site, ask_from(site, "127.0.0.2", GET("/hello"))), 0);
    assert_true(await_close(site, ask_from(site, "127.0.0.3", GET("/hello"))) > 0);
    close(first);
    assert_settles(site);
    assert_true(await_close(site, ask_from(site, "127.0.0.2", GET("/hello"))) > 0);
    close(second);
    site_close(site);
}

TEST(a_silent_connection_is_dropped_from_a_server_with_nothing_else_to_do) {
    site *site = site_open((http_def){.patience_seconds = 1});
    assert_int_equal(await_close(site, ask(site, "")), 0);
    site_close(site);
}

TEST(slow_peers_are_dropped_but_not_one_that_waits_for_us) {
    site *site = site_open((http_def){.patience_seconds = 1});
    int waiting = ask(site, GET("/later"));
    http_exchange *exchange = await_held(site);
    int idle = ask(site, POST("/echo", 9, "half"));
    int dripping = ask(site, "GET /hello HTTP/1.1\r\nCookie: ");
    while (poll(&(struct pollfd){.fd = dripping, .events = POLLIN}, 1, 100) == 0) {
        say(dripping, "x");
        assert_settles(site);
    }
    await_close(site, dripping);
    assert_int_equal(await_close(site, idle), 0);
    answer(exchange, "at last");
    expect(site, waiting, " 200 ", "at last");
    close(waiting);
    site_close(site);
}

/* Reading would end the stall, so the drop shows in another way: the only place comes free. */
TEST(a_reader_that_stalls_is_dropped) {
    site *site = site_open((http_def){.max_connections = 1, .patience_seconds = 1});
    int stalled = ask(site, GET("/large"));
    expect_head(site, stalled, " 200 ");
    while (await_close(site, ask(site, "GET /hello HTTP/1.0\r\n\r\n")) == 0) {
        assert_settles(site);
        poll(&(struct pollfd){.fd = uv_backend_fd(&site->loop), .events = POLLIN}, 1, 50);
    }
    assert_true(await_close(site, stalled) < LARGE_SIZE);
    site_close(site);
}

TEST(an_idle_server_sets_no_timer_for_the_next_seconds) {
    site *site = site_open((http_def){0});
    int client = ask(site, GET("/hello"));
    expect(site, client, " 200 ", "hello");
    close(client);
    assert_settles(site);
    int sleep_ms = uv_backend_timeout(&site->loop);
    require(sleep_ms == -1 || sleep_ms > 2000, "it would wake in %d ms", sleep_ms);
    site_close(site);
}

TEST(stopping_closes_connections_in_every_state_and_frees_the_port) {
    site *site = site_open((http_def){0});
    uint16_t port = http_port(site->server);
    int clients[] = {ask(site, ""), ask(site, "GET /hel"), ask(site, GET("/large")),
                     ask(site, GET("/later"))};
    http_exchange *exchange = await_held(site);
    assert_settles(site);
    site_close(site);
    answer(exchange, "to nobody");
    site = site_open((http_def){.port = port});
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        assert_true(await_close(site, clients[i]) < LARGE_SIZE);
    }
    site_close(site);
}

TEST(only_the_given_address_is_bound) {
    site *site = site_open((http_def){0});
    assert_int_equal(dial("127.0.0.2", http_port(site->server)), -1);
    site_close(site);
}

TEST(a_busy_port_or_a_bad_address_is_one_clear_reason) {
    static const char *const cases[][2] = {
        {"127.0.0.1", "another program is using that port"},
        {"192.0.2.77", "this machine has no such address"},
        {"localhost", "\"localhost\": expected an IPv4 address"},
    };
    site *site = site_open((http_def){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reason why;
        http_def def = {.loop = &site->loop, .bind = cases[i][0], .port = http_port(site->server)};
        assert_null(http_start(&def, &why));
        assert_contains(why.text, cases[i][0]);
        assert_contains(why.text, cases[i][1]);
    }
    site_close(site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_gets_its_answer_and_then_the_connection_closes),
        cmocka_unit_test(query_parameters_are_found_by_their_whole_name_and_decoded),
        cmocka_unit_test(path_parameters_and_cookies_are_found_by_name),
        cmocka_unit_test(a_deferred_answer_holds_up_nobody_else),
        cmocka_unit_test(pipelined_requests_are_never_served_and_never_spin_the_loop),
        cmocka_unit_test(a_body_reaches_its_route_whole_however_it_is_cut),
        cmocka_unit_test(a_large_upload_is_invited_and_arrives_whole),
        cmocka_unit_test(a_mistake_in_a_form_names_its_field),
        cmocka_unit_test(a_peer_that_leaves_before_its_answer_costs_nothing),
        cmocka_unit_test(a_large_body_waits_for_a_slow_reader_and_arrives_whole),
        cmocka_unit_test(wrong_methods_sizes_and_upgrades_are_turned_away_with_a_reason),
        cmocka_unit_test(what_is_no_request_costs_only_its_own_connection),
        cmocka_unit_test(a_connection_past_the_limit_is_closed_until_another_leaves),
        cmocka_unit_test(one_address_cannot_take_every_place),
        cmocka_unit_test(a_silent_connection_is_dropped_from_a_server_with_nothing_else_to_do),
        cmocka_unit_test(slow_peers_are_dropped_but_not_one_that_waits_for_us),
        cmocka_unit_test(a_reader_that_stalls_is_dropped),
        cmocka_unit_test(an_idle_server_sets_no_timer_for_the_next_seconds),
        cmocka_unit_test(stopping_closes_connections_in_every_state_and_frees_the_port),
        cmocka_unit_test(only_the_given_address_is_bound),
        cmocka_unit_test(a_busy_port_or_a_bad_address_is_one_clear_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
