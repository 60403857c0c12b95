/* The answer goes out a piece for each turn of the loop, so a large one never holds up a tick. */
#include <poll.h>
#include <stdarg.h>

#include "common/base/text.h"
#include "common/json/json_write.h"
#include "server/http/exchange.h"

enum { HEAD_SIZE = 2048, RETRY_US = 10000 };

static const char JSON_TYPE[] = "application/json";

static buffer error_body(const char *field, const char *text) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "error", text);
    if (*field) {
        cJSON_AddStringToObject(object, "field", field);
    }
    char *printed = cJSON_PrintUnformatted(object);
    buffer body = {0};
    buffer_printf(&body, "%s\n", printed ? printed : "{}");
    cJSON_free(printed);
    cJSON_Delete(object);
    return body;
}

/* `more` is whole header lines. */
static bool send_head(struct lws *connection, int status, const char *type, lws_filepos_t size,
                      const char *more) {
    uint8_t space[LWS_PRE + HEAD_SIZE];
    uint8_t *start = space + LWS_PRE, *next = start, *end = space + sizeof space;
    if (lws_add_http_common_headers(connection, (unsigned)status, type, size, &next, end)) {
        return false;
    }
    next += lws_snprintf(
        (char *)next, (size_t)(end - next), "%sx-content-type-options: nosniff\r\n%s%s",
        size == LWS_ILLEGAL_HTTP_CONTENT_LEN ? "" : "connection: close\r\n", /* or the library has */
        strstr(more, "cache-control:") ? "" : "cache-control: no-store\r\n", more);
    return lws_finalize_write_http_header(connection, start, &next, end) == 0;
}

/* libwebsockets wants room in front of what it sends, and keeps what the socket does not take. */
static bool send_piece(struct lws *connection, const uint8_t *data, size_t size) {
    uint8_t space[LWS_PRE + EXCHANGE_PIECE_SIZE];
    memcpy(space + LWS_PRE, data, size);
    return lws_write(connection, space + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}

bool exchange_send_go_ahead(struct lws *connection) {
    static const char head[] = "HTTP/1.1 100 Continue\r\n\r\n";
    return send_piece(connection, (const uint8_t *)head, strlen(head));
}

void exchange_turn_away(struct lws *connection, int status, const char *text) {
    buffer body = error_body("", text);
    if (send_head(connection, status, JSON_TYPE, body.size, "") &&
        lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) == 0) {
        send_piece(connection, body.data, body.size);
    }
    buffer_free(&body);
}

