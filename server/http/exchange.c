/* An exchange has two owners: the route, until it answers, and the connection, until the answer is sent or it
 * closes. Whichever lets go last frees it. The answer goes out a piece for each turn of the loop, so a large
 * one never holds up a tick.
 *
 * Two habits of libwebsockets 4.1 shape this file. It does not read during a transaction but still polls for
 * input, so a peer that hangs up or sends its next request early would spin the loop. The only switch for
 * that stops output too, so a connection is paused whenever it has to wait, for the route or for room in the
 * socket, and a timer looks for that room. And the library loops for ever on a pipelined request with a body:
 * no route takes a body, so such a request is turned away before it gets that far. */
#include "server/http/exchange.h"

#include <cjson/cJSON.h>
#include <poll.h>
#include <sodium.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/seal.h"

enum { HEAD_SIZE = 1024, CONTENT_TYPE_SIZE = 128, RETRY_US = 10000 };

static const char JSON_TYPE[] = "application/json";

struct http_exchange {
    struct lws *connection; /* NULL once it has closed */
    int patience_seconds;
    buffer query; /* "name=value" strings, decoded, each with its terminator */
    bool wants_body, is_answered, head_is_sent;
    int status;
    char content_type[CONTENT_TYPE_SIZE];
    buffer body;
    page_answer page; /* in place of the body, when it has a status */
    size_t sent;
};

static void exchange_free(http_exchange *exchange) {
    buffer_free(&exchange->query);
    buffer_free(&exchange->body);
    free(exchange);
}

static buffer error_body(const char *text) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "error", text);
    char *printed = cJSON_PrintUnformatted(object);
    buffer body = {0};
    buffer_printf(&body, "%s\n", printed ? printed : "{}");
    cJSON_free(printed);
    cJSON_Delete(object);
    return body;
}

/* `more` is whole header lines. */
static bool send_head(struct lws *connection, int status, const char *type, size_t size, const char *more) {
    uint8_t space[LWS_PRE + HEAD_SIZE];
    uint8_t *start = space + LWS_PRE, *next = start, *end = space + sizeof space;
    if (lws_add_http_common_headers(connection, (unsigned)status, type, size, &next, end)) {
        return false;
    }
    next += lws_snprintf((char *)next, (size_t)(end - next), "x-content-type-options: nosniff\r\n%s%s",
                         strstr(more, "cache-control:") ? "" : "cache-control: no-store\r\n", more);
    return lws_finalize_write_http_header(connection, start, &next, end) == 0;
}

