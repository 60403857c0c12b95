#include "server/api/request/period.h"

#include <string.h>
#include <time.h>

const char *const period_names[PERIOD_COUNT] = {"today", "week", "all"};

/* Counting in calendar days keeps it right when the clocks change. */
static int64_t midnight(const struct tm *day, int days_later) {
    return mktime(&(struct tm){.tm_year = day->tm_year,
                               .tm_mon = day->tm_mon,
                               .tm_mday = day->tm_mday + days_later,
                               .tm_isdst = -1});
}

time_span period_span(period period, int64_t now) {
    if (period == PERIOD_ALL) {
        return (time_span){0, INT64_MAX};
    }
    struct tm today;
    localtime_r(&(time_t){now}, &today);
    int days = period == PERIOD_WEEK ? 7 : 1;
    int days_back = period == PERIOD_WEEK ? (today.tm_wday + 6) % 7 : 0;
    return (time_span){midnight(&today, -days_back), midnight(&today, days - days_back)};
}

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
    *seconds = midnight(&day, days_later);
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
