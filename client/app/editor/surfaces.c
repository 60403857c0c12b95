#include "client/app/editor/surfaces.h"

#include "common/base/memory.h"

#define SLACK 0.02f
#define FURTHEST_HIT 60.0f

static bool covers(const scene_box *box, vec3 point) {
    vec2 offset = vec3_on_plan(vec3_sub(point, box->center));
    vec2 axis = {cosf(box->yaw), -sinf(box->yaw)};
    return fabsf(vec2_dot(axis, offset)) <= box->half.x && fabsf(vec2_cross(axis, offset)) <= box->half.z;
}

float surface_under(const scene *scene, vec3 point) {
    if (!scene) {
        return 0.0f;
    }
    float y = 0.0f;
    if (!scene_floor_at(scene, vec3_on_plan(point), &y)) {
        y = scene_lowest_floor_y(scene);
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        if (box->center.y - box->half.y <= point.y + SLACK && covers(box, point)) {
            y = float_max(y, box->center.y + box->half.y);
        }
    }
    return y;
}

static float distance_to_level(ray ray, float y) {
    float distance = (y - ray.origin.y) / float_min(ray.direction.y, -1e-6f);
    return distance > 0.0f ? distance : INFINITY;
}

bool surface_hit(const scene *scene, ray ray, vec3 *point) {
    float nearest = distance_to_level(ray, scene ? scene_lowest_floor_y(scene) : 0.0f);
    for (uint32_t i = 0; scene && i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        float distance = distance_to_level(ray, box->center.y + box->half.y);
        if (distance < nearest && covers(box, vec3_add_scaled(ray.origin, distance, ray.direction))) {
            nearest = distance;
        }
    }
    if (nearest > FURTHEST_HIT) {
        return false;
    }
    *point = vec3_add_scaled(ray.origin, nearest, ray.direction);
    point->y = surface_under(scene, *point);
    return true;
}

scene scene_of_bare_floor(vec3 middle, float half_size) {
    vec2 low = {middle.x - half_size, middle.z - half_size};
    vec2 high = {middle.x + half_size, middle.z + half_size};
    const vec2 outline[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    scene scene = {0};
    scene_add_floor(&scene, middle.y, outline, COUNT_OF(outline));
    return scene;
}
