/* The daemon's HTTP routes. docs/http.md describes what each gives. */
#pragma once

#include "server/daemon/status.h"
#include "server/http/http.h"
#include "server/rooms/venue.h"

/* The context that the routes are served with. */
typedef struct {
    venue *venue;
    const ticker_stats *ticks;
    const status_source *status;
    int queries_pending;
} route_context;

extern const http_route routes[];
extern const size_t route_count;

void route_results(void *context, http_exchange *exchange);
void route_metrics(void *context, http_exchange *exchange);
