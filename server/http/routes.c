#include "server/http/routes.h"

#include "common/base/memory.h"
#include "common/import/json_write.h"

static void route_health(__attribute__((unused)) void *context, http_exchange *exchange) {
    buffer body = {0};
    buffer_printf(&body, "ok\n");
    http_respond(exchange, 200, "text/plain", &body);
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
    buffer body = {0};
    json_write(document, &body);
    http_respond(exchange, 200, "application/json", &body);
}

const http_route routes[] = {
    {"/healthz", route_health},
    {"/api/rooms", route_rooms},
    {"/api/results", route_results},
    {"/metrics", route_metrics},
};

const size_t route_count = COUNT_OF(routes);
