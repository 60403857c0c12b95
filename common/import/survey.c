#include "common/import/survey.h"

#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/import/wall_loop.h"

#define UPRIGHT_COSINE 0.996f          /* 5 degrees: a box that leans less does so by the scanner's error */
#define LEAST_SHARE_OF_RECTANGLE 0.25f /* walls that enclose less than this are not the room's own */

/* WALL_FACE also comes with INVISIBLE_ or INNER_ in front. Doors, windows and art lie in a wall that is there
 * anyway, and the top of a table is also a volume. */
surface_kind survey_kind_of(const char *meta_label) {
    if (strcasestr(meta_label, "WALL_FACE")) {
        return SURFACE_WALL;
    }
    if (strcasecmp(meta_label, "FLOOR") == 0) {
        return SURFACE_FLOOR;
    }
    return strcasecmp(meta_label, "CEILING") == 0 ? SURFACE_CEILING : SURFACE_OTHER;
}

survey_item survey_labelled_item(survey *survey, const cJSON *source, const cJSON *labels) {
    survey_item item = {.source = source, .pose = POSE_IDENTITY};
    const cJSON *list = cJSON_IsArray(labels) ? labels : NULL;
    geometry_label(survey->json, list ? list->child : labels, "OTHER", item.label);
    item.kind = survey_kind_of(item.label);
    json_each(label, survey->json, list) {
        if (item.kind == SURFACE_OTHER) {
            item.kind = survey_kind_of(json_text(survey->json, label, ""));
        }
    }
    return item;
}

static float mean_height(point_list list) {
    double sum = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        sum += list.points[i].y;
    }
    return (float)(sum / list.count);
}

static void add_floor(scene *scene, point_list outline) {
    vec2 *corners = memory_new(outline.count, sizeof *corners);
    for (uint32_t i = 0; i < outline.count; i++) {
        corners[i] = vec3_on_plan(outline.points[i]);
    }
    scene_add_floor(scene, mean_height(outline), corners, outline.count);
    free(corners);
}

static vec2 farthest_from(vec2 from, point_list list) {
    vec2 farthest = from;
    for (uint32_t i = 0; i < list.count; i++) {
        vec2 point = vec3_on_plan(list.points[i]);
        if (vec2_distance(point, from) > vec2_distance(farthest, from)) {
            farthest = point;
        }
    }
    return farthest;
}

/* On the plan a wall's points lie along a line, so the farthest from any of them is an end. */
static scene_wall wall_through(point_list list) {
    scene_wall wall = {.y0 = INFINITY, .y1 = -INFINITY};
    wall.b = farthest_from(vec3_on_plan(list.points[0]), list);
    wall.a = farthest_from(wall.b, list);
    for (uint32_t i = 0; i < list.count; i++) {
        wall.y0 = float_min(wall.y0, list.points[i].y);
        wall.y1 = float_max(wall.y1, list.points[i].y);
    }
    return wall;
}

static void raise_ceiling(scene *scene, point_list list) {
    for (uint32_t i = 0; i < list.count; i++) {
        scene->ceiling_y =
            scene->has_ceiling ? float_max(scene->ceiling_y, list.points[i].y) : list.points[i].y;
        scene->has_ceiling = true;
    }
}

void survey_add_surface(survey *survey, surface_kind kind, point_list points) {
    if (points.count < 3) {
        return;
    }
    if (kind == SURFACE_FLOOR) {
        add_floor(&survey->scene, points);
    } else if (kind == SURFACE_WALL) {
        scene_add_wall(&survey->scene, wall_through(points));
    } else if (kind == SURFACE_CEILING) {
        raise_ceiling(&survey->scene, points);
    }
}

static void append_bounds(survey *survey, const survey_item *item, const survey_plane *plane,
                          point_list *list) {
    vec2 low = plane->low;
    vec2 high = plane->high;
    const vec3 corners[] = {{low.x, low.y, 0}, {high.x, low.y, 0}, {high.x, high.y, 0}, {low.x, high.y, 0}};
    list->points = memory_resize(list->points, list->count + COUNT_OF(corners), sizeof(vec3));
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        vec3 corner = pose_point(&item->pose, corners[i]);
        geometry_check_reach(survey->json, item->source, corner);
        list->points[list->count++] = corner;
    }
}

