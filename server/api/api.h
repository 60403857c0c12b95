/* The daemon's HTTP routes. docs/http.md describes what each gives. */
#pragma once

#include "server/api/routes/routes.h"

extern const http_route routes[];
extern const size_t route_count;
