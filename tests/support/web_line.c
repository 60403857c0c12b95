#include "tests/support/web_line.h"

#include <errno.h>
#include <unistd.h>

#include "tests/support/check.h"
#include "tests/support/web_client.h"

enum { PING = 0x89, PONG = 0x8A, ABNORMAL_CLOSURE = 1006 };

void web_line_close(web_line *line) {
    if (line->call != 0) {
        close(line->socket);
    }
    buffer_free(&line->incoming);
    line->call = 0;
    line->is_upgraded = false;
}

static void lose(web_line *line, uint32_t code) {
    web_dialer_closed(line->dialer, code);
    web_line_close(line);
}

/* Each of these two returns how many bytes it took, or 0 until there are enough. */
static size_t take_head(web_line *line, byte_span rest) {
    const uint8_t *end = memmem(rest.data, rest.size, "\r\n\r\n", 4);
    if (!end) {
        return 0;
    }
    assert_contains((const char *)rest.data, " 101 ");
    line->is_upgraded = true;
    web_dialer_opened(line->dialer);
    return (size_t)(end + 4 - rest.data);
}

static size_t take_frame(web_line *line, byte_span rest) {
    size_t head_size = rest.size < 2 ? 2 : 2 + web_size_byte_count(rest.data[1]);
    if (rest.size < head_size) {
        return 0;
    }
    byte_span payload = {rest.data + head_size, head_size == 2 ? rest.data[1] : 0};
    for (size_t i = 2; i < head_size; i++) {
        payload.size = payload.size << 8 | rest.data[i];
    }
    if (rest.size - head_size < payload.size) {
        return 0;
    }
    if (rest.data[0] == WEB_CLOSE) {
        lose(line, (uint32_t)(payload.data[0] << 8 | payload.data[1]));
        return 0;
    }
    if (rest.data[0] == PING) {
        web_send_frame(line->socket, PONG, payload);
    } else {
        line->messages_received++;
        web_dialer_received(line->dialer, payload);
    }
    return head_size + payload.size;
}

static void take_all(web_line *line) {
    buffer *incoming = &line->incoming;
    while (incoming->size > 0) {
        size_t taken =
            (line->is_upgraded ? take_frame : take_head)(line, (byte_span){incoming->data, incoming->size});
        if (taken == 0) {
            return;
        }
        incoming->size -= taken;
        memmove(incoming->data, incoming->data + taken, incoming->size);
    }
}

void web_line_receive(web_line *line) {
    while (line->call != 0 && !line->is_deaf) {
        uint8_t piece[1 << 16];
        ssize_t got = recv(line->socket, piece, sizeof piece, MSG_DONTWAIT);
        if (got <= 0) {
            if (got == 0 || errno != EAGAIN) {
                lose(line, ABNORMAL_CLOSURE);
            }
            return;
        }
        line->bytes_received += (uint64_t)got;
        buffer_append(&line->incoming, piece, (size_t)got);
        take_all(line);
    }
}

static int dial(const web_line *line) {
    int socket = web_dial_from("0.0.0.0", line->host ? line->host : "127.0.0.1", line->port);
    web_send_get(socket, "/watch/socket", WEB_UPGRADE_HEADERS);
    return socket;
}

void web_line_send(web_line *line, double now) {
    uint32_t call = web_dialer_call(line->dialer);
    if (call != line->call) {
        web_line_close(line);
        line->call = call;
        line->socket = call == 0 ? -1 : dial(line);
    }
    for (byte_span message;
         line->is_upgraded && (message = web_dialer_take_message(line->dialer, now)).size > 0;) {
        web_send_frame(line->socket, WEB_BINARY, message);
    }
}
