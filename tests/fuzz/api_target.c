/* The operator's routes against a live server. Each line of an input is "METHOD /path?query body". */

#include "server/http/exchange.h"
#include "server/http/routes.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/live_venue.h"
#include "tests/support/stations.h"

enum { MOST_REQUESTS = 12 };

static route_context served;

static void open_routes(arcade *arcade) {
    static const ticker_stats ticks;
    static status_source status;
    status = (status_source){.venue = arcade->venue, .ticks = &ticks, .bind = "127.0.0.1", .scheme = "http"};
    served = (route_context){.venue = arcade->venue,
                             .ticks = &ticks,
                             .status = &status,
                             .gate = gate_make(&(gate_def){"key", "", false})};
    arcade_pair(arcade, 1, "Red", A_WORN_HEADSET);
    arcade_pair(arcade, 2, "Blue", A_SCREEN);
}

static void close_routes(void) {
    live_venue_close();
    served = (route_context){0};
}

/* With no connection, an exchange frees itself once it is answered; so one that never is, leaks. */
static void request(char *line) {
    const char *method = strsep(&line, " ");
    char *query = strsep(&line, " ");
    const char *path = strsep(&query, "?");
    http_exchange *exchange = memory_new(1, sizeof *exchange);
    while (exchange->request.method < HTTP_METHOD_COUNT &&
           strcmp(http_method_names[exchange->request.method], method) != 0) {
        exchange->request.method++;
    }
    exchange->match = router_find(routes, route_count, exchange->request.method, path ? path : "");
    for (const char *pair; (pair = strsep(&query, "&"));) {
        buffer_append(&exchange->query, pair, strlen(pair) + 1);
    }
    buffer_append(&exchange->request_body, line, line ? strlen(line) : 0);
    if (exchange->match.route) {
        exchange->match.route->handle(&served, exchange);
    } else {
        exchange_free(exchange);
    }
}

static void run_api(byte_span input) {
    arcade *arcade = live_venue();
    if (!served.venue) {
        open_routes(arcade);
    }
    char *text = memory_new(input.size + 1, 1);
    memcpy(text, input.data, input.size);
    char *rest = text;
    for (int count = 0; rest && count < MOST_REQUESTS; count++) {
        request(strsep(&rest, "\n"));
        arcade_await(arcade, 10, !served.errands);
        arcade_run(arcade, 1.0 / TICKS_PER_SECOND);
    }
    free(text);
    cJSON_Delete(routes_describe_venue(&served));
    live_venue_require_undisturbed();
}

const fuzz_target api_target = {"api", run_api, .close = close_routes};
