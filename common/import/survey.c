#include "common/import/survey.h"

#include <stdlib.h>

survey_item survey_labelled_item(survey *survey, const cJSON *source, const cJSON *labels) {
    survey_item item = {.source = source, .pose = POSE_IDENTITY};
    const cJSON *list = cJSON_IsArray(labels) ? labels : NULL;
    geometry_label(survey->json, list ? list->child : labels, "OTHER", item.label);
    item.kind = surface_kind_of(item.label);
    json_each(label, survey->json, list) {
        if (item.kind == SURFACE_OTHER) {
            item.kind = surface_kind_of(json_text(survey->json, label, ""));
        }
    }
    return item;
}

void survey_add_plane(survey *survey, const survey_item *item, const survey_plane *plane) {
    if (item->kind == SURFACE_OTHER) {
        return;
    }
    point_list outline =
        geometry_points(survey->json, plane->outline, plane->dimensions, &item->pose, SCENE_MAX_RING_POINTS);
    vec3 corners[RECTANGLE_CORNERS];
    surfaces_place_rectangle(&item->pose, plane->low, plane->high, corners);
    point_list bounds = {corners, plane->has_bounds ? RECTANGLE_CORNERS : 0};
    for (uint32_t i = 0; i < bounds.count; i++) {
        geometry_check_reach(survey->json, item->source, corners[i]);
    }
    surfaces_add_plane(&survey->scene, &survey->rough, item->kind, outline, bounds);
    free(outline.points);
}

void survey_add_volume(survey *survey, const survey_item *item, vec3 low, vec3 high) {
    scene_box box;
    if (surfaces_make_box(item->label, &item->pose, low, high, &box) &&
        geometry_check_reach(survey->json, item->source, box.center) &&
        geometry_check_reach(survey->json, item->source, box.half)) {
        scene_add_box(&survey->scene, box);
    }
}

void survey_finish(survey *survey) {
    surfaces_finish(&survey->scene, &survey->rough);
}
