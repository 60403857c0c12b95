/* Whether a browser's request really comes from one of our own pages. */
#pragma once

#include "server/http/request.h"

typedef enum {
    ORIGIN_FOREIGN, /* or absent */
    ORIGIN_OWN,     /* the scheme, host and port that the request was sent to */
    ORIGIN_PROXY,   /* that host, but a proxy has ended the TLS or dropped the port, as `Host $host` does */
} origin_kind;

origin_kind origin_of(const http_request *request);
bool origin_names_host(const http_request *request); /* with the same port, by either scheme */
bool origin_is_https(const http_request *request);

/* Whether the address in the browser is a proxy's. A hint for making links: nothing is allowed by it. */
bool origin_is_behind_proxy(const http_request *request, uint16_t own_port);

/* A site can point its own name at this server, and its pages then pass for ours (DNS rebinding). So a name
 * counts only if no stranger can own it: an address, a name that exists only on a LAN, `own_name`, or any
 * name for which the browser accepted a certificate. */
bool origin_host_is_trusted(const http_request *request, const char *own_name);
