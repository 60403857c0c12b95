/* The routes of the console's scenes page. To the operator a bay is its scene, and has the same name. */
#pragma once

#include "server/http/form.h"
#include "server/http/routes.h"
#include "server/store/match_json.h"

route_handler route_scenes, route_add_scene, route_change_scene, route_delete_scene, route_upload_scan,
    route_floor_plan;
route_handler route_layout, route_replace_layout, route_edit_layout;
route_handler route_tracks, route_save_track, route_use_track, route_delete_track;

/* Adds "scenes". */
void scenes_describe(const venue *venue, cJSON *document);

/* The one that the path names; or NULL, having answered 404. */
bay *scene_of(const venue *venue, http_exchange *exchange);

/* [x, y, z], within a scene's reach. */
vec3 form_point(form *form, const char *field);
