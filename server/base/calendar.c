#include "server/base/calendar.h"

/* Counting in calendar days keeps it right when the clocks change. */
int64_t calendar_midnight(const struct tm *day, int days_later) {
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
    return (time_span){calendar_midnight(&today, -days_back), calendar_midnight(&today, days - days_back)};
}
