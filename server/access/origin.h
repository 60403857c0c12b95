/* Whether a browser's request really comes from one of our own pages. */
#pragma once

#include "server/http/request.h"

/* Whether the Origin header is there, and names the host and port that the request was sent to. */
bool origin_is_own(const http_request *request);

/* A site can point its own name at this server, and its pages then pass for ours (DNS rebinding). So a name
 * counts only if no stranger can own it: an address, a name that exists only on a LAN, `own_name`, or any
 * name for which the browser accepted our certificate. */
bool origin_host_is_trusted(const http_request *request, const char *own_name);
