#include "server/access/origin.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"

static bool is_scheme_and_host(const char *origin, const char *scheme, const char *host) {
    return strncmp(origin, scheme, strlen(scheme)) == 0 && strcasecmp(origin + strlen(scheme), host) == 0;
}

/* A plain request from an https page has come through the venue's own proxy. */
bool origin_is_own(const http_request *request) {
    return is_scheme_and_host(request->origin, "https://", request->host) ||
           (!request->is_secure && is_scheme_and_host(request->origin, "http://", request->host));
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
    return request->is_secure || inet_pton(AF_INET, name, &(struct in_addr){0}) == 1 || is_local_name(name) ||
           (*own_name && strcasecmp(name, own_name) == 0);
}
