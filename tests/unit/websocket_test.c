#include <signal.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/web_client.h"

enum { MAX_CONNECTIONS = 2, MAX_MESSAGE_SIZE = 20000, MAX_BACKLOG = 200000 };

typedef struct echo_site echo_site;

typedef struct {
    echo_site *site;
    websocket *socket; /* NULL once it has closed */
} caller;

struct echo_site {
    web_site web;
    websocket_route routes[2];
    caller callers[8];
    int opened_count, closed_count;
};

static int admit_members(__attribute__((unused)) void *context, const http_request *request, reason *why) {
    assert_true(address_is_own(request->address));
    assert_string_equal(request->host, "venue");
    reason_set(why, "members only");
    return strcmp(request->cookies, "member=1") == 0 && strcmp(request->origin, "http://venue") == 0 ? 0
                                                                                                     : 403;
}

static void *on_opened(void *context, websocket *socket,
                       __attribute__((unused)) const http_request *request) {
    echo_site *site = context;
    site->callers[site->opened_count] = (caller){site, socket};
    return &site->callers[site->opened_count++];
}

static void echo(void *owner, byte_span message) {
    websocket_send(((caller *)owner)->socket, message);
}

static void on_closed(void *owner) {
    ((caller *)owner)->socket = NULL;
    ((caller *)owner)->site->closed_count++;
}

static echo_site *site_open(void) {
    echo_site *site = memory_new(1, sizeof *site);
    site->routes[0] = site->routes[1] = (websocket_route){
        .path = "/echo",
        .context = site,
        .opened = on_opened,
        .received = echo,
        .closed = on_closed,
        .max_connections = MAX_CONNECTIONS,
        .max_message_size = MAX_MESSAGE_SIZE,
        .max_backlog = MAX_BACKLOG,
    };
    site->routes[1].path = "/club";
    site->routes[1].admit = admit_members;
    site->routes[1].sends_text = true;
    web_site_open(&site->web, (http_def){.sockets = site->routes, .socket_count = 2, .max_connections = 2});
    return site;
}

static void site_close(echo_site *site) {
    web_site_close(&site->web);
    assert_int_equal(site->closed_count, site->opened_count);
    free(site);
}

static byte_span span_of(const char *text) {
    return (byte_span){(const uint8_t *)text, strlen(text)};
}

static void expect_message(echo_site *site, int client, uint8_t kind, const char *text) {
    buffer payload = {0};
    assert_int_equal(web_read_frame(&site->web, client, &payload), kind);
    assert_string_equal(buffer_text(&payload), text);
    buffer_free(&payload);
}

static void expect_refusal(echo_site *site, const char *path, const char *headers, const char *status,
                           const char *cause) {
    buffer answer = {0};
    int client = web_upgrade(&site->web, path, headers, &answer);
    web_read(&site->web, client, &answer, SIZE_MAX);
    assert_contains(buffer_text(&answer), status);
    assert_contains(buffer_text(&answer), cause);
    buffer_free(&answer);
    close(client);
}

static void await_closed_count(echo_site *site, int count) {
    while (site->closed_count < count) {
        uv_run(&site->web.loop, UV_RUN_ONCE);
    }
}

TEST(messages_arrive_whole_and_in_order_however_they_are_cut) {
    static char large[MAX_MESSAGE_SIZE + 1];
    memset(large, 'x', MAX_MESSAGE_SIZE);
    echo_site *site = site_open();
    int client = web_connect(&site->web, "/echo");
    web_send_frame(client, 0x02, span_of("fir"));
    web_send_frame(client, 0x80, span_of("st"));
    web_send_frame(client, WEB_BINARY, span_of(large));
    web_send_frame(client, WEB_BINARY, span_of(""));
    expect_message(site, client, WEB_BINARY, "first");
    expect_message(site, client, WEB_BINARY, large);
    expect_message(site, client, WEB_BINARY, "");
    site_close(site);
    close(client);
}

TEST(the_route_decides_on_an_upgrade_from_its_headers) {
    echo_site *site = site_open();
    expect_refusal(site, "/club", "Origin: http://elsewhere\r\nCookie: member=1\r\n", " 403 ",
                   "members only");
    expect_refusal(site, "/club", "Origin: http://venue\r\n", " 403 ", "members only");
    expect_refusal(site, "/nowhere", "", " 400 ", "no Upgrade header");
    buffer text = {0};
    buffer_printf(&text, "Origin: http://%0*d\r\n", REQUEST_HEADER_SIZE, 0);
    expect_refusal(site, "/club", buffer_text(&text), " 400 ", "a header is too long");
    buffer_free(&text);
    assert_int_equal(site->opened_count, 0);

    int client = web_upgrade(&site->web, "/club", "Origin: http://venue\r\nCookie: member=1\r\n", &text);
    web_send_frame(client, WEB_TEXT, span_of("hello"));
    expect_message(site, client, WEB_TEXT, "hello");
    buffer_free(&text);
    close(client);
    site_close(site);
}

