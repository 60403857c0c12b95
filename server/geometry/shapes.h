/* Triangles and boxes in space: distances, and tests of nearness that never miss. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    vec3 low, high;
} bounds;

typedef struct {
    vec3 corners[3];
} triangle;

typedef struct {
    vec3 center;
    vec3 axes[3]; /* unit length, and square to each other */
    float half[3];
} cuboid;

static inline vec3 vec3_lowest(vec3 a, vec3 b) {
    return (vec3){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z)};
}

static inline vec3 vec3_highest(vec3 a, vec3 b) {
    return (vec3){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z)};
}

static inline vec3 vec3_raised(vec3 v, float height) {
    return (vec3){v.x, v.y + height, v.z};
}

static inline float vec3_plan_distance(vec3 a, vec3 b) {
    return vec2_distance(vec3_on_plan(a), vec3_on_plan(b));
}

static inline bounds bounds_grown(bounds box, float by) {
    vec3 margin = {by, by, by};
    return (bounds){vec3_sub(box.low, margin), vec3_add(box.high, margin)};
}

static inline bool bounds_overlap(bounds a, bounds b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static inline bounds triangle_bounds(const triangle *triangle) {
    const vec3 *corners = triangle->corners;
    return (bounds){vec3_lowest(vec3_lowest(corners[0], corners[1]), corners[2]),
                    vec3_highest(vec3_highest(corners[0], corners[1]), corners[2])};
}

/* Unit length; zero for a triangle with no area. */
vec3 triangle_normal(const triangle *triangle);

cuboid cuboid_of_box(const scene_box *box);
bounds cuboid_bounds(const cuboid *cuboid);

/* Bits 0, 1 and 2 of `corner` choose the side along each axis. */
vec3 cuboid_corner(const cuboid *cuboid, int corner);

/* Zero inside it. */
float cuboid_distance(const cuboid *cuboid, vec3 point);

/* True whenever the two are within `margin` of each other. Between two corners, it may also be true up to
 * 1.8 times as far. */
bool cuboid_nears_triangle(const cuboid *cuboid, const triangle *triangle, float margin);
bool cuboid_nears_cuboid(const cuboid *a, const cuboid *b, float margin);

/* The box or the keep-out zone that holds a point, or NULL. */
const scene_box *box_around(const scene *scene, vec3 point);
const scene_keep_out *keep_out_around(const scene *scene, vec3 point);