void exchange_set_paused(struct lws *connection, bool paused) {
    int change = paused ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE;
    lws_rx_flow_control(connection,
                        change | LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
}

void exchange_await_room(http_exchange *exchange) {
    lws_set_timeout(exchange->connection, PENDING_TIMEOUT_HTTP_CONTENT, (int)exchange->def->patience_seconds);
    exchange_look_for_room(exchange->connection);
}

void http_add_header(http_exchange *exchange, const char *name, const char *format, ...) {
    char value[HEAD_SIZE / 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    buffer_printf(&exchange->headers, "%s: %.*s\r\n", name, (int)strcspn(value, "\r\n"), value);
}

void exchange_look_for_room(struct lws *connection) {
    bool is_full = poll(&(struct pollfd){.fd = lws_get_socket_fd(connection), .events = POLLOUT}, 1, 0) == 0;
    exchange_set_paused(connection, is_full);
    if (is_full) {
        lws_set_timer_usecs(connection, RETRY_US);
    } else {
        lws_callback_on_writable(connection);
    }
}

/* Takes the part. Chunks let a peer tell a whole body from one that was cut short. */
static buffer frame_part(const http_exchange *exchange, buffer *part, bool is_last) {
    buffer framed = {0};
    bool is_chunk = exchange->request.takes_chunks && part->size > 0;
    if (is_chunk) {
        buffer_printf(&framed, "%zx\r\n", part->size);
    }
    buffer_append(&framed, part->data, part->size);
    buffer_printf(&framed, "%s%s", is_chunk ? "\r\n" : "",
                  exchange->request.takes_chunks && is_last ? "0\r\n\r\n" : "");
    buffer_free(part);
    return framed;
}

void http_respond_part(http_exchange *exchange, const char *content_type, buffer *part,
                       http_continuation *more, void *context) {
    if (!exchange->is_in_parts && exchange->request.takes_chunks) {
        http_add_header(exchange, "transfer-encoding", "chunked");
    }
    exchange->is_in_parts = true;
    exchange->more = more;
    exchange->more_context = context;
    http_respond(exchange, HTTP_STATUS_OK, content_type, part);
}

void http_respond(http_exchange *exchange, int status, const char *content_type, buffer *body) {
    exchange->is_answered = true;
    exchange->status = status;
    text_copy(exchange->content_type, sizeof exchange->content_type, content_type);
    if (exchange->is_in_parts && status != HTTP_STATUS_OK) {
        buffer_free(body);
    } else {
        exchange->body = exchange->is_in_parts ? frame_part(exchange, body, !exchange->more) : *body;
    }
    *body = (buffer){0};
    if (!exchange->connection) {
        exchange_free(exchange);
    } else if (exchange->awaited == 0) {
        exchange_await_room(exchange);
    }
}

void http_respond_json(http_exchange *exchange, int status, cJSON *document) {
    buffer body = {0};
    json_write(document, &body);
    http_respond(exchange, status, JSON_TYPE, &body);
}

void http_respond_done(http_exchange *exchange) {
    buffer body = {0};
    buffer_printf(&body, "{}\n");
    http_respond(exchange, HTTP_STATUS_OK, JSON_TYPE, &body);
}

void http_respond_field_error(http_exchange *exchange, int status, const char *field, const char *text) {
    buffer body = error_body(field, text);
    http_respond(exchange, status, JSON_TYPE, &body);
}

void http_respond_error(http_exchange *exchange, int status, const char *text) {
    http_respond_field_error(exchange, status, "", text);
}

static byte_span body_of(const http_exchange *exchange) {
    return exchange->page.status ? exchange->page.body
                                 : (byte_span){exchange->body.data, exchange->body.size};
}

static bool send_next(http_exchange *exchange) {
    byte_span body = body_of(exchange);
    if (!exchange->head_is_sent) {
        exchange->head_is_sent = true;
        return send_head(exchange->connection, exchange->status, exchange->content_type,
                         exchange->is_in_parts ? LWS_ILLEGAL_HTTP_CONTENT_LEN : body.size,
                         exchange->page.status ? exchange->page.headers : buffer_text(&exchange->headers));
    }
    size_t left = body.size - exchange->sent;
    size_t size = left < EXCHANGE_PIECE_SIZE ? left : EXCHANGE_PIECE_SIZE;
    exchange->sent += size;
    return send_piece(exchange->connection, body.data + exchange->sent - size, size);
}

/* The exchange is the route's again, as it was before its first answer. */
static void ask_for_next_part(http_exchange *exchange) {
    http_continuation *more = exchange->more;
    exchange->more = NULL;
    exchange->is_answered = false;
    exchange->sent = 0;
    buffer_free(&exchange->body);
    lws_set_timeout(exchange->connection, NO_PENDING_TIMEOUT, 0);
    exchange_set_paused(exchange->connection, true);
    more(exchange->more_context, true);
}

/* It finishes a turn after the last piece, when libwebsockets has nothing of it left to send. */
bool exchange_send_more(struct lws *connection) {
    http_exchange *exchange = lws_get_opaque_user_data(connection);
    if (!exchange || !exchange->is_answered || exchange->awaited > 0) {
        return true;
    }
    bool wants_body = !exchange->request.is_head && exchange->status != HTTP_STATUS_NOT_MODIFIED;
    if (!exchange->head_is_sent || (wants_body && exchange->sent < body_of(exchange).size)) {
        bool is_sent = send_next(exchange);
        exchange_await_room(exchange);
        return is_sent;
    }
    if (wants_body && exchange->more) {
        ask_for_next_part(exchange);
        return true;
    }
    return false;
}
