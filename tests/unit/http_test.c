/* Requests and their answers. */

#include <unistd.h>

#include "common/base/memory.h"
#include "server/http/form.h"
#include "tests/support/http_site.h"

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
    web_site_settle(&site->web);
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
        web_site_settle(&site->web);
        answer(exchange, "first");
        expect(site, client, " 200 ", "first");
        assert_int_equal(await_close(site, client), 0);
        web_site_settle(&site->web);
        assert_null(site->held);
    }
    site_close(site);
}

TEST(a_body_reaches_its_route_whole_however_it_is_cut) {
    site *site = site_open((http_def){0});
    expect_answer(site, POST("/echo", 5, "whole"), " 200 ", "whole");
    int client = ask(site, POST("/echo", 9, "in "));
    web_site_settle(&site->web);
    say(client, "pieces");
    expect(site, client, " 200 ", "in pieces");
    close(client);
    client = ask(site, POST("/later", 9, "never"));
    web_site_settle(&site->web);
    close(client);
    web_site_settle(&site->web);
    assert_null(site->held);
    site_close(site);
}

TEST(a_large_upload_is_invited_and_arrives_whole) {
    site *site = site_open((http_def){0});
    int client = ask(site, form_path("PUT /echo HTTP/1.1\r\nContent-Length: %d\r\n", LARGE_SIZE).text);
    say(client, "Expect: 100-continue\r\n\r\n");
    buffer invitation = {0}, back = {0};
    web_read(&site->web, client, &invitation, strlen("HTTP/1.1 100 Continue\r\n\r\n"));
    assert_contains(buffer_text(&invitation), " 100 ");
    uint8_t *bytes = memory_new(LARGE_SIZE, 1);
    for (size_t i = 0; i < LARGE_SIZE; i++) {
        bytes[i] = (uint8_t)(i % 251);
    }
    for (size_t sent = 0; sent < LARGE_SIZE; uv_run(&site->web.loop, UV_RUN_NOWAIT)) {
        ssize_t count = send(client, bytes + sent, LARGE_SIZE - sent, MSG_DONTWAIT);
        sent += count > 0 ? (size_t)count : 0;
    }
    assert_int_equal(web_read(&site->web, client, &back, expect_head(site, client, " 200 ")), LARGE_SIZE);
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
        web_read(&site->web, client, &body, expect_head(site, client, i == 0 ? " 200 " : " 400 "));
        assert_contains(buffer_text(&body), cases[i][1]);
        close(client);
        buffer_free(&request);
        buffer_free(&body);
    }
    site_close(site);
}

TEST(a_large_body_waits_for_a_slow_reader_and_arrives_whole) {
    site *site = site_open((http_def){0});
    int client = ask(site, GET("/large"));
    assert_int_equal(expect_head(site, client, " 200 "), LARGE_SIZE);
    web_site_settle(&site->web);
    buffer body = {0};
    assert_int_equal(web_read(&site->web, client, &body, LARGE_SIZE), LARGE_SIZE);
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
        cmocka_unit_test(a_large_body_waits_for_a_slow_reader_and_arrives_whole),
        cmocka_unit_test(wrong_methods_sizes_and_upgrades_are_turned_away_with_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
