/* Days and weeks, by the server's own time zone. */
#pragma once

#include <stdint.h>
#include <time.h>

/* In seconds since 1970; `until` is not part of it. */
typedef struct {
    int64_t from, until;
} time_span;

/* These numbers are stored. */
typedef enum { PERIOD_TODAY, PERIOD_WEEK, PERIOD_ALL, PERIOD_COUNT } period;

/* A day starts at midnight, and a week on Monday. */
time_span period_span(period period, int64_t now);

int64_t calendar_midnight(const struct tm *day, int days_later);
