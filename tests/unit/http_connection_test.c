/* The HTTP server's connections: their limits, their time-outs, and its own start and stop. */

#include <poll.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/support/http_site.h"

static int ask_from(site *site, const char *source, const char *request) {
    int client = web_dial_from(source, "127.0.0.1", http_port(site->web.server));
    assert_true(client >= 0);
    say(client, request);
    return client;
}

TEST(a_peer_that_leaves_before_its_answer_costs_nothing) {
    site *site = site_open((http_def){.max_connections = 1});
    for (int resets = 0; resets <= 1; resets++) {
        int client = ask(site, GET("/later?id=7"));
        http_exchange *exchange = await_held(site);
        setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = resets}, sizeof(struct linger));
        close(client);
        web_site_settle(&site->web);
        assert_string_equal(http_query(exchange, "id"), "7");
        answer(exchange, "too late");
        web_site_settle(&site->web);
    }
    int client = ask(site, GET("/hello"));
    expect(site, client, " 200 ", "hello");
    close(client);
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
        web_site_settle(&site->web);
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
    web_site_settle(&site->web);
    int third = ask(site, GET("/hello"));
    expect(site, third, " 200 ", "hello");
    close(second);
    close(third);
    site_close(site);
}

TEST(one_address_cannot_take_every_place) {
    site *site = site_open((http_def){.max_connections = 3, .max_per_address = 2});
    int first = ask_from(site, "127.0.0.2", ""), second = ask_from(site, "127.0.0.2", "");
    assert_int_equal(await_close(site, ask_from(site, "127.0.0.2", GET("/hello"))), 0);
    assert_true(await_close(site, ask_from(site, "127.0.0.3", GET("/hello"))) > 0);
    close(first);
    web_site_settle(&site->web);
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
        web_site_settle(&site->web);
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
        web_site_settle(&site->web);
        poll(&(struct pollfd){.fd = uv_backend_fd(&site->web.loop), .events = POLLIN}, 1, 50);
    }
    assert_true(await_close(site, stalled) < LARGE_SIZE);
    site_close(site);
}

TEST(an_idle_server_sets_no_timer_for_the_next_seconds) {
    site *site = site_open((http_def){0});
    int client = ask(site, GET("/hello"));
    expect(site, client, " 200 ", "hello");
    close(client);
    web_site_settle(&site->web);
    int sleep_ms = uv_backend_timeout(&site->web.loop);
    require(sleep_ms == -1 || sleep_ms > 2000, "it would wake in %d ms", sleep_ms);
    site_close(site);
}

TEST(stopping_closes_connections_in_every_state_and_frees_the_port) {
    site *site = site_open((http_def){0});
    uint16_t port = http_port(site->web.server);
    int clients[] = {ask(site, ""), ask(site, "GET /hel"), ask(site, GET("/large")),
                     ask(site, GET("/later"))};
    http_exchange *exchange = await_held(site);
    web_site_settle(&site->web);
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
    assert_int_equal(web_dial("127.0.0.2", http_port(site->web.server)), -1);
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
        http_def def = {.loop = &site->web.loop, .bind = cases[i][0], .port = http_port(site->web.server)};
        assert_null(http_start(&def, &why));
        assert_contains(why.text, cases[i][0]);
        assert_contains(why.text, cases[i][1]);
    }
    site_close(site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peer_that_leaves_before_its_answer_costs_nothing),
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
