/* A scene's scan: taking in a file, and giving out its floor plan. Both are slow, so both run on a worker. */

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/import/file_kind.h"
#include "common/import/scene_file.h"
#include "common/json/json_write.h"
#include "proto/stored/scene_codec.h"
#include "server/api/json/match_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/geometry/clearance/clearance_json.h"
#include "server/import/scan_import.h"
#include "server/import/scene_match.h"
#include "server/venue/admin/bay_admin.h"

typedef struct {
    async_request async;
    scan_import_def def;
    bool is_same_frame, creates_scene;
    buffer file;
    blob *old_outline; /* of the scan to match it to, or NULL */
    content_id old_scan;
    scan *scan; /* NULL if the file was refused, or does not match */
    bool is_read;
    scan_report report;
    scene_match match;
} import_request;

static bool match_to_old(import_request *self, scene *new) {
    scene old;
    reason *why = &self->async.why;
    bool is_matched = scene_decode(self->old_outline->bytes.data, self->old_outline->bytes.size, &old, why) &&
                      scene_match_move(&old, new, &self->match, why);
    scene_free(&old);
    return is_matched;
}

static bool import(async_request *async) {
    import_request *self = (import_request *)async;
    scene scene;
    self->is_read =
        scan_import(self->file.data, self->file.size, self->def, &scene, &self->report, &async->why);
    if (self->is_read && (!self->old_outline || match_to_old(self, &scene))) {
        self->scan = scan_create(&scene);
    }
    scene_free(&scene);
    return true;
}

static void respond_refused(import_request *self) {
    static const char *const fields[] = {[DOUBT_NONE] = "file", [DOUBT_UP] = "up", [DOUBT_UNIT] = "unit"};
    http_respond_field_error(self->async.exchange, self->is_read ? 409 : 400,
                             self->is_read ? "match" : fields[self->report.mesh.doubt], self->async.why.text);
}

static void respond_taken(import_request *self) {
    cJSON *document = cJSON_CreateObject();
    scan_report_describe(&self->report, document);
    if (self->old_outline) {
        scene_match_describe(&self->match, document);
    }
    respond_saved(self->async.exchange, self->async.served->venue, 200, document);
}

static void create_scene(import_request *self) {
    http_exchange *exchange = self->async.exchange;
    conflict conflict = {0};
    if (bay_admin_create_scanned(self->async.served->venue, http_parameter(exchange, "scene"), self->scan,
                                 &conflict)) {
        respond_taken(self);
    } else {
        respond_conflict(exchange, &conflict);
    }
}

static void take_scan(async_request *async) {
    import_request *self = (import_request *)async;
    venue *venue = async->served->venue;
    if (!self->scan) {
        respond_refused(self);
        return;
    }
    if (self->creates_scene) {
        create_scene(self);
        return;
    }
    bay *bay = bay_named(venue, async->exchange); /* it may have been deleted meanwhile */
    if (!bay) {
        scan_discard(self->scan);
    } else if (self->old_outline &&
               !content_id_equal(self->old_scan, blob_id(scan_slot_current(&bay->scan).scan))) {
        scan_discard(self->scan);
        http_respond_error(async->exchange, 409,
                           "the scene got another scan meanwhile; upload the file again");
    } else if (bay_admin_replace_scan(venue, bay, self->scan, self->is_same_frame || self->old_outline,
                                      &async->why)) {
        respond_taken(self);
    } else {
        http_respond_error(async->exchange, 409, async->why.text);
    }
}

static void release_old_outline(async_request *async) {
    blob_release(((import_request *)async)->old_outline);
}

static bool query_is_true(http_exchange *exchange, const char *key) {
    const char *value = http_query(exchange, key);
    return value && strcmp(value, "true") == 0;
}

/* The first choice if it is absent. A mistake is answered, and gives -1. */
static int query_choice(http_exchange *exchange, const char *key, const char *const *choices) {
    const char *value = http_query(exchange, key);
    for (int i = 0; choices[i]; i++) {
        if (!value || strcasecmp(value, choices[i]) == 0) {
            return i;
        }
    }
    buffer message = {0};
    buffer_printf(&message, "\"%s\" must be ", key);
    json_list_words(&message, choices);
    http_respond_field_error(exchange, 400, key, buffer_text(&message));
    buffer_free(&message);
    return -1;
}

/* False if it has answered a mistake. */
static bool read_query(http_exchange *exchange, scan_import_def *def) {
    const char *room = http_query(exchange, "room");
    char *end = NULL;
    long number = room ? strtol(room, &end, 10) : IMPORT_LARGEST_ROOM;
    if (room && (*end != '\0' || number < 1 || number > IMPORT_MAX_ROOMS)) {
        http_respond_field_error(exchange, 400, "room", "the room must be its number in the file, from 1");
        return false;
    }
    int up = query_choice(exchange, "up", mesh_up_names);
    int unit = up < 0 ? -1 : query_choice(exchange, "unit", mesh_unit_names);
    *def = (scan_import_def){(uint32_t)number, {(mesh_up)int_max(up, 0), (mesh_unit)int_max(unit, 0)}};
    return unit >= 0;
}

/* A small file that is packed may hold a large mesh, so only JSON goes by its size. */
static job_lane lane_for(const buffer *file) {
    bool is_json = file->size <= JOBS_BULKY_SIZE && file_kind_of(file->data, file->size) == FILE_JSON;
    return is_json ? LANE_PLANNING : LANE_BULKY;
}

void route_upload_scan(void *context, http_exchange *exchange) {
    api_context *served = context;
    bool creates_scene = query_is_true(exchange, "create");
    const bay *bay = creates_scene ? NULL : bay_named(served->venue, exchange);
    scan_import_def def;
    if (!(bay || creates_scene) || !read_query(exchange, &def)) {
        return;
    }
    /* The body stays the exchange's, which lasts until it is answered. */
    const import_request wanted = {
        .async = {.job.lane = lane_for(http_body(exchange)),
                  .work = import,
                  .conclude = take_scan,
                  .release = release_old_outline},
        .def = def,
        .is_same_frame = query_is_true(exchange, "same_frame"),
        .file = *http_body(exchange),
        .creates_scene = creates_scene,
        .old_outline = bay && query_is_true(exchange, "match") ? blob_retain(bay->scan.outline) : NULL,
        .old_scan = blob_id(bay ? scan_slot_current(&bay->scan).scan : NULL),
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
