/* The daemon's HTTP routes. docs/http.md describes what each gives. */
#pragma once

#include "server/access/gate.h"
#include "server/daemon/status.h"
#include "server/http/http.h"
#include "server/http/live.h"
#include "server/rooms/venue.h"

/* The context that the routes are served with. */
typedef struct route_context {
    venue *venue;
    const ticker_stats *ticks;
    const status_source *status;
    gate gate;
    live_feed live;
    int public_errands, operator_errands;
} route_context;

extern const http_route routes[];
extern const size_t route_count;

int routes_admit_operator(void *context, const http_request *request, reason *why);

/* All that the console shows, for the live feed. Nothing in it may change with each tick. */
cJSON *routes_describe_venue(const route_context *served);

typedef void route_handler(void *context, http_exchange *exchange);

route_handler route_metrics;
route_handler route_results;
route_handler route_session, route_sign_in, route_sign_out, route_set_password;
