/* The stretch of time that a report covers, by the server's own time zone. */
#pragma once

#include "server/http/http.h"
#include "server/store/stored_reports.h"

typedef enum { PERIOD_TODAY, PERIOD_WEEK, PERIOD_ALL, PERIOD_COUNT } period;

extern const char *const period_names[PERIOD_COUNT];

/* A day starts at midnight, and a week on Monday. */
time_span period_span(period period, int64_t now);

/* From ?period=, which is all time when absent; or from ?from= and ?to=, which are days and both count.
 * False means that it has answered. */
bool period_read(http_exchange *exchange, period *chosen, time_span *span);
