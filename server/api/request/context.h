/* What the routes are served with. */
#pragma once

#include "server/access/gate.h"
#include "server/api/json/status_json.h"
#include "server/http/http.h"

typedef struct {
    venue *venue;
    const ticker_stats *ticks;
    const status_source *status;
    gate gate;
    struct async_request *async_requests; /* those that wait or run */
} api_context;

static inline venue *venue_of(void *context) {
    return ((api_context *)context)->venue;
}
