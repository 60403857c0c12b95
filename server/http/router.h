/* Finds the route for a method and a path. Only server/http includes this. */
#pragma once

#include "server/http/http.h"

typedef struct {
    const http_route *route; /* or NULL */
    buffer parameters;       /* "name=value" strings, each with its terminator */
    buffer allowed;          /* without a route: the methods that the path does have, for an Allow header */
} route_match;

/* The first that fits. Free both buffers. */
route_match router_find(const http_route *routes, size_t count, http_method method, const char *path);
