/* The stretch of time that a report covers, by the server's own time zone. */
#pragma once

#include "server/base/calendar.h"
#include "server/http/http.h"

extern const char *const period_names[PERIOD_COUNT];

/* From ?period=, which is all time when absent; or from ?from= and ?to=, which are days and both count.
 * False means that it has answered. */
bool period_read(http_exchange *exchange, period *chosen, time_span *span);
