/* A scene's earlier scans: listing them, and bringing one back. */

#include "common/base/text.h"
#include "common/json/json_write.h"
#include "server/api/json/venue_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/store/stored_earlier_scans.h"
#include "server/venue/admin/bay_admin.h"

typedef struct {
    async_request async;
    int64_t id;
    stored_bay earlier;
    scan *scan; /* NULL if there is no such one */
} earlier_request;

static bool list_scans(async_request *async) {
    earlier_scan scans[EARLIER_SCANS_MAX];
    size_t count = 0;
    bool is_read = store_list_earlier_scans(async->store, ((earlier_request *)async)->earlier.name, scans,
                                            &count, &async->why);
    cJSON *document = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(document, "earlier");
    for (const earlier_scan *scan = scans; scan < scans + count; scan++) {
        cJSON *object = json_append_object(list);
        json_add_number(object, "id", (double)scan->id);
        json_add_number(object, "replaced_at", (double)scan->replaced_at);
        cJSON_AddStringToObject(object, "summary", scan->summary.text);
        cJSON_AddBoolToObject(object, "has_marks", scan->has_marks);
        cJSON_AddBoolToObject(object, "is_present_scan", scan->is_present_scan);
    }
    json_write(document, &async->body);
    return is_read;
}

static bool load_scan(async_request *async) {
    earlier_request *self = (earlier_request *)async;
    store_lookup lookup = store_load_earlier_scan(async->store, self->id, &self->earlier, &async->why);
    self->scan = lookup == STORE_FOUND ? scan_create_stored(self->earlier.scene.scan) : NULL;
    return lookup != STORE_FAILED;
}

static void bring_back(async_request *async) {
    earlier_request *self = (earlier_request *)async;
    venue *venue = async->served->venue;
    if (!self->scan) {
        http_respond_error(async->exchange, 404, async->why.text);
        return;
    }
    bay *bay = bay_named(venue, async->exchange); /* it may have been deleted meanwhile */
    if (!bay) {
        scan_discard(self->scan);
    } else if (bay_admin_bring_back(venue, bay, self->scan, &self->earlier, &async->why)) {
        respond_saved(async->exchange, venue, 200, scene_json(venue, bay));
    } else {
        http_respond_error(async->exchange, 409, async->why.text);
    }
}

static void release(async_request *async) {
    stored_bay_free(&((earlier_request *)async)->earlier);
}

static void start(api_context *served, http_exchange *exchange, earlier_request *wanted) {
    const bay *bay = bay_named(served->venue, exchange);
    if (bay) {
        text_copy(wanted->earlier.name, NAME_SIZE, bay->status.name);
        wanted->async.job.lane = LANE_READING;
        async_request_start(served, exchange, &wanted->async, sizeof *wanted);
    }
}

void route_earlier_scans(void *context, http_exchange *exchange) {
    start(context, exchange, &(earlier_request){.async.work = list_scans});
}

void route_restore_scan(void *context, http_exchange *exchange) {
    start(context, exchange,
          &(earlier_request){.async = {.work = load_scan, .conclude = bring_back, .release = release},
                             .id = id_in_path(exchange, "scan")});
}
