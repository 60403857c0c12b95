/* An exchange has two owners: the route, until it answers, and the connection, until the answer is sent or it
 * closes. Whichever lets go last frees it.
 *
 * Two habits of libwebsockets 4.1 shape this file. It does not read during a transaction but still polls for
 * input, so a peer that hangs up or sends more would spin the loop. The only switch for that stops output
 * too, so a connection is paused whenever it has to wait, for the route or for room in the socket, and a
 * timer looks for that room. And it loops for ever on a request with a body that it read together with the
 * request before, which it gives no way to tell. So there is no request before: every answer closes its
 * connection. */
#include "server/http/exchange.h"

#include "common/base/memory.h"

void exchange_free(http_exchange *exchange) {
    if (exchange->more) {
        exchange->more(exchange->more_context, false);
    }
    buffer_free(&exchange->match.parameters);
    buffer_free(&exchange->match.allowed);
    buffer_free(&exchange->query);
    buffer_free(&exchange->request_body);
    buffer_free(&exchange->headers);
    buffer_free(&exchange->body);
    free(exchange);
}

static bool has_header(struct lws *connection, enum lws_token_indexes header) {
    return lws_hdr_total_length(connection, header) > 0;
}

/* False if the header is there and is no number. */
static bool read_body_size(struct lws *connection, size_t *size) {
    char text[16];
    int length = lws_hdr_copy(connection, text, sizeof text, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    *size = length > 0 ? strtoull(text, NULL, 10) : 0;
    return length == 0 || (length > 0 && strspn(text, "0123456789") == (size_t)length);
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

static int admit_operator(http_exchange *exchange, reason *why) {
    const http_def *def = exchange->def;
    reason_set(why, "this server has no operator");
    int status = def->admit_operator ? def->admit_operator(def->context, &exchange->request, why)
                                     : HTTP_STATUS_UNAUTHORIZED;
    if (status == HTTP_STATUS_UNAUTHORIZED) {
        http_add_header(exchange, "www-authenticate", "Bearer");
    }
    return status;
}

/* The status that turns the request down before its body is read, or 0. */
static int find_objection(http_exchange *exchange, reason *why) {
    const http_route *route = exchange->match.route;
    const char *allowed = buffer_text(&exchange->match.allowed);
    if (!route && *allowed) {
        http_add_header(exchange, "allow", "%s", allowed);
        reason_set(why, "this address answers only %s", allowed);
        return HTTP_STATUS_METHOD_NOT_ALLOWED;
    }
    if (!route) {
        reason_set(why, "there is nothing at this address");
        return HTTP_STATUS_NOT_FOUND;
    }
    int status = route->is_for_operator ? admit_operator(exchange, why) : 0;
    if (status) {
        return status;
    }
    size_t limit = route->max_body_size ? route->max_body_size : HTTP_DEFAULT_MAX_BODY_SIZE;
    if (exchange->awaited > limit) {
        reason_set(why, "this is too large: %zu kB, where the most is %zu kB",
                   (exchange->awaited + 999) / 1000, limit / 1000);
        return HTTP_STATUS_REQ_ENTITY_TOO_LARGE;
    }
    return 0;
}

static void finish_reading(http_exchange *exchange) {
    if (exchange->is_answered) {
        exchange_await_room(exchange);
        return;
    }
    exchange->is_with_route = true;
    /* The wait for the answer is not the peer's fault. */
    lws_set_timeout(exchange->connection, NO_PENDING_TIMEOUT, 0);
    exchange_set_paused(exchange->connection, true);
    exchange->match.route->handle(exchange->def->context, exchange);
}

/* Closing on unread bytes resets the connection, which can lose the answer. So a small body is read even when
 * it is not wanted. */
static void refuse_request(http_exchange *exchange, int status, const char *text) {
    if (exchange->awaited > HTTP_DEFAULT_MAX_BODY_SIZE ||
        has_header(exchange->connection, WSI_TOKEN_HTTP_EXPECT)) {
        exchange->awaited = 0;
    }
    http_respond_error(exchange, status, text);
}

static bool invite_body(http_exchange *exchange) {
    lws_set_timeout(exchange->connection, PENDING_TIMEOUT_HTTP_CONTENT, (int)exchange->def->patience_seconds);
    buffer_reserve(&exchange->request_body, exchange->awaited);
    return !has_header(exchange->connection, WSI_TOKEN_HTTP_EXPECT) ||
           exchange_send_go_ahead(exchange->connection);
}

static bool respond_with_page(http_exchange *exchange, const char *path) {
    char encodings[256] = "", tags[256] = "";
    lws_hdr_copy(exchange->connection, encodings, sizeof encodings, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    lws_hdr_copy(exchange->connection, tags, sizeof tags, WSI_TOKEN_HTTP_IF_NONE_MATCH);
    page_answer *page = &exchange->page;
    if (exchange->match.route || exchange->request.method != HTTP_GET ||
        !pages_answer(exchange->def->pages, &(page_request){path, encodings, tags}, page)) {
        return false;
    }
    exchange->awaited = 0;
    http_respond(exchange, page->status, page->content_type, &(buffer){0});
    return true;
}

bool exchange_begin(struct lws *connection, const http_def *def, const char *path) {
    size_t body_size = 0;
    if (lws_get_opaque_user_data(connection)) {
        return false;
    }
    if (!read_body_size(connection, &body_size) || has_header(connection, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
        exchange_turn_away(connection, HTTP_STATUS_LENGTH_REQUIRED, "give the body's size as Content-Length");
        return false;
    }
    http_request request;
    if (!request_read(&request, connection)) {
        exchange_turn_away(connection, HTTP_STATUS_BAD_REQUEST, "a header is too long");
        return false;
    }
    http_exchange *exchange = memory_new(1, sizeof *exchange);
    exchange->connection = connection;
    exchange->def = def;
    exchange->query = copy_query(connection);
    exchange->awaited = body_size;
    exchange->request = request;
    exchange->match = router_find(def->routes, def->route_count, exchange->request.method, path);
    lws_set_opaque_user_data(connection, exchange);
    if (respond_with_page(exchange, path)) {
        return true;
    }
    reason why;
    int objection = find_objection(exchange, &why);
    if (objection) {
        refuse_request(exchange, objection, why.text);
    } else if (exchange->awaited > 0) {
        return invite_body(exchange);
    } else {
        finish_reading(exchange);
    }
    return true;
}

void exchange_receive(struct lws *connection, const void *data, size_t size) {
    http_exchange *exchange = lws_get_opaque_user_data(connection);
    if (!exchange || exchange->awaited == 0) {
        return;
    }
    size = size < exchange->awaited ? size : exchange->awaited;
    if (!exchange->is_answered) {
        buffer_append(&exchange->request_body, data, size);
    }
    exchange->awaited -= size;
    if (exchange->awaited == 0) {
        finish_reading(exchange);
    }
}

static const char *find_value(const buffer *pairs, const char *name) {
    size_t length = strlen(name);
    for (size_t at = 0; at < pairs->size; at += strlen(buffer_text(pairs) + at) + 1) {
        const char *part = buffer_text(pairs) + at;
        if (strncmp(part, name, length) == 0 && (part[length] == '=' || part[length] == '\0')) {
            return part + length + (part[length] == '=');
        }
    }
    return NULL;
}

const char *http_query(const http_exchange *exchange, const char *name) {
    return find_value(&exchange->query, name);
}

const char *http_parameter(const http_exchange *exchange, const char *name) {
    const char *value = find_value(&exchange->match.parameters, name);
    return value ? value : "";
}

const http_request *http_request_of(const http_exchange *exchange) {
    return &exchange->request;
}

buffer *http_body(http_exchange *exchange) {
    return &exchange->request_body;
}

void exchange_lose_connection(struct lws *connection) {
    http_exchange *exchange = lws_get_opaque_user_data(connection);
    lws_set_opaque_user_data(connection, NULL);
    if (exchange && (exchange->is_answered || !exchange->is_with_route)) {
        exchange_free(exchange);
    } else if (exchange) {
        exchange->connection = NULL;
    }
}