TEST(a_full_route_refuses_until_one_leaves_and_leaves_room_for_requests) {
    echo_site *site = site_open();
    int first = web_connect(&site->web, "/echo"), second = web_connect(&site->web, "/echo");
    expect_refusal(site, "/echo", "", " 503 ", "at most 2 connections");
    close(first);
    await_closed_count(site, 1);
    close(web_connect(&site->web, "/echo"));
    close(second);
    site_close(site);
}

TEST(a_message_past_the_limit_closes_only_its_own_socket) {
    static const uint8_t large[MAX_MESSAGE_SIZE + 1];
    echo_site *site = site_open();
    int rude = web_connect(&site->web, "/echo"), polite = web_connect(&site->web, "/echo");
    web_send_frame(rude, WEB_BINARY, (byte_span){large, sizeof large});
    assert_int_equal(web_await_close_code(&site->web, rude), WEBSOCKET_TOO_BIG);
    web_send_frame(polite, WEB_BINARY, span_of("still here"));
    expect_message(site, polite, WEB_BINARY, "still here");
    close(rude);
    close(polite);
    site_close(site);
}

TEST(closing_sends_what_was_queued_and_then_the_code_once) {
    echo_site *site = site_open();
    int client = web_connect(&site->web, "/echo");
    websocket *socket = site->callers[0].socket;
    assert_true(websocket_send(socket, span_of("farewell")));
    websocket_close(socket, WEBSOCKET_OWN_CODES + 7);
    assert_false(websocket_send(socket, span_of("too late")));
    assert_int_equal(site->closed_count, 0);
    expect_message(site, client, WEB_BINARY, "farewell");
    assert_int_equal(web_await_close_code(&site->web, client), WEBSOCKET_OWN_CODES + 7);
    web_send_frame(client, WEB_CLOSE, span_of("\x0F\xA7"));
    buffer rest = {0};
    assert_int_equal(web_read(&site->web, client, &rest, SIZE_MAX), 0);
    close(client);
    await_closed_count(site, 1);
    site_close(site);
}

TEST(a_peer_that_stops_reading_builds_a_bounded_backlog_and_is_dropped) {
    static const uint8_t filler[10000];
    echo_site *site = site_open();
    int client = web_connect(&site->web, "/echo");
    websocket *socket = site->callers[0].socket;
    size_t most = 0;
    while (websocket_send(socket, (byte_span){filler, sizeof filler})) {
        most = websocket_backlog(socket);
        for (int turn = 0; turn < 4; turn++) {
            uv_run(&site->web.loop, UV_RUN_NOWAIT);
        }
    }
    assert_int_equal(most, MAX_BACKLOG);
    await_closed_count(site, 1);
    close(client);
    site_close(site);
}

TEST(a_reader_that_falls_behind_gets_every_message_in_order) {
    static uint32_t words[2500];
    echo_site *site = site_open();
    int client = web_connect(&site->web, "/echo");
    websocket *socket = site->callers[0].socket;
    for (; websocket_backlog(socket) < MAX_BACKLOG / 2; words[0]++) {
        assert_true(websocket_send(socket, (byte_span){(uint8_t *)words, sizeof words}));
    }
    buffer payload = {0};
    for (uint32_t number = 0; number < words[0]; number++) {
        assert_int_equal(web_read_frame(&site->web, client, &payload), WEB_BINARY);
        assert_int_equal(payload.size, sizeof words);
        assert_memory_equal(payload.data, &number, sizeof number);
    }
    buffer_free(&payload);
    close(client);
    site_close(site);
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_arrive_whole_and_in_order_however_they_are_cut),
        cmocka_unit_test(the_route_decides_on_an_upgrade_from_its_headers),
        cmocka_unit_test(a_full_route_refuses_until_one_leaves_and_leaves_room_for_requests),
        cmocka_unit_test(a_message_past_the_limit_closes_only_its_own_socket),
        cmocka_unit_test(closing_sends_what_was_queued_and_then_the_code_once),
        cmocka_unit_test(a_peer_that_stops_reading_builds_a_bounded_backlog_and_is_dropped),
        cmocka_unit_test(a_reader_that_falls_behind_gets_every_message_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
