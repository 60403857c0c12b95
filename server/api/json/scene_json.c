#include "common/json/json_write.h"
#include "server/api/json/match_json.h"
#include "server/api/json/venue_json.h"

static void fill_rooms(const venue *venue, const bay *bay, cJSON *rooms) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        const room *room = venue->rooms[i];
        if (room->bay == bay) {
            cJSON *object = json_append_object(rooms);
            cJSON_AddStringToObject(object, "name", room->name);
            json_add_number(object, "layout_revision",
                            world_build_revision(&room->build) + room_has_match_on(room));
        }
    }
}

cJSON *scene_json(const venue *venue, const bay *bay) {
    bay_status status = bay_describe(bay);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", status.name);
    cJSON_AddBoolToObject(object, "locked", status.is_locked);
    cJSON_AddBoolToObject(object, "busy", status.is_busy);
    json_add_content_id(object, "scan", scene_version(scan_slot_current(&bay->scan)));
    json_add_text_or_null(object, "problem", status.is_refused ? status.why.text : NULL);
    cJSON *marks = cJSON_AddArrayToObject(object, "marks");
    for (int i = 0; bay_has_marks(bay) && i < MARK_COUNT; i++) {
        cJSON_AddItemToArray(marks, json_new_vec3(status.frame.marks.points[i]));
    }
    fill_rooms(venue, bay, cJSON_AddArrayToObject(object, "rooms"));
    return object;
}

cJSON *add_scenes(cJSON *document, const venue *venue) {
    cJSON *scenes = cJSON_AddArrayToObject(document, "scenes");
    for (uint32_t i = 0; i < venue->bay_count; i++) {
        cJSON_AddItemToArray(scenes, scene_json(venue, venue->bays[i]));
    }
    return document;
}
