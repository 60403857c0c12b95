/* Scenes, and what the operator marks in them. To the operator a bay is its scene, and has the same name. */

#include "server/api/json/venue_json.h"
#include "server/api/request/lookup.h"
#include "server/api/request/respond.h"
#include "server/api/routes/routes.h"
#include "server/venue/admin/bay_admin.h"

enum { ZONE_MAX_POINTS = 64 };

void route_scenes(void *context, http_exchange *exchange) {
    http_respond_json(exchange, 200, add_scenes(cJSON_CreateObject(), venue_of(context)));
}

void route_add_scene(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    char name[NAME_SIZE];
    form form = form_open(exchange, FIELDS("name"));
    form_text(&form, "name", name, sizeof name);
    reason why = {0};
    const bay *bay = form.failed ? NULL : bay_admin_create(venue, name, &why);
    if (!bay) {
        form_fail(&form, "name", "%s", why.text);
    }
    if (form_close(&form) && bay) {
        respond_saved(exchange, venue, 201, scene_json(venue, bay));
    }
}

void route_delete_scene(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    bay *bay = bay_named(venue, exchange);
    reason why;
    if (bay) {
        respond_saved_outcome(exchange, venue, bay_admin_delete(venue, bay, &why), &why);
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

static marks read_marks(form *form) {
    if (form_count(form, "marks", MARK_COUNT) != MARK_COUNT) {
        form_fail(form, "marks", "there must be %d marks", MARK_COUNT);
    }
    marks marks = {0};
    for (uint32_t i = 0; i < MARK_COUNT; i++) {
        marks.points[i] = form_point(form, form_path("marks[%u]", i).text);
    }
    return marks;
}

void route_change_scene(void *context, http_exchange *exchange) {
    venue *venue = venue_of(context);
    bay *bay = bay_named(venue, exchange);
    if (!bay) {
        return;
    }
    form form = form_open(exchange, FIELDS("name", "locked", "marks", "keep_outs"));
    bay_change change = {0};
    bool is_locked = false;
    marks marks = {0};
    scene zones = {0};
    char name[NAME_SIZE];
    if (form_has(&form, "name")) {
        form_text(&form, "name", name, sizeof name);
        change.name = name;
    }
    if (form_has(&form, "locked")) {
        is_locked = form_bool(&form, "locked");
        change.is_locked = &is_locked;
    }
    if (form_has(&form, "marks")) {
        marks = read_marks(&form);
        change.marks = &marks;
    }
    if (form_has(&form, "keep_outs")) {
        for (uint32_t i = 0; i < form_count(&form, "keep_outs", SCENE_MAX_KEEP_OUTS); i++) {
            read_zone(&form, i, &zones);
        }
        change.zones = &zones;
    }
    conflict conflict = {0};
    if (!form.failed && !bay_admin_change(venue, bay, &change, &conflict)) {
        form_fail(&form, conflict.field, "%s", conflict.why.text);
    }
    scene_free(&zones);
    if (form_close(&form)) {
        respond_saved(exchange, venue, 200, scene_json(venue, bay));
    }
}
