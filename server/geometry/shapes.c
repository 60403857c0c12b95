/* The tests of nearness look for a separating axis: two convex shapes are apart exactly when their shadows
 * are apart on a face's normal or on the cross product of an edge of each. */
#include "server/geometry/shapes.h"

#include "common/math/trig.h"

#include <stddef.h>

vec3 triangle_normal(const triangle *triangle) {
    const vec3 *corners = triangle->corners;
    vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    return vec3_length(normal) > 1e-9f ? vec3_unit(normal) : (vec3){0};
}

cuboid cuboid_of_box(const scene_box *box) {
    float cosine = trig_direction(box->yaw).x;
    float sine = trig_direction(box->yaw).y;
    return (cuboid){
        .center = box->center,
        .axes = {{cosine, 0.0f, -sine}, VEC3_UP, {sine, 0.0f, cosine}},
        .half = {box->half.x, box->half.y, box->half.z},
    };
}

/* Half the length of its shadow on an axis. */
static float reach_along(const cuboid *cuboid, vec3 axis) {
    return cuboid->half[0] * fabsf(vec3_dot(cuboid->axes[0], axis)) +
           cuboid->half[1] * fabsf(vec3_dot(cuboid->axes[1], axis)) +
           cuboid->half[2] * fabsf(vec3_dot(cuboid->axes[2], axis));
}

bounds cuboid_bounds(const cuboid *cuboid) {
    vec3 reach = {reach_along(cuboid, (vec3){1, 0, 0}), reach_along(cuboid, VEC3_UP),
                  reach_along(cuboid, (vec3){0, 0, 1})};
    return (bounds){vec3_sub(cuboid->center, reach), vec3_add(cuboid->center, reach)};
}

vec3 cuboid_corner(const cuboid *cuboid, int corner) {
    vec3 point = cuboid->center;
    for (int i = 0; i < 3; i++) {
        point = vec3_add_scaled(point, corner >> i & 1 ? cuboid->half[i] : -cuboid->half[i], cuboid->axes[i]);
    }
    return point;
}

float cuboid_distance(const cuboid *cuboid, vec3 point) {
    vec3 offset = vec3_sub(point, cuboid->center);
    float squared = 0.0f;
    for (int i = 0; i < 3; i++) {
        float beyond = float_max(fabsf(vec3_dot(offset, cuboid->axes[i])) - cuboid->half[i], 0.0f);
        squared += beyond * beyond;
    }
    return sqrtf(squared);
}

static bool parts_from_triangle(vec3 axis, const cuboid *cuboid, const vec3 offsets[3], float margin) {
    float a = vec3_dot(offsets[0], axis);
    float b = vec3_dot(offsets[1], axis);
    float c = vec3_dot(offsets[2], axis);
    float reach = reach_along(cuboid, axis) + margin * vec3_length(axis);
    return float_min(float_min(a, b), c) > reach || float_max(float_max(a, b), c) < -reach;
}

bool cuboid_nears_triangle(const cuboid *cuboid, const triangle *triangle, float margin) {
    vec3 offsets[3];
    for (int i = 0; i < 3; i++) {
        offsets[i] = vec3_sub(triangle->corners[i], cuboid->center);
    }
    for (int i = 0; i < 3; i++) {
        if (parts_from_triangle(cuboid->axes[i], cuboid, offsets, margin)) {
            return false;
        }
    }
    for (int i = 0; i < 9; i++) {
        vec3 edge = vec3_sub(offsets[(i + 1) % 3], offsets[i % 3]);
        if (parts_from_triangle(vec3_cross(edge, cuboid->axes[i / 3]), cuboid, offsets, margin)) {
            return false;
        }
    }
    return !parts_from_triangle(triangle_normal(triangle), cuboid, offsets, margin);
}

static bool parts_cuboids(vec3 axis, const cuboid *a, const cuboid *b, float margin) {
    return fabsf(vec3_dot(vec3_sub(a->center, b->center), axis)) >
           reach_along(a, axis) + reach_along(b, axis) + margin * vec3_length(axis);
}

bool cuboid_nears_cuboid(const cuboid *a, const cuboid *b, float margin) {
    for (int i = 0; i < 3; i++) {
        if (parts_cuboids(a->axes[i], a, b, margin) || parts_cuboids(b->axes[i], a, b, margin)) {
            return false;
        }
    }
    for (int i = 0; i < 9; i++) {
        if (parts_cuboids(vec3_cross(a->axes[i / 3], b->axes[i % 3]), a, b, margin)) {
            return false;
        }
    }
    return true;
}

const scene_box *box_around(const scene *scene, vec3 point) {
    for (uint32_t i = 0; i < scene->box_count; i++) {
        cuboid shape = cuboid_of_box(&scene->boxes[i]);
        if (cuboid_distance(&shape, point) == 0.0f) {
            return &scene->boxes[i];
        }
    }
    return NULL;
}

const scene_keep_out *keep_out_around(const scene *scene, vec3 point) {
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        if (ring_contains(&scene->keep_outs[i].outline, vec3_on_plan(point))) {
            return &scene->keep_outs[i];
        }
    }
    return NULL;
}
