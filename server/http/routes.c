#include "server/http/routes.h"

#include "common/base/memory.h"
#include "common/import/import.h"
#include "common/import/json_write.h"
#include "server/daemon/hosts.h"
#include "server/http/scene_routes.h"

static void route_health(__attribute__((unused)) void *context, http_exchange *exchange) {
    buffer body = {0};
    buffer_printf(&body, "ok\n");
    http_respond(exchange, 200, "text/plain", &body);
}

static void route_front_page(__attribute__((unused)) void *context, http_exchange *exchange) {
    http_add_header(exchange, "location", "/console/");
    http_respond(exchange, 302, "text/plain", &(buffer){0});
}

static void route_status(void *context, http_exchange *exchange) {
    buffer body = {0};
    status_write(((route_context *)context)->status, &body);
    http_respond(exchange, 200, "application/json", &body);
}

/* For the QR code of a TV that knows this machine only as localhost. */
static void route_host(void *context, http_exchange *exchange) {
    host_list hosts = hosts_reaching(((route_context *)context)->status->bind);
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "host", hosts.names[0]);
    http_respond_json(exchange, 200, document);
}

static void describe_room(const room *room, cJSON *object) {
    room_summary summary = room_summarise(room);
    cJSON_AddStringToObject(object, "name", summary.name);
    cJSON_AddStringToObject(object, "game", summary.game);
    json_add_number(object, "players", summary.players);
    json_add_number(object, "seats", summary.seats);
    cJSON_AddStringToObject(object, "phase", room_phase_names[summary.phase]);
    json_add_number(object, "goal", room->settings.goal);
    cJSON_AddBoolToObject(object, "has_world", room->workshop.world != NULL);
}

static void route_rooms(void *context, http_exchange *exchange) {
    const venue *venue = ((route_context *)context)->venue;
    cJSON *document = cJSON_CreateObject();
    cJSON *rooms = cJSON_AddArrayToObject(document, "rooms");
    for (uint32_t i = 0; i < venue->room_count; i++) {
        describe_room(venue->rooms[i], json_append_object(rooms));
    }
    http_respond_json(exchange, 200, document);
}

static void describe_station(const visitor *visitor, cJSON *object) {
    const station_report *report = &visitor->station;
    cJSON_AddStringToObject(object, "name", visitor->identity.name);
    cJSON_AddStringToObject(object, "bay", visitor->bay->status.name);
    cJSON_AddItemToObject(object, "room",
                          visitor->room ? cJSON_CreateString(visitor->room->name) : cJSON_CreateNull());
    cJSON_AddBoolToObject(object, "aligned", !visitor_is_unaligned(visitor));
    cJSON_AddBoolToObject(object, "worn", report->is_worn);
    cJSON_AddItemToObject(object, "battery",
                          report->battery == BATTERY_UNKNOWN ? cJSON_CreateNull()
                                                             : json_new_number(report->battery));
}

static void route_stations(void *context, http_exchange *exchange) {
    const venue *venue = ((route_context *)context)->venue;
    cJSON *document = cJSON_CreateObject();
    cJSON *stations = cJSON_AddArrayToObject(document, "stations");
    for (uint32_t i = 0; i < venue->visitor_count; i++) {
        if (venue->visitors[i]->bay) {
            describe_station(venue->visitors[i], json_append_object(stations));
        }
    }
    http_respond_json(exchange, 200, document);
}

cJSON *routes_describe_venue(const route_context *served) {
    cJSON *document = cJSON_CreateObject();
    status_add_storage(served->venue, document);
    scenes_describe(served->venue, document);
    return document;
}

const http_route routes[] = {
    {"/", .handle = route_front_page},
    {"/healthz", .handle = route_health},
    {"/api/rooms", .handle = route_rooms},
    {"/api/results", .handle = route_results},
    {"/api/stations", .handle = route_stations, .is_for_operator = true},
    {"/api/status", .handle = route_status, .is_for_operator = true},
    {"/api/session", .handle = route_session},
    {"/api/session", HTTP_POST, .handle = route_sign_in},
    {"/api/session", HTTP_DELETE, .handle = route_sign_out, .is_for_operator = true},
    {"/api/password", HTTP_PUT, .handle = route_set_password, .is_for_operator = true},
    {"/watch/host", .handle = route_host},
    {"/api/scenes", .handle = route_scenes, .is_for_operator = true},
    {"/api/scenes", HTTP_POST, .handle = route_add_scene, .is_for_operator = true},
    {"/api/scenes/{scene}", HTTP_PATCH, .handle = route_change_scene, .is_for_operator = true},
    {"/api/scenes/{scene}", HTTP_DELETE, .handle = route_delete_scene, .is_for_operator = true},
    {"/api/scenes/{scene}/scan", HTTP_PUT, .handle = route_upload_scan, .is_for_operator = true,
     .max_body_size = IMPORT_MAX_SIZE},
    {"/api/scenes/{scene}/plan", .handle = route_floor_plan, .is_for_operator = true},
    {"/api/rooms/{room}/layout", .handle = route_layout, .is_for_operator = true},
    {"/api/rooms/{room}/layout", HTTP_PUT, .handle = route_replace_layout, .is_for_operator = true},
    {"/api/rooms/{room}/layout", HTTP_PATCH, .handle = route_edit_layout, .is_for_operator = true},
    {"/api/tracks", .handle = route_tracks, .is_for_operator = true},
    {"/api/tracks", HTTP_POST, .handle = route_save_track, .is_for_operator = true},
    {"/api/tracks/{track}/use", HTTP_POST, .handle = route_use_track, .is_for_operator = true},
    {"/api/tracks/{track}", HTTP_DELETE, .handle = route_delete_track, .is_for_operator = true},
    {"/metrics", .handle = route_metrics},
};

const size_t route_count = COUNT_OF(routes);
