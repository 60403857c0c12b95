/* A scene's scan: taking in a file, and giving out its floor plan. Both are slow, so both run on a worker. */

#include <stdlib.h>
#include <string.h>

#include "common/import/import.h"
#include "common/import/scene_file.h"
#include "common/json/json_write.h"
#include "server/api/json/match_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/geometry/clearance/clearance_json.h"
#include "server/venue/admin/bay_admin.h"

typedef struct {
    async_request async;
    uint32_t room;
    bool is_same_frame;
    buffer file;
    scan *scan; /* NULL if the file was refused */
    import_report report;
} import_request;

static bool import(async_request *async) {
    import_request *self = (import_request *)async;
    scene scene = {0};
    if (import_scan(self->file.data, self->file.size, self->room, &scene, &self->report, &async->why)) {
        self->scan = scan_create(&scene);
    }
    scene_free(&scene);
    return true;
}

static void take_scan(async_request *async) {
    import_request *self = (import_request *)async;
    venue *venue = async->served->venue;
    if (!self->scan) {
        http_respond_field_error(async->exchange, 400, "file", async->why.text);
        return;
    }
    bay *bay = bay_named(venue, async->exchange); /* it may have been deleted meanwhile */
    if (!bay) {
        scan_discard(self->scan);
    } else if (bay_admin_replace_scan(venue, bay, self->scan, self->is_same_frame, &async->why)) {
        cJSON *document = cJSON_CreateObject();
        import_report_describe(&self->report, document);
        respond_saved(async->exchange, venue, 200, document);
    } else {
        http_respond_error(async->exchange, 409, async->why.text);
    }
}

void route_upload_scan(void *context, http_exchange *exchange) {
    api_context *served = context;
    if (!bay_named(served->venue, exchange)) {
        return;
    }
    const char *room = http_query(exchange, "room");
    const char *same_frame = http_query(exchange, "same_frame");
    char *end = NULL;
    long number = room ? strtol(room, &end, 10) : IMPORT_LARGEST_ROOM;
    if (room && (*end != '\0' || number < 1 || number > IMPORT_MAX_ROOMS)) {
        http_respond_field_error(exchange, 400, "room", "the room must be its number in the file, from 1");
        return;
    }
    /* The body stays the exchange's, which lasts until it is answered. */
    const import_request wanted = {
        .async = {.job.lane = job_lane_for_scan(http_body(exchange)->size),
                  .work = import,
                  .conclude = take_scan},
        .room = (uint32_t)number,
        .is_same_frame = same_frame && strcmp(same_frame, "true") == 0,
        .file = *http_body(exchange),
    };
    async_request_start(served, exchange, &wanted.async, sizeof wanted);
}

typedef struct {
    async_request async;
    stored_scene scene;
} floor_plan_request;

/* People may walk through a keep-out zone, so the gaps are found without them. */
static void add_clearance(scene walkable, cJSON *document) {
    walkable.keep_out_count = 0;
    clearance_map map;
    reason why;
    if (clearance_map_of_scene(&map, &walkable, CLEARANCE_WALKING, &why)) {
        clearance_json_fill(&map, cJSON_AddObjectToObject(document, "clearance"));
    } else {
        cJSON_AddStringToObject(document, "clearance_problem", why.text);
    }
    clearance_map_free(&map);
}

static bool draw_plan(async_request *async) {
    stored_scene stored = ((floor_plan_request *)async)->scene;
    loaded_scene *loaded = loaded_scene_create(stored.scan, stored.zones, &async->why);
    if (!loaded) {
        return false;
    }
    const scene *scene = &loaded->scene;
    cJSON *document = cJSON_CreateObject();
    json_add_content_id(document, "scan", scene_version(stored));
    json_add_number(document, "floor_area", scene_floor_area(scene));
    json_add_number(document, "mesh_triangles", scene->mesh.triangle_count);
    scene_file_describe(scene, document);
    add_clearance(*scene, document);
    json_write(document, &async->body);
    loaded_scene_release(loaded);
    return true;
}

static void release_scan(async_request *async) {
    stored_scene_free(&((floor_plan_request *)async)->scene);
}

void route_floor_plan(void *context, http_exchange *exchange) {
    api_context *served = context;
    const bay *bay = bay_named(served->venue, exchange);
    if (bay && !bay->scan.current) {
        http_respond_error(exchange, 404, "the scene has no scan yet");
    } else if (bay) {
        floor_plan_request wanted = {
            .async = {.job.lane = bay->scan.current->lane, .work = draw_plan, .release = release_scan},
            .scene = {blob_retain(bay->scan.current->whole), blob_retain(bay->scan.zones)}};
        async_request_start(served, exchange, &wanted.async, sizeof wanted);
    }
}
