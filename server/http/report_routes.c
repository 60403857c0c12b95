/* Usage and results, for a spreadsheet. */

#include <time.h>

#include "common/json/json_write.h"
#include "server/http/errand.h"
#include "server/http/period.h"

typedef struct {
    errand errand;
    time_span span;
} report_errand;

static bool write_results(errand *errand) {
    return store_results_csv(errand->store, ((report_errand *)errand)->span, &errand->body, &errand->why);
}

static bool write_usage(errand *errand) {
    return store_usage_csv(errand->store, ((report_errand *)errand)->span, &errand->body, &errand->why);
}

static bool write_totals(errand *errand) {
    stored_usage usage;
    if (!store_sum_usage(errand->store, ((report_errand *)errand)->span, &usage, &errand->why)) {
        return false;
    }
    cJSON *document = cJSON_CreateObject();
    cJSON_AddNumberToObject(document, "bookings", (double)usage.bookings);
    cJSON_AddNumberToObject(document, "guests", (double)usage.guests);
    cJSON_AddNumberToObject(document, "guest_seconds", (double)usage.guest_seconds);
    cJSON_AddNumberToObject(document, "matches", (double)usage.matches);
    json_write(document, &errand->body);
    return true;
}

/* With a `subject` it is a CSV file, named for that and for today. */
static void start_report(route_context *served, http_exchange *exchange, bool (*write)(errand *),
                         const char *subject) {
    report_errand report = {.errand = {.job.lane = LANE_STORAGE, .work = write}};
    period period = PERIOD_ALL;
    if (!period_read(exchange, &period, &report.span)) {
        return;
    }
    if (subject) {
        char today[16];
        strftime(today, sizeof today, "%F", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
        http_add_header(exchange, "content-disposition", "attachment; filename=\"%s-%s.csv\"", subject,
                        today);
        report.errand.content_type = "text/csv; charset=utf-8";
    }
    errand_start(served, exchange, &report.errand, sizeof report);
}

void route_results_csv(void *context, http_exchange *exchange) {
    start_report(context, exchange, write_results, "results");
}

void route_usage_csv(void *context, http_exchange *exchange) {
    start_report(context, exchange, write_usage, "usage");
}

void route_usage(void *context, http_exchange *exchange) {
    start_report(context, exchange, write_totals, NULL);
}
