#include "tests/support/http_site.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "server/http/form.h"

void answer(http_exchange *exchange, const char *text) {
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

site *site_open(http_def def) {
    site *site = memory_new(1, sizeof *site);
    def.routes = routes;
    def.route_count = COUNT_OF(routes);
    def.context = site;
    def.patience_seconds = def.patience_seconds ? def.patience_seconds : LONG_PATIENCE_SECONDS;
    web_site_open(&site->web, def);
    return site;
}

void site_close(site *site) {
    web_site_close(&site->web);
    free(site);
}

void say(int client, const char *text) {
    assert_int_equal(send(client, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

int ask(site *site, const char *request) {
    int client = web_dial("127.0.0.1", http_port(site->web.server));
    say(client, request);
    return client;
}

size_t expect_head(site *site, int client, const char *part) {
    buffer head = {0};
    web_read_head(&site->web, client, &head);
    assert_memory_equal(head.data, "HTTP/1.", 7);
    assert_contains(buffer_text(&head), part);
    const char *length = strstr(buffer_text(&head), "content-length:");
    require(length, "no length in \"%s\"", buffer_text(&head));
    size_t size = strtoul(strchr(length, ':') + 1, NULL, 10);
    buffer_free(&head);
    return size;
}

void expect(site *site, int client, const char *head_part, const char *text) {
    buffer body = {0};
    web_read(&site->web, client, &body, expect_head(site, client, head_part));
    assert_string_equal(buffer_text(&body), text);
    buffer_free(&body);
}

size_t await_close(site *site, int client) {
    buffer rest = {0};
    size_t size = web_read(&site->web, client, &rest, SIZE_MAX);
    buffer_free(&rest);
    close(client);
    return size;
}

http_exchange *await_held(site *site) {
    while (!site->held) {
        uv_run(&site->web.loop, UV_RUN_ONCE);
    }
    http_exchange *exchange = site->held;
    site->held = NULL;
    return exchange;
}

void expect_answer(site *site, const char *request, const char *head_part, const char *text) {
    int client = ask(site, request);
    expect(site, client, head_part, text);
    assert_int_equal(await_close(site, client), 0);
}
