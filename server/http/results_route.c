/* /api/results. */

#include "common/base/memory.h"
#include "common/json/json_write.h"
#include "server/http/errand.h"
#include "server/http/form.h"
#include "server/store/match_json.h"

enum { DEFAULT_LIMIT = 200, MAX_LIMIT = 1000 };

typedef struct {
    errand errand;
    int64_t before, limit;
} results_errand;

static bool list_results(errand *errand) {
    results_errand *query = (results_errand *)errand;
    stored_match *matches = memory_new((size_t)query->limit, sizeof *matches);
    size_t count = 0;
    bool is_read =
        store_list_matches(errand->store, query->before, matches, (size_t)query->limit, &count, &errand->why);
    cJSON *document = cJSON_CreateObject();
    cJSON *results = cJSON_AddArrayToObject(document, "results");
    for (size_t i = 0; i < count; i++) {
        match_json_fill(&matches[i], json_append_object(results));
    }
    json_write(document, &errand->body);
    free(matches);
    return is_read;
}

void route_results(void *context, http_exchange *exchange) {
    results_errand query = {
        .errand = {.job.lane = LANE_STORAGE, .is_public = true, .work = list_results},
        .limit = DEFAULT_LIMIT,
    };
    if (query_integer(exchange, "limit", MAX_LIMIT, &query.limit) &&
        query_integer(exchange, "before", INT64_MAX, &query.before)) {
        errand_start(context, exchange, &query.errand, sizeof query);
    }
}
