/* Usage and results, for a spreadsheet. */

#include <time.h>

#include "common/json/json_write.h"
#include "server/api/request/async_request.h"
#include "server/api/request/period.h"
#include "server/api/routes/routes.h"
#include "server/store/stored_reports.h"

typedef struct {
    async_request async;
    csv_cursor cursor;
} report_request;

static bool write_results(async_request *async) {
    csv_cursor *cursor = &((report_request *)async)->cursor;
    bool is_read = store_results_csv(async->store, cursor, &async->body, &async->why);
    async->has_more = !cursor->is_done;
    return is_read;
}

static bool write_usage(async_request *async) {
    csv_cursor *cursor = &((report_request *)async)->cursor;
    bool is_read = store_usage_csv(async->store, cursor, &async->body, &async->why);
    async->has_more = !cursor->is_done;
    return is_read;
}

static bool write_totals(async_request *async) {
    stored_usage usage;
    if (!store_sum_usage(async->store, ((report_request *)async)->cursor.span, &usage, &async->why)) {
        return false;
    }
    cJSON *document = cJSON_CreateObject();
    cJSON_AddNumberToObject(document, "bookings", (double)usage.bookings);
    cJSON_AddNumberToObject(document, "guests", (double)usage.guests);
    cJSON_AddNumberToObject(document, "guest_seconds", (double)usage.guest_seconds);
    cJSON_AddNumberToObject(document, "free_play_seconds", (double)usage.free_play_seconds);
    cJSON_AddNumberToObject(document, "matches", (double)usage.matches);
    json_write(document, &async->body);
    return true;
}

/* With a `subject` it is a CSV file, named for that and for today. */
static void start_report(api_context *served, http_exchange *exchange, bool (*write)(async_request *),
                         const char *subject) {
    report_request report = {.async = {.job.lane = LANE_READING, .work = write}};
    period period = PERIOD_ALL;
    if (!period_read(exchange, &period, &report.cursor.span)) {
        return;
    }
    if (subject) {
        char today[16];
        strftime(today, sizeof today, "%F", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
        http_add_header(exchange, "content-disposition", "attachment; filename=\"%s-%s.csv\"", subject,
                        today);
        report.async.content_type = "text/csv; charset=utf-8";
    }
    async_request_start(served, exchange, &report.async, sizeof report);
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
