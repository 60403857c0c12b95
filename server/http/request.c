#include "server/http/request.h"

#include <libwebsockets.h>

#include "common/base/text.h"

const char *const http_method_names[HTTP_METHOD_COUNT] = {"GET", "POST", "PUT", "PATCH", "DELETE"};

static http_method read_method(struct lws *connection) {
    static const enum lws_token_indexes tokens[HTTP_METHOD_COUNT] = {
        WSI_TOKEN_GET_URI, WSI_TOKEN_POST_URI, WSI_TOKEN_PUT_URI, WSI_TOKEN_PATCH_URI, WSI_TOKEN_DELETE_URI};
    http_method method = HTTP_GET;
    while (method < HTTP_METHOD_COUNT && lws_hdr_total_length(connection, tokens[method]) == 0) {
        method++;
    }
    return method;
}

static bool copy_header(struct lws *connection, enum lws_token_indexes header, char *text, size_t size) {
    return lws_hdr_copy(connection, text, (int)size, header) >= 0;
}

struct in_addr socket_peer_address(int descriptor) {
    struct sockaddr_in peer = {0};
    socklen_t size = sizeof peer;
    return getpeername(descriptor, (struct sockaddr *)&peer, &size) == 0 ? peer.sin_addr
                                                                         : (struct in_addr){0};
}

bool address_is_own(struct in_addr address) {
    return address.s_addr == htonl(INADDR_LOOPBACK);
}

bool request_read(http_request *request, struct lws *connection) {
    request->is_head = lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) > 0;
    request->method = request->is_head ? HTTP_GET : read_method(connection);
    request->is_secure = lws_is_ssl(connection);
    char version[16] = "";
    copy_header(connection, WSI_TOKEN_HTTP, version, sizeof version);
    request->takes_chunks = strcasecmp(version, "HTTP/1.0") != 0;
    request->is_forwarded = lws_hdr_total_length(connection, WSI_TOKEN_X_FORWARDED_FOR) > 0;
    request->address = socket_peer_address(lws_get_socket_fd(connection));
    return copy_header(connection, WSI_TOKEN_HOST, request->host, sizeof request->host) &&
           copy_header(connection, WSI_TOKEN_ORIGIN, request->origin, sizeof request->origin) &&
           copy_header(connection, WSI_TOKEN_HTTP_AUTHORIZATION, request->authorization,
                       sizeof request->authorization) &&
           copy_header(connection, WSI_TOKEN_HTTP_COOKIE, request->cookies, sizeof request->cookies);
}

bool request_cookie(const http_request *request, const char *name, char *value, size_t size) {
    size_t name_length = strlen(name);
    for (const char *cookie = request->cookies; *cookie; cookie += strspn(cookie, "; ")) {
        size_t length = strcspn(cookie, ";");
        if (strncmp(cookie, name, name_length) == 0 && cookie[name_length] == '=') {
            size_t value_size = length - name_length;
            text_copy(value, value_size < size ? value_size : size, cookie + name_length + 1);
            return value_size <= size;
        }
        cookie += length;
    }
    return false;
}
