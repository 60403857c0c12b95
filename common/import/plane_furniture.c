#include "common/import/plane_furniture.h"

#include <string.h>

#define LEAST_HALF 0.005f
#define ON_ITS_BOX 0.10f  /* a plane is no farther from the volume of the same thing */
#define LEVEL_HALF 0.05f  /* a plane that is no thicker from top to bottom lies flat */
#define HIGHEST_TOP 1.30f /* above the floor; a higher plane is a shelf on a wall */

static vec2 longest_edge(point_list list) {
    vec2 longest = {1e-6f, 0};
    for (uint32_t i = 0; i < list.count; i++) {
        vec2 edge = vec3_on_plan(vec3_sub(list.points[(i + 1) % list.count], list.points[i]));
        longest = vec2_length(edge) > vec2_length(longest) ? edge : longest;
    }
    return longest;
}

scene_box plane_furniture_box(const char label[SCENE_LABEL_SIZE], point_list points) {
    vec2 along = vec2_unit(longest_edge(points));
    const pose axes = {.x = {along.x, 0, along.y}, .y = VEC3_UP, .z = {-along.y, 0, along.x}};
    vec3 low = {INFINITY, INFINITY, INFINITY};
    vec3 high = vec3_scale(low, -1);
    for (uint32_t i = 0; i < points.count; i++) {
        vec3 at = {vec3_dot(points.points[i], axes.x), points.points[i].y,
                   vec3_dot(points.points[i], axes.z)};
        low = (vec3){float_min(low.x, at.x), float_min(low.y, at.y), float_min(low.z, at.z)};
        high = (vec3){float_max(high.x, at.x), float_max(high.y, at.y), float_max(high.z, at.z)};
    }
    vec3 half = vec3_scale(vec3_sub(high, low), 0.5f);
    scene_box box = {
        .center = pose_point(&axes, vec3_lerp(low, high, 0.5f)),
        .half = {float_max(half.x, LEAST_HALF), float_max(half.y, LEAST_HALF), float_max(half.z, LEAST_HALF)},
        .yaw = atan2f(-along.y, along.x),
    };
    memcpy(box.label, label, sizeof box.label);
    return box;
}

static vec3 box_axis(const scene_box *box) {
    return (vec3){cosf(box->yaw), 0, -sinf(box->yaw)};
}

static bool is_near_box(const scene_box *box, vec3 point) {
    vec3 offset = vec3_sub(point, box->center);
    vec3 x = box_axis(box);
    return fabsf(vec3_dot(offset, x)) <= box->half.x + ON_ITS_BOX &&
           fabsf(offset.y) <= box->half.y + ON_ITS_BOX &&
           fabsf(vec3_dot(offset, vec3_cross(x, VEC3_UP))) <= box->half.z + ON_ITS_BOX;
}

/* All four corners count, or a lamp in the middle of a table would stand in for the table. */
static bool covers(const scene_box *box, const scene_box *plane) {
    vec3 x = box_axis(plane);
    bool is_covered = true;
    for (int i = 0; i < RECTANGLE_CORNERS && is_covered; i++) {
        vec3 corner = vec3_add_scaled(plane->center, i & 1 ? plane->half.x : -plane->half.x, x);
        corner = vec3_add_scaled(corner, i & 2 ? plane->half.z : -plane->half.z, vec3_cross(x, VEC3_UP));
        is_covered = is_near_box(box, corner);
    }
    return is_covered;
}

static scene_box stood_on_floor(const scene *room, scene_box box) {
    float floor = scene_lowest_floor_y(room);
    scene_floor_at(room, vec3_on_plan(box.center), &floor);
    float top = box.center.y + box.half.y - LEAST_HALF;
    if (box.half.y <= LEVEL_HALF && top > floor && top < floor + HIGHEST_TOP) {
        box.center.y = (top + floor) / 2;
        box.half.y = (top - floor) / 2;
    }
    return box;
}

void plane_furniture_add(scene *room, const scene *planes) {
    uint32_t volume_count = room->box_count;
    for (uint32_t i = 0; i < planes->box_count && room->box_count <= SCENE_MAX_BOXES; i++) {
        uint32_t volume = 0;
        while (volume < volume_count && !covers(&room->boxes[volume], &planes->boxes[i])) {
            volume++;
        }
        if (volume == volume_count) {
            scene_add_box(room, stood_on_floor(room, planes->boxes[i]));
        }
    }
}
