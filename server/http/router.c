#include "server/http/router.h"

#include <sodium.h>
#include <string.h>

/* libwebsockets has already decoded the path and resolved its dots. So that a name can still hold a slash or
 * be "..", a parameter is decoded once more; a percent sign that starts no escape stands for itself. */
static void append_decoded(buffer *text, const char *part, size_t length) {
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = 0;
        bool is_escape = part[i] == '%' && i + 2 < length &&
                         sodium_hex2bin(&byte, 1, part + i + 1, 2, NULL, NULL, NULL) == 0 && byte != 0;
        buffer_append(text, is_escape ? (const char *)&byte : part + i, 1);
        i += is_escape ? 2 : 0;
    }
}

static bool fits(const char *pattern, const char *path, buffer *parameters) {
    while (*pattern && *path) {
        if (*pattern == '{' && *path != '/') {
            size_t name_length = strcspn(pattern + 1, "}"), length = strcspn(path, "/");
            buffer_printf(parameters, "%.*s=", (int)name_length, pattern + 1);
            append_decoded(parameters, path, length);
            buffer_append(parameters, "", 1);
            pattern += name_length + 2;
            path += length;
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return !*pattern && !*path;
}

route_match router_find(const http_route *routes, size_t count, http_method method, const char *path) {
    route_match match = {0};
    for (const http_route *route = routes; route < routes + count && !match.route; route++) {
        match.parameters.size = 0;
        if (!fits(route->path, path, &match.parameters)) {
            continue;
        }
        if (route->method == method) {
            match.route = route;
        } else {
            buffer_printf(&match.allowed, "%s%s%s", match.allowed.size ? ", " : "",
                          http_method_names[route->method], route->method == HTTP_GET ? ", HEAD" : "");
        }
    }
    return match;
}
