/* Scenes, and what the operator marks in them. */

#include "server/http/scene_routes.h"

#include "common/base/memory.h"
#include "common/import/json_write.h"
#include "server/rooms/directory.h"
#include "server/rooms/management.h"
#include "server/rooms/station_rules.h"

enum { ZONE_MAX_POINTS = 64 };

static void describe_rooms(const venue *venue, const bay *bay, cJSON *rooms) {
    for (uint32_t i = 0; i < venue->room_count; i++) {
        const room *room = venue->rooms[i];
        if (room->bay == bay) {
            cJSON *object = json_append_object(rooms);
            cJSON_AddStringToObject(object, "name", room->name);
            json_add_number(object, "layout_revision",
                            workshop_revision(&room->workshop) + room_has_match_on(room));
        }
    }
}

static cJSON *describe(const venue *venue, const bay *bay) {
    bay_status status = bay_describe(bay);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", status.name);
    cJSON_AddBoolToObject(object, "locked", status.is_locked);
    cJSON_AddBoolToObject(object, "busy", status.is_busy);
    json_add_content_id(object, "scan", status.scene);
    cJSON_AddItemToObject(object, "problem",
                          status.is_refused ? cJSON_CreateString(status.why.text) : cJSON_CreateNull());
    cJSON *marks = cJSON_AddArrayToObject(object, "marks");
    for (int i = 0; bay_has_marks(bay) && i < MARK_COUNT; i++) {
        cJSON_AddItemToArray(marks, json_new_vec3(status.frame.marks.points[i]));
    }
    describe_rooms(venue, bay, cJSON_AddArrayToObject(object, "rooms"));
    return object;
}

void scenes_describe(const venue *venue, cJSON *document) {
    cJSON *scenes = cJSON_AddArrayToObject(document, "scenes");
    for (uint32_t i = 0; i < venue->bay_count; i++) {
        cJSON_AddItemToArray(scenes, describe(venue, venue->bays[i]));
    }
}

void route_scenes(void *context, http_exchange *exchange) {
    cJSON *document = cJSON_CreateObject();
    scenes_describe(((route_context *)context)->venue, document);
    http_respond_json(exchange, 200, document);
}

bay *scene_of(const venue *venue, http_exchange *exchange) {
    bay *bay = directory_find_bay(venue, http_parameter(exchange, "scene"));
    if (!bay) {
        http_respond_error(exchange, 404, "there is no scene of that name");
    }
    return bay;
}

void route_add_scene(void *context, http_exchange *exchange) {
    venue *venue = ((route_context *)context)->venue;
    char name[NAME_SIZE];
    form form = form_open(exchange, FIELDS("name"));
    form_text(&form, "name", name, sizeof name);
    reason why = {"there is already a scene of that name"};
    const bay *bay =
        form.failed || directory_find_bay(venue, name) ? NULL : directory_open_bay(venue, name, &why);
    if (!bay) {
        form_fail(&form, "name", "%s", why.text);
    }
    if (form_close(&form) && bay) {
        http_respond_json(exchange, 201, describe(venue, bay));
    }
}

void route_delete_scene(void *context, http_exchange *exchange) {
    venue *venue = ((route_context *)context)->venue;
    bay *bay = scene_of(venue, exchange);
    reason why;
    if (bay && management_delete_bay(venue, bay, &why)) {
        http_respond_json(exchange, 200, cJSON_CreateObject());
    } else if (bay) {
        http_respond_error(exchange, 409, why.text);
    }
}

static void read_coordinates(form *form, const char *field, float *values, uint32_t count) {
    if (form_count(form, field, count) != count) {
        form_fail(form, field, "a point is %s", count == 2 ? "[x, z]" : "[x, y, z]");
    }
    for (uint32_t i = 0; i < count; i++) {
        values[i] =
            (float)form_number(form, form_path("%s[%u]", field, i).text, -SCENE_MAX_REACH, SCENE_MAX_REACH);
    }
}

vec3 form_point(form *form, const char *field) {
    float values[3];
    read_coordinates(form, field, values, COUNT_OF(values));
    return (vec3){values[0], values[1], values[2]};
}

static void read_zone(form *form, uint32_t index, scene *zones) {
    char label[SCENE_LABEL_SIZE];
    form_text(form, form_path("keep_outs[%u].label", index).text, label, sizeof label);
    field_path outline = form_path("keep_outs[%u].outline", index);
    vec2 points[ZONE_MAX_POINTS];
    uint32_t count = form_count(form, outline.text, ZONE_MAX_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        float values[2];
        read_coordinates(form, form_path("%s[%u]", outline.text, i).text, values, COUNT_OF(values));
        points[i] = (vec2){values[0], values[1]};
    }
    scene_add_keep_out(zones, label, points, count);
}

static bay_frame read_marks(form *form, const venue *venue, const bay *bay) {
    bay_frame frame = {0};
    if (form_count(form, "marks", MARK_COUNT) != MARK_COUNT) {
        form_fail(form, "marks", "there must be %d marks", MARK_COUNT);
    }
    for (uint32_t i = 0; i < MARK_COUNT; i++) {
        frame.marks.points[i] = form_point(form, form_path("marks[%u]", i).text);
    }
    reason why;
    if (!marks_check(&frame.marks, &why) || !station_bay_is_editable(venue, bay, &why)) {
        form_fail(form, "marks", "%s", why.text);
    }
    return frame;
}

/* The zones can still be refused, so they are set first, and a refusal changes nothing. */
void route_change_scene(void *context, http_exchange *exchange) {
    const venue *venue = ((route_context *)context)->venue;
    bay *bay = scene_of(venue, exchange);
    if (!bay) {
        return;
    }
    form form = form_open(exchange, FIELDS("locked", "marks", "keep_outs"));
    bool is_locked = form_has(&form, "locked") ? form_bool(&form, "locked") : bay->status.is_locked;
    bool has_marks = form_has(&form, "marks");
    bay_frame frame = has_marks ? read_marks(&form, venue, bay) : bay->status.frame;
    reason why;
    if (form_has(&form, "keep_outs")) {
        scene zones = {0};
        for (uint32_t i = 0; i < form_count(&form, "keep_outs", SCENE_MAX_KEEP_OUTS); i++) {
            read_zone(&form, i, &zones);
        }
        if (!form.failed && !bay_set_zones(bay, &zones, &why)) {
            form_fail(&form, "keep_outs", "%s", why.text);
        }
        scene_free(&zones);
    }
    if (form_close(&form)) {
        if (has_marks && !content_id_equal(bay_frame_id(&frame), bay->status.frame_id)) {
            bay_set_frame(bay, &frame, &why);
        }
        bay_set_locked(bay, is_locked);
        http_respond_json(exchange, 200, describe(venue, bay));
    }
}
