/* How the daemon is doing, as one JSON object: for `chicane status`, /api/status and the console. */
#pragma once

#include <cjson/cJSON.h>

#include "server/base/ticker.h"
#include "server/net/hosts.h"
#include "server/venue/venue.h"

enum { STATUS_LOW_DISK_BYTES = 200 * 1000 * 1000 };

typedef struct {
    const venue *venue;
    const ticker_stats *ticks;
    const char *bind;
    const char *scheme; /* "http" or "https" */
    uint16_t port, http_port;
    uint64_t started_ns; /* by uv_hrtime */
} status_source;

/* Appends the document. docs/http.md lists its members. */
void status_write(const status_source *source, buffer *text);

/* Where the server can be reached, the best address first. */
host_list status_hosts(const status_source *source);

/* Adds its "storage" member alone. */
void status_add_storage(const venue *venue, cJSON *object);