/* libwebsockets wants room in front of what it sends, and keeps what the socket does not take. */
static bool send_piece(struct lws *connection, const uint8_t *data, size_t size) {
    uint8_t space[LWS_PRE + EXCHANGE_PIECE_SIZE];
    memcpy(space + LWS_PRE, data, size);
    return lws_write(connection, space + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}

static bool has_header(struct lws *connection, enum lws_token_indexes header) {
    return lws_hdr_total_length(connection, header) > 0;
}

void exchange_turn_away(struct lws *connection, int status, const char *text) {
    buffer body = error_body(text);
    if (send_head(connection, status, JSON_TYPE, body.size, "allow: GET, HEAD\r\nconnection: close\r\n") &&
        !has_header(connection, WSI_TOKEN_HEAD_URI)) {
        send_piece(connection, body.data, body.size);
    }
    buffer_free(&body);
}

static bool has_body(struct lws *connection) {
    char length[2];
    int size = lws_hdr_copy(connection, length, sizeof length, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    bool has_length = size < 0 || (size > 0 && length[0] != '0');
    return has_length || has_header(connection, WSI_TOKEN_HTTP_TRANSFER_ENCODING);
}

static buffer copy_query(struct lws *connection) {
    buffer query = {0};
    int size = lws_hdr_total_length(connection, WSI_TOKEN_HTTP_URI_ARGS) + 2;
    char *part = memory_new((size_t)size, 1);
    for (int i = 0; lws_hdr_copy_fragment(connection, part, size, WSI_TOKEN_HTTP_URI_ARGS, i) >= 0; i++) {
        buffer_append(&query, part, strlen(part) + 1);
    }
    free(part);
    return query;
}

static void set_paused(struct lws *connection, bool paused) {
    int change = paused ? LWS_RXFLOW_REASON_APPLIES_DISABLE : LWS_RXFLOW_REASON_APPLIES_ENABLE;
    lws_rx_flow_control(connection,
                        change | LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
}

/* Comparing hashes takes the same time whatever the guess, and whatever its length. */
static bool is_from_operator(struct lws *connection, const char *key) {
    static const char scheme[] = "Bearer ";
    char header[512];
    if (!key || lws_hdr_copy(connection, header, sizeof header, WSI_TOKEN_HTTP_AUTHORIZATION) <= 0 ||
        strncasecmp(header, scheme, strlen(scheme)) != 0) {
        return false;
    }
    seal_key given = seal_key_from_text(header + strlen(scheme));
    seal_key expected = seal_key_from_text(key);
    return sodium_memcmp(&given, &expected, sizeof given) == 0;
}

static bool respond_with_page(http_exchange *exchange, const pages *pages, const char *path) {
    char encodings[256] = "", tags[256] = "";
    lws_hdr_copy(exchange->connection, encodings, sizeof encodings, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    lws_hdr_copy(exchange->connection, tags, sizeof tags, WSI_TOKEN_HTTP_IF_NONE_MATCH);
    page_answer *page = &exchange->page;
    if (!pages_answer(pages, &(page_request){path, encodings, tags}, page)) {
        return false;
    }
    exchange->wants_body &= page->status != HTTP_STATUS_NOT_MODIFIED;
    http_respond(exchange, page->status, page->content_type, &(buffer){0});
    return true;
}

static void route(http_exchange *exchange, const http_def *def, const char *path) {
    for (const http_route *route = def->routes; route < def->routes + def->route_count; route++) {
        if (strcmp(route->path, path) != 0) {
            continue;
        }
        if (route->is_for_operator && !is_from_operator(exchange->connection, def->operator_key)) {
            http_respond_error(exchange, HTTP_STATUS_UNAUTHORIZED,
                               "send \"Authorization: Bearer\" and the text of operator.key");
        } else {
            route->handle(def->context, exchange);
        }
        return;
    }
    if (!respond_with_page(exchange, def->pages, path)) {
        http_respond_error(exchange, HTTP_STATUS_NOT_FOUND, "there is nothing at this address");
    }
}

bool exchange_begin(struct lws *connection, const http_def *def, const char *path) {
    bool is_get = has_header(connection, WSI_TOKEN_GET_URI);
    if (!is_get && !has_header(connection, WSI_TOKEN_HEAD_URI)) {
        exchange_turn_away(connection, HTTP_STATUS_METHOD_NOT_ALLOWED, "only GET and HEAD are answered");
        return false;
    }
    if (has_body(connection)) {
        exchange_turn_away(connection, HTTP_STATUS_BAD_REQUEST, "a GET or HEAD request takes no body");
        return false;
    }
    http_exchange *exchange = memory_new(1, sizeof *exchange);
    *exchange = (http_exchange){
        .connection = connection,
        .patience_seconds = (int)def->patience_seconds,
        .query = copy_query(connection),
        .wants_body = is_get,
    };
    lws_set_opaque_user_data(connection, exchange);
    lws_set_timeout(connection, NO_PENDING_TIMEOUT, 0); /* the wait for the answer is not the peer's fault */
    set_paused(connection, true);
    route(exchange, def, path);
    return true;
}

const char *http_query(const http_exchange *exchange, const char *name) {
    size_t length = strlen(name);
    const char *parts = buffer_text(&exchange->query);
    for (const char *part = parts; part < parts + exchange->query.size; part += strlen(part) + 1) {
        if (strncmp(part, name, length) == 0 && (part[length] == '=' || part[length] == '\0')) {
            return part + length + (part[length] == '=');
        }
    }
    return NULL;
}

void exchange_look_for_room(struct lws *connection) {
    bool is_full = poll(&(struct pollfd){.fd = lws_get_socket_fd(connection), .events = POLLOUT}, 1, 0) == 0;
    set_paused(connection, is_full);
    if (is_full) {
        lws_set_timer_usecs(connection, RETRY_US);
    } else {
        lws_callback_on_writable(connection);
    }
}

static void await_room_to_send(http_exchange *exchange) {
    lws_set_timeout(exchange->connection, PENDING_TIMEOUT_HTTP_CONTENT, exchange->patience_seconds);
    exchange_look_for_room(exchange->connection);
}

void http_respond(http_exchange *exchange, int status, const char *content_type, buffer *body) {
    exchange->is_answered = true;
    exchange->status = status;
    text_copy(exchange->content_type, sizeof exchange->content_type, content_type);
    exchange->body = *body;
    *body = (buffer){0};
    if (exchange->connection) {
        await_room_to_send(exchange);
    } else {
        exchange_free(exchange);
    }
}

void http_respond_error(http_exchange *exchange, int status, const char *text) {
    buffer body = error_body(text);
    http_respond(exchange, status, JSON_TYPE, &body);
}

static byte_span body_of(const http_exchange *exchange) {
    return exchange->page.status ? exchange->page.body
                                 : (byte_span){exchange->body.data, exchange->body.size};
}

static bool send_next(http_exchange *exchange) {
    byte_span body = body_of(exchange);
    if (!exchange->head_is_sent) {
        exchange->head_is_sent = true;
        return send_head(exchange->connection, exchange->status, exchange->content_type, body.size,
                         exchange->page.headers);
    }
    size_t left = body.size - exchange->sent;
    size_t size = left < EXCHANGE_PIECE_SIZE ? left : EXCHANGE_PIECE_SIZE;
    exchange->sent += size;
    return send_piece(exchange->connection, body.data + exchange->sent - size, size);
}

/* It finishes a turn after the last piece, when libwebsockets has nothing of it left to send. */
bool exchange_send_more(struct lws *connection) {
    http_exchange *exchange = lws_get_opaque_user_data(connection);
    if (!exchange || !exchange->is_answered) {
        return true;
    }
    if (!exchange->head_is_sent || (exchange->wants_body && exchange->sent < body_of(exchange).size)) {
        bool is_sent = send_next(exchange);
        await_room_to_send(exchange);
        return is_sent;
    }
    exchange_lose_connection(connection);
    return lws_http_transaction_completed(connection) == 0;
}

void exchange_lose_connection(struct lws *connection) {
    http_exchange *exchange = lws_get_opaque_user_data(connection);
    lws_set_opaque_user_data(connection, NULL);
    if (exchange && exchange->is_answered) {
        exchange_free(exchange);
    } else if (exchange) {
        exchange->connection = NULL;
    }
}
