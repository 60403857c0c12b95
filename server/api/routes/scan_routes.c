/* A scene's scan: taking in a file, and giving out its floor plan. Both are slow, so both are errands. */

#include <stdlib.h>
#include <string.h>

#include "common/import/import.h"
#include "common/import/scene_file.h"
#include "common/json/json_write.h"
#include "proto/stored/scene_codec.h"
#include "server/api/json/match_json.h"
#include "server/api/request/async_request.h"
#include "server/api/request/lookup.h"
#include "server/geometry/clearance/clearance_json.h"
#include "server/venue/core/headset_rules.h"

typedef struct {
    async_request async;
    uint32_t room;
    bool is_same_frame;
    buffer file, scene;
    content_id id;
    import_report report;
} import_request;

static bool import(async_request *async) {
    import_request *self = (import_request *)async;
    scene scene = {0};
    if (import_scan(self->file.data, self->file.size, self->room, &scene, &self->report, &async->why)) {
        scene_encode(&scene, SCENE_WHOLE, &self->scene);
        self->id = content_id_of(self->scene.data, self->scene.size);
    }
    scene_free(&scene);
    return true;
}

static bool check_open(const venue *venue, const bay *bay, reason *why) {
    return bay->status.is_locked ? refuse(why, "the scene is locked; unlock it first")
                                 : station_bay_is_editable(venue, bay, why);
}

/* A venue with one space need not say which rooms are in it. */
static void gather_unplaced_rooms(const venue *venue, bay *bay) {
    for (uint32_t i = 0; venue->bay_count == 1 && i < venue->room_count; i++) {
        if (headset_bay_has_room(bay->status.name, venue->rooms[i])) {
            room_set_bay(venue->rooms[i], bay);
        }
    }
}

static void take_scan(async_request *async) {
    import_request *self = (import_request *)async;
    const venue *venue = async->served->venue;
    bay *bay = bay_named(venue, async->exchange); /* it may have been deleted meanwhile */
    if (!bay) {
        return;
    }
    if (self->scene.size == 0) {
        http_respond_field_error(async->exchange, 400, "file", async->why.text);
    } else if (!check_open(venue, bay, &async->why) ||
               !scans_have_room_for(bay->scan.scans, self->id, self->scene.size, &async->why)) {
        http_respond_error(async->exchange, 409, async->why.text);
    } else {
        if (!self->is_same_frame) {
            bay_forget_frame(bay);
        }
        scan_slot_offer(&bay->scan, scans_add(bay->scan.scans, self->id, &self->scene));
        gather_unplaced_rooms(venue, bay);
        cJSON *document = cJSON_CreateObject();
        import_report_describe(&self->report, document);
        http_respond_json(async->exchange, 200, document);
    }
}

static void release_scene(async_request *async) {
    buffer_free(&((import_request *)async)->scene);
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
                  .conclude = take_scan,
                  .release = release_scene},
        .room = (uint32_t)number,
        .is_same_frame = same_frame && strcmp(same_frame, "true") == 0,
        .file = *http_body(exchange),
    };
    async_request_start(served, exchange, &wanted.async, sizeof wanted);
}

typedef struct {
    async_request async;
    blob *whole;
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
    const blob *whole = ((floor_plan_request *)async)->whole;
    scene scene = {0};
    if (!scene_decode(whole->bytes.data, whole->bytes.size, &scene, &async->why)) {
        return false;
    }
    cJSON *document = cJSON_CreateObject();
    json_add_content_id(document, "scan", whole->id);
    json_add_number(document, "floor_area", scene_floor_area(&scene));
    json_add_number(document, "mesh_triangles", scene.mesh.triangle_count);
    scene_file_describe(&scene, document);
    add_clearance(scene, document);
    json_write(document, &async->body);
    scene_free(&scene);
    return true;
}

static void release_scan(async_request *async) {
    blob_release(((floor_plan_request *)async)->whole);
}

void route_floor_plan(void *context, http_exchange *exchange) {
    api_context *served = context;
    const bay *bay = bay_named(served->venue, exchange);
    if (bay && !bay->scan.current) {
        http_respond_error(exchange, 404, "the scene has no scan yet");
    } else if (bay) {
        floor_plan_request wanted = {
            .async = {.job.lane = scan_lane(bay->scan.current), .work = draw_plan, .release = release_scan},
            .whole = blob_retain(scan_slot_whole(&bay->scan))};
        async_request_start(served, exchange, &wanted.async, sizeof wanted);
    }
}