/* In Meta's files a wall's outline and its bounds can differ by 4 cm, either way, so a wall covers both. */
void survey_add_plane(survey *survey, const survey_item *item, const survey_plane *plane) {
    if (item->kind == SURFACE_OTHER) {
        return;
    }
    point_list points =
        geometry_points(survey->json, plane->outline, plane->dimensions, &item->pose, SCENE_MAX_RING_POINTS);
    bool is_floor = item->kind == SURFACE_FLOOR;
    if (is_floor && points.count < 3 && plane->has_bounds) {
        points.count = 0;
        append_bounds(survey, item, plane, &points);
        add_floor(&survey->rough, points);
    } else {
        if (!is_floor && plane->has_bounds) {
            append_bounds(survey, item, plane, &points);
        }
        survey_add_surface(survey, item->kind, points);
    }
    free(points.points);
}

/* How far a box with these half edges reaches along a direction. */
static float reach_along(const vec3 edges[3], vec3 direction) {
    return fabsf(vec3_dot(edges[0], direction)) + fabsf(vec3_dot(edges[1], direction)) +
           fabsf(vec3_dot(edges[2], direction));
}

/* A box that really leans is replaced by the upright one around it. */
static void set_box_shape(scene_box *box, const pose *pose, vec3 half) {
    const vec3 axes[] = {vec3_unit(pose->x), vec3_unit(pose->y), vec3_unit(pose->z)};
    const vec3 edges[] = {vec3_scale(pose->x, half.x), vec3_scale(pose->y, half.y),
                          vec3_scale(pose->z, half.z)};
    int up = 0;
    for (int i = 1; i < 3; i++) {
        up = fabsf(axes[i].y) > fabsf(axes[up].y) ? i : up;
    }
    int along = up == 0 ? 1 : 0;
    int across = 3 - up - along;
    vec3 forward = vec3_scale(axes[along], pose_mirrors(pose) ? -1 : 1); /* one yaw from every format */
    box->yaw = atan2f(-forward.z, forward.x);
    if (fabsf(axes[up].y) >= UPRIGHT_COSINE) {
        box->half = (vec3){vec3_length(edges[along]), vec3_length(edges[up]), vec3_length(edges[across])};
        return;
    }
    vec3 x = {cosf(box->yaw), 0, -sinf(box->yaw)};
    box->half = (vec3){reach_along(edges, x), reach_along(edges, VEC3_UP),
                       reach_along(edges, vec3_cross(x, VEC3_UP))};
}

void survey_add_volume(survey *survey, const survey_item *item, vec3 low, vec3 high) {
    if (strcasecmp(item->label, "GLOBAL_MESH") == 0) {
        return; /* its bounds are the whole room */
    }
    scene_box box = {.center = pose_point(&item->pose, vec3_lerp(low, high, 0.5f))};
    memcpy(box.label, item->label, sizeof box.label);
    set_box_shape(&box, &item->pose, vec3_scale(vec3_sub(high, low), 0.5f));
    if (geometry_check_reach(survey->json, item->source, box.center) &&
        geometry_check_reach(survey->json, item->source, box.half)) {
        scene_add_box(&survey->scene, box);
    }
}

/* Walls cannot say which of several floors they belong to, so they only ever improve on a single one. */
static bool add_floor_within_walls(scene *room, const scene *rough) {
    if (rough->floor_count > 1 || room->floor_count > 0) {
        return false;
    }
    if (!wall_loop_add_floor(room, LEAST_SHARE_OF_RECTANGLE * scene_floor_area(rough))) {
        return false;
    }
    if (rough->floor_count == 1) {
        room->floors[0].y = rough->floors[0].y;
    }
    return true;
}

void survey_finish(survey *survey) {
    if (!add_floor_within_walls(&survey->scene, &survey->rough)) {
        for (uint32_t i = 0; i < survey->rough.floor_count; i++) {
            const scene_floor *floor = &survey->rough.floors[i];
            scene_add_floor(&survey->scene, floor->y, floor->outline.points, floor->outline.count);
        }
    }
    scene_free(&survey->rough);
}
