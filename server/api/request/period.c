#include "server/api/request/period.h"

#include <string.h>
#include <time.h>

const char *const period_names[PERIOD_COUNT] = {"today", "week", "all"};

/* strptime takes 31 for any month. */
static bool is_in_calendar(struct tm day) {
    int month = day.tm_mon;
    timegm(&day);
    return day.tm_mon == month;
}

static bool read_day(http_exchange *exchange, const char *name, int days_later, int64_t *seconds) {
    const char *text = http_query(exchange, name);
    if (!text) {
        return true;
    }
    struct tm day = {0};
    const char *end = strptime(text, "%Y-%m-%d", &day);
    if (!end || *end) {
        http_respond_field_error(exchange, 400, name, "expected a day such as 2027-01-31");
        return false;
    }
    if (!is_in_calendar(day)) {
        http_respond_field_error(exchange, 400, name, "that month has no such day");
        return false;
    }
    *seconds = calendar_midnight(&day, days_later);
    return true;
}

/* A first day with no last runs on for ever, whatever the period. */
static bool read_days(http_exchange *exchange, time_span *span) {
    span->until = http_query(exchange, "from") ? INT64_MAX : span->until;
    if (!read_day(exchange, "from", 0, &span->from) || !read_day(exchange, "to", 1, &span->until)) {
        return false;
    }
    if (span->from >= span->until) {
        http_respond_field_error(exchange, 400, "to", "the last day is before the first");
    }
    return span->from < span->until;
}

bool period_read(http_exchange *exchange, period *chosen, time_span *span) {
    const char *name = http_query(exchange, "period");
    *chosen = name ? PERIOD_TODAY : PERIOD_ALL;
    while (name && *chosen < PERIOD_COUNT && strcmp(name, period_names[*chosen]) != 0) {
        ++*chosen;
    }
    if (*chosen == PERIOD_COUNT) {
        http_respond_field_error(exchange, 400, "period", "expected \"today\", \"week\" or \"all\"");
        return false;
    }
    *span = period_span(*chosen, time(NULL));
    return read_days(exchange, span);
}
