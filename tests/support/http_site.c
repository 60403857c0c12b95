#include "tests/support/http_site.h"

#include <poll.h>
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
    alarm(GIVE_UP_SECONDS);
    site *site = memory_new(1, sizeof *site);
    uv_loop_init(&site->web.loop);
    def.loop = &site->web.loop;
    def.bind = "127.0.0.1";
    def.routes = routes;
    def.route_count = COUNT_OF(routes);
    def.context = site;
    def.patience_seconds = def.patience_seconds ? def.patience_seconds : LONG_PATIENCE_SECONDS;
    reason why;
    site->web.server = http_start(&def, &why);
    require(site->web.server, "%s", why.text);
    return site;
}

void site_close(site *site) {
    http_stop(site->web.server);
    uv_run(&site->web.loop, UV_RUN_DEFAULT);
    http_free(site->web.server);
    assert_int_equal(uv_loop_close(&site->web.loop), 0);
    free(site);
}

int dial(const char *host, uint16_t port) {
    struct sockaddr_in address;
    uv_ip4_addr(host, port, &address);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(client, (struct sockaddr *)&address, sizeof address) != 0) {
        close(client);
        return -1;
    }
    return client;
}

void say(int client, const char *text) {
    assert_int_equal(send(client, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

int ask(site *site, const char *request) {
    int client = dial("127.0.0.1", http_port(site->web.server));
    say(client, request);
    return client;
}

static bool is_readable(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

size_t expect_head(site *site, int client, const char *part) {
    buffer head = {0};
    while (!strstr(buffer_text(&head), "\r\n\r\n")) {
        require(web_read(&site->web, client, &head, 1), "closed after \"%s\"", buffer_text(&head));
    }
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

void assert_settles(site *site) {
    for (int turns = 0;
         is_readable(uv_backend_fd(&site->web.loop)) || uv_backend_timeout(&site->web.loop) == 0; turns++) {
        require(turns < 10000, "the loop is spinning");
        uv_run(&site->web.loop, UV_RUN_NOWAIT);
    }
}

void expect_answer(site *site, const char *request, const char *head_part, const char *text) {
    int client = ask(site, request);
    expect(site, client, head_part, text);
    assert_int_equal(await_close(site, client), 0);
}
