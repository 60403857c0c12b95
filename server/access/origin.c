#include "server/access/origin.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };

bool origin_is_https(const http_request *request) {
    return strncmp(request->origin, "https://", strlen("https://")) == 0;
}

bool origin_names_host(const http_request *request) {
    const char *host = strstr(request->origin, "://");
    return host && strcasecmp(host + strlen("://"), request->host) == 0;
}

static bool is_port(const char *text) {
    return text[0] == ':' && text[1] && strspn(text + 1, "0123456789") == strlen(text + 1);
}

origin_kind origin_of(const http_request *request) {
    bool is_https = origin_is_https(request);
    if (!is_https && (request->is_secure || strncmp(request->origin, "http://", strlen("http://")) != 0)) {
        return ORIGIN_FOREIGN;
    }
    const char *host = request->origin + strlen(is_https ? "https://" : "http://");
    size_t length = strlen(request->host);
    if (length == 0 || strncasecmp(host, request->host, length) != 0) {
        return ORIGIN_FOREIGN;
    }
    if (host[length] == '\0') {
        return is_https == request->is_secure ? ORIGIN_OWN : ORIGIN_PROXY;
    }
    return is_port(host + length) ? ORIGIN_PROXY : ORIGIN_FOREIGN;
}

bool origin_is_behind_proxy(const http_request *request, uint16_t own_port) {
    const char *port = strrchr(request->host, ':');
    long dialled = port ? strtol(port + 1, NULL, 10) : request->is_secure ? HTTPS_PORT : HTTP_PORT;
    return request->is_forwarded || (address_is_own(request->address) && dialled != own_port);
}

static bool is_local_name(const char *name) {
    static const char *const endings[] = {".local", ".lan", ".home", ".internal", ".home.arpa", ".localhost"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (length > strlen(endings[i]) && strcasecmp(name + length - strlen(endings[i]), endings[i]) == 0) {
            return true;
        }
    }
    return length > 0 && !strchr(name, '.');
}

bool origin_host_is_trusted(const http_request *request, const char *own_name) {
    char name[REQUEST_HEADER_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(request->host, ":"), request->host);
    return request->is_secure || origin_is_https(request) ||
           inet_pton(AF_INET, name, &(struct in_addr){0}) == 1 || is_local_name(name) ||
           (*own_name && strcasecmp(name, own_name) == 0);
}
