#include "tests/support/web_client.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "tests/support/check.h"

enum { GIVE_UP_SECONDS = 120, MASKED = 0x80, TWO_BYTE_SIZE = 126, EIGHT_BYTE_SIZE = 127 };

void web_site_open(web_site *site, http_def def) {
    alarm(GIVE_UP_SECONDS);
    uv_loop_init(&site->loop);
    def.loop = &site->loop;
    def.bind = "127.0.0.1";
    reason why;
    site->server = http_start(&def, &why);
    require(site->server, "%s", why.text);
}

void web_site_close(web_site *site) {
    http_stop(site->server);
    uv_run(&site->loop, UV_RUN_DEFAULT);
    http_free(site->server);
    assert_int_equal(uv_loop_close(&site->loop), 0);
}

static bool is_readable(int descriptor) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, 0) > 0;
}

void web_site_settle(web_site *site) {
    for (int turns = 0; is_readable(uv_backend_fd(&site->loop)) || uv_backend_timeout(&site->loop) == 0;
         turns++) {
        require(turns < 10000, "the loop is spinning");
        uv_run(&site->loop, UV_RUN_NOWAIT);
    }
}

size_t web_read(web_site *site, int client, buffer *into, size_t size) {
    uint8_t piece[1 << 16];
    size_t left = size;
    while (left > 0) {
        ssize_t got = recv(client, piece, left < sizeof piece ? left : sizeof piece, MSG_DONTWAIT);
        if (got == 0 || (got < 0 && errno != EAGAIN)) {
            break;
        }
        if (got > 0) {
            buffer_append(into, piece, (size_t)got);
            left -= (size_t)got;
        } else {
            uv_run(&site->loop, UV_RUN_NOWAIT);
            poll(&(struct pollfd){.fd = client, .events = POLLIN}, 1, 1);
        }
    }
    return size - left;
}

void web_read_head(web_site *site, int client, buffer *head) {
    while (!strstr(buffer_text(head), "\r\n\r\n")) {
        require(web_read(site, client, head, 1), "closed after \"%s\"", buffer_text(head));
    }
}

static void send_all(int client, buffer *bytes) {
    assert_int_equal(send(client, bytes->data, bytes->size, MSG_NOSIGNAL), bytes->size);
    buffer_free(bytes);
}

int web_dial_from(const char *source, const char *host, uint16_t port) {
    struct sockaddr_in from, to;
    uv_ip4_addr(source, 0, &from);
    uv_ip4_addr(host, port, &to);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    require(client >= 0 && bind(client, (struct sockaddr *)&from, sizeof from) == 0, "no socket on %s",
            source);
    if (TEMP_FAILURE_RETRY(connect(client, (struct sockaddr *)&to, sizeof to)) != 0) {
        close(client);
        return -1;
    }
    return client;
}

int web_dial(const char *host, uint16_t port) {
    return web_dial_from("127.0.0.1", host, port);
}

void web_send_get(int client, const char *path, const char *headers) {
    require(client >= 0, "nothing listens for %s", path);
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); /* as browsers do */
    buffer request = {0};
    buffer_printf(&request, "GET %s HTTP/1.1\r\nHost: venue\r\n%s\r\n", path, headers);
    send_all(client, &request);
}

int web_ask(uint16_t port, const char *path, const char *headers) {
    int client = web_dial("127.0.0.1", port);
    web_send_get(client, path, headers);
    return client;
}

int web_get(web_site *site, const char *path, const char *headers, buffer *head) {
    int client = web_ask(http_port(site->server), path, headers);
    web_read_head(site, client, head);
    return client;
}

int web_upgrade(web_site *site, const char *path, const char *headers, buffer *head) {
    buffer all = {0};
    buffer_printf(&all, WEB_UPGRADE_HEADERS "%s", headers);
    int client = web_get(site, path, buffer_text(&all), head);
    buffer_free(&all);
    return client;
}

int web_connect(web_site *site, const char *path) {
    buffer head = {0};
    int client = web_upgrade(site, path, "", &head);
    assert_contains(buffer_text(&head), " 101 ");
    buffer_free(&head);
    return client;
}

/* A mask of zeros leaves the payload as it is. */
void web_add_frame(buffer *bytes, uint8_t first_byte, byte_span payload) {
    assert_true(payload.size <= UINT16_MAX);
    bool is_short = payload.size < TWO_BYTE_SIZE;
    const uint8_t head[] = {first_byte, MASKED | (is_short ? (uint8_t)payload.size : TWO_BYTE_SIZE),
                            (uint8_t)(payload.size >> 8), (uint8_t)payload.size};
    buffer_append(bytes, head, is_short ? 2 : 4);
    buffer_append(bytes, &(uint32_t){0}, sizeof(uint32_t));
    buffer_append(bytes, payload.data, payload.size);
}

void web_send_frame(int client, uint8_t first_byte, byte_span payload) {
    buffer frame = {0};
    web_add_frame(&frame, first_byte, payload);
    send_all(client, &frame);
}

static size_t read_number(web_site *site, int client, size_t byte_count) {
    buffer bytes = {0};
    web_read(site, client, &bytes, byte_count);
    size_t number = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        number = number << 8 | bytes.data[i];
    }
    buffer_free(&bytes);
    return number;
}

size_t web_size_byte_count(uint8_t second_byte) {
    return second_byte == EIGHT_BYTE_SIZE ? 8 : second_byte == TWO_BYTE_SIZE ? 2 : 0;
}

uint8_t web_read_frame(web_site *site, int client, buffer *payload) {
    uint8_t first_byte = (uint8_t)read_number(site, client, 1);
    size_t size = read_number(site, client, 1);
    if (size >= TWO_BYTE_SIZE) {
        size = read_number(site, client, web_size_byte_count((uint8_t)size));
    }
    buffer_free(payload);
    return web_read(site, client, payload, size) == size ? first_byte : 0;
}

int web_await_close_code(web_site *site, int client) {
    buffer payload = {0};
    for (uint8_t kind = WEB_BINARY; kind != WEB_CLOSE;) {
        kind = web_read_frame(site, client, &payload);
        require(kind != 0, "the connection closed with no code");
    }
    require(payload.size >= 2, "the close frame has no code");
    int code = payload.data[0] << 8 | payload.data[1];
    buffer_free(&payload);
    return code;
}
