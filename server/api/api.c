#include "server/api/api.h"

#include "common/base/memory.h"
#include "common/base/version.h"
#include "common/import/import.h"
#include "common/json/json_write.h"
#include "server/api/json/venue_json.h"
#include "server/net/hosts.h"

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
    status_write(((api_context *)context)->status, &body);
    http_respond(exchange, 200, "application/json", &body);
}

/* For the QR code of a TV that knows this machine only as localhost. */
static void route_host(void *context, http_exchange *exchange) {
    host_list hosts = hosts_reaching(((api_context *)context)->status->bind);
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "host", hosts.names[0]);
    http_respond_json(exchange, 200, document);
}

/* It changes when a leaderboard might have, so that a page knows to ask again. */
static double results_revision(const api_context *served) {
    uint64_t sum = (uint64_t)served->name_changes + served->venue->services.last_match_number;
    for (uint32_t i = 0; i < served->venue->room_count; i++) {
        sum += served->venue->rooms[i]->match_status.saved_id;
    }
    return (double)sum;
}

cJSON *routes_describe_venue(const api_context *served) {
    cJSON *document = cJSON_CreateObject();
    venue *venue = served->venue;
    add_games(document);
    add_rooms_with_people(document, venue);
    add_scenes(document, venue);
    add_stations(document, venue);
    add_bookings(document, venue);
    json_add_number(document, "waiting_to_pair", venue->desk.applicant_count);
    json_add_number(document, "results_revision", results_revision(served));
    cJSON_AddStringToObject(document, "version", CHICANE_VERSION);
    status_add_storage(venue, document);
    return document;
}

static void route_venue(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, routes_describe_venue(context));
}

#define FOR_OPERATOR(handler) .handle = (handler), .is_for_operator = true

const http_route routes[] = {
    {"/", .handle = route_front_page},
    {"/healthz", .handle = route_health},
    {"/watch/host", .handle = route_host},
    {"/metrics", .handle = route_metrics},
    {"/api/status", FOR_OPERATOR(route_status)},
    {"/api/venue", FOR_OPERATOR(route_venue)},

    {"/api/session", .handle = route_session},
    {"/api/session", HTTP_POST, .handle = route_sign_in},
    {"/api/session", HTTP_DELETE, FOR_OPERATOR(route_sign_out)},
    {"/api/password", HTTP_PUT, FOR_OPERATOR(route_set_password)},

    {"/api/games", .handle = route_games},
    {"/api/rooms", .handle = route_rooms},
    {"/api/rooms", HTTP_POST, FOR_OPERATOR(route_create_room)},
    {"/api/rooms/{room}", HTTP_PATCH, FOR_OPERATOR(route_change_room)},
    {"/api/rooms/{room}", HTTP_DELETE, FOR_OPERATOR(route_close_room)},
    {"/api/rooms/{room}/match/{order}", HTTP_POST, FOR_OPERATOR(route_order_match)},
    {"/api/rooms/{room}/actions/{action}", HTTP_POST, FOR_OPERATOR(route_act)},

    {"/api/scenes", FOR_OPERATOR(route_scenes)},
    {"/api/scenes", HTTP_POST, FOR_OPERATOR(route_add_scene)},
    {"/api/scenes/{scene}", HTTP_PATCH, FOR_OPERATOR(route_change_scene)},
    {"/api/scenes/{scene}", HTTP_DELETE, FOR_OPERATOR(route_delete_scene)},
    {"/api/scenes/{scene}/scan", HTTP_PUT, FOR_OPERATOR(route_upload_scan), .max_body_size = IMPORT_MAX_SIZE},
    {"/api/scenes/{scene}/plan", FOR_OPERATOR(route_floor_plan)},
    {"/api/rooms/{room}/layout", FOR_OPERATOR(route_layout)},
    {"/api/rooms/{room}/layout", HTTP_PUT, FOR_OPERATOR(route_replace_layout)},
    {"/api/rooms/{room}/layout", HTTP_PATCH, FOR_OPERATOR(route_edit_layout)},
    {"/api/tracks", FOR_OPERATOR(route_tracks)},
    {"/api/tracks", HTTP_POST, FOR_OPERATOR(route_save_track)},
    {"/api/tracks/{track}/use", HTTP_POST, FOR_OPERATOR(route_use_track)},
    {"/api/tracks/{track}", HTTP_DELETE, FOR_OPERATOR(route_delete_track)},

    {"/api/stations", FOR_OPERATOR(route_stations)},
    {"/api/stations", HTTP_POST, FOR_OPERATOR(route_pair)},
    {"/api/stations/{station}", HTTP_PATCH, FOR_OPERATOR(route_change_station)},
    {"/api/stations/{station}", HTTP_DELETE, FOR_OPERATOR(route_revoke_station)},
    {"/api/stations/{station}/message", HTTP_POST, FOR_OPERATOR(route_tell_station)},
    {"/api/stations/{station}/call", HTTP_DELETE, FOR_OPERATOR(route_clear_call)},

    {"/api/bookings", FOR_OPERATOR(route_bookings)},
    {"/api/bookings", HTTP_POST, FOR_OPERATOR(route_launch_booking)},
    {"/api/bookings/{booking}", FOR_OPERATOR(route_booking)},
    {"/api/bookings/{booking}/extend", HTTP_POST, FOR_OPERATOR(route_extend_booking)},
    {"/api/bookings/{booking}/pause", HTTP_POST, FOR_OPERATOR(route_pause_booking)},
    {"/api/bookings/{booking}/resume", HTTP_POST, FOR_OPERATOR(route_resume_booking)},
    {"/api/bookings/{booking}/end", HTTP_POST, FOR_OPERATOR(route_end_booking)},

    {"/api/results", .handle = route_results},
    {"/api/results.csv", FOR_OPERATOR(route_results_csv)},
    {"/api/usage", FOR_OPERATOR(route_usage)},
    {"/api/usage.csv", FOR_OPERATOR(route_usage_csv)},
    {"/api/leaderboards", .handle = route_leaderboards},
    {"/api/names/hidden", FOR_OPERATOR(route_hidden_names)},
    {"/api/names/hide", HTTP_POST, FOR_OPERATOR(route_hide_name)},
    {"/api/names/show", HTTP_POST, FOR_OPERATOR(route_show_name)},
    {"/api/names/erase", HTTP_POST, FOR_OPERATOR(route_erase_player)},
};

const size_t route_count = COUNT_OF(routes);
