/* Scenes, and what the operator marks in them. To the operator a bay is its scene, and has the same name. */

#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/venue/admin/room_admin.h"
#include "server/venue/core/directory.h"
#include "server/venue/core/headset_rules.h"

enum { ZONE_MAX_POINTS = 64 };

void route_scenes(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, add_scenes(cJSON_CreateObject(), venue_of(context)));
}

void route_add_scene(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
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
        http_respond_json(exchange, 201, scene_json(venue, bay));
    }
}

void route_delete_scene(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    bay *bay = bay_named(venue, exchange);
    reason why;
    if (bay) {
        respond_outcome(exchange, room_admin_delete_bay(venue, bay, &why), &why);
    }
}

static void read_zone(form *form, uint32_t index, scene *zones) {
    char label[SCENE_LABEL_SIZE];
    form_text(form, form_path("keep_outs[%u].label", index).text, label, sizeof label);
    field_path outline = form_path("keep_outs[%u].outline", index);
    vec2 points[ZONE_MAX_POINTS];
    uint32_t count = form_count(form, outline.text, ZONE_MAX_POINTS);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = form_spot(form, form_path("%s[%u]", outline.text, i).text);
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
    const venue *venue = venue_of(context);
    bay *bay = bay_named(venue, exchange);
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
        http_respond_json(exchange, 200, scene_json(venue, bay));
    }
}
