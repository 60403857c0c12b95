/* /api/results. The query and the JSON are both made on the storage lane, so a long list costs no tick. */

#include "common/base/memory.h"
#include "common/import/json_write.h"
#include "server/http/routes.h"
#include "server/store/match_json.h"

enum { DEFAULT_LIMIT = 200, MAX_LIMIT = 1000, MAX_QUERIES_PENDING = 64 };

typedef struct {
    job job;
    route_context *context;
    store *store;
    http_exchange *exchange;
    int64_t before, limit;
    buffer body; /* empty after a failure */
    reason why;
} results_job;

static bool list_results(job *job) {
    results_job *query = (results_job *)job;
    stored_match *matches = memory_new((size_t)query->limit, sizeof *matches);
    size_t count = 0;
    if (store_list_matches(query->store, query->before, matches, (size_t)query->limit, &count, &query->why)) {
        cJSON *document = cJSON_CreateObject();
        cJSON *results = cJSON_AddArrayToObject(document, "results");
        for (size_t i = 0; i < count; i++) {
            match_json_fill(&matches[i], json_append_object(results));
        }
        json_write(document, &query->body);
    }
    free(matches);
    return true;
}

static void respond(job *job) {
    results_job *query = (results_job *)job;
    if (query->body.size > 0) {
        http_respond(query->exchange, 200, "application/json", &query->body);
    } else {
        http_respond_error(query->exchange, 500, query->why.text);
    }
    query->context->queries_pending--;
    free(query);
}

static bool read_parameter(const http_exchange *exchange, const char *name, int64_t max, int64_t *value,
                           reason *why) {
    const char *text = http_query(exchange, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    *value = strtoll(text, &end, 10);
    return (*end == '\0' && *value >= 1 && *value <= max) ||
           refuse(why, "\"%s\" must be a whole number from 1 to %lld", name, (long long)max);
}

void route_results(void *context, http_exchange *exchange) {
    route_context *served = context;
    results_job query = {
        .job = {.lane = LANE_STORAGE, .work = list_results, .destroy = respond, .is_released = true},
        .context = served,
        .store = served->venue->services.archive.store,
        .exchange = exchange,
        .limit = DEFAULT_LIMIT,
    };
    if (!read_parameter(exchange, "limit", MAX_LIMIT, &query.limit, &query.why) ||
        !read_parameter(exchange, "before", INT64_MAX, &query.before, &query.why)) {
        http_respond_error(exchange, 400, query.why.text);
    } else if (served->queries_pending >= MAX_QUERIES_PENDING) {
        http_respond_error(exchange, 503, "too many queries are waiting; try again in a moment");
    } else {
        served->queries_pending++;
        jobs_submit(&served->venue->jobs, memory_copy(&query, 1, sizeof query));
    }
}
