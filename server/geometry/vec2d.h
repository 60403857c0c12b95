/* A place on the floor plan, (x, z), in double precision: a city's plan needs more digits than a vec2 has. */
#pragma once

#include "common/math/vec.h"

typedef struct {
    double x, y;
} vec2d;

static inline vec2d vec2d_of(vec2 v) {
    return (vec2d){v.x, v.y};
}

static inline vec2 vec2d_rounded(vec2d v) {
    return (vec2){(float)v.x, (float)v.y};
}

static inline vec2d vec2d_sub(vec2d a, vec2d b) {
    return (vec2d){a.x - b.x, a.y - b.y};
}

static inline vec2d vec2d_scale(vec2d v, double factor) {
    return (vec2d){v.x * factor, v.y * factor};
}

/* a + factor * b */
static inline vec2d vec2d_add_scaled(vec2d a, double factor, vec2d b) {
    return (vec2d){a.x + factor * b.x, a.y + factor * b.y};
}

static inline vec2d vec2d_lerp(vec2d from, vec2d to, double t) {
    return vec2d_add_scaled(from, t, vec2d_sub(to, from));
}

/* A quarter turn from x towards y. */
static inline vec2d vec2d_left(vec2d v) {
    return (vec2d){-v.y, v.x};
}

static inline double vec2d_dot(vec2d a, vec2d b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2d_cross(vec2d a, vec2d b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2d_distance_squared(vec2d a, vec2d b) {
    return vec2d_dot(vec2d_sub(a, b), vec2d_sub(a, b));
}

static inline double vec2d_distance(vec2d a, vec2d b) {
    return sqrt(vec2d_distance_squared(a, b));
}

/* The point of the segment from `a` to `b` that is nearest to `point`. */
static inline vec2d vec2d_on_segment(vec2d a, vec2d b, vec2d point) {
    vec2d along = vec2d_sub(b, a);
    double reach = vec2d_dot(vec2d_sub(point, a), along);
    double full = vec2d_dot(along, along);
    return reach <= 0 ? a : reach >= full ? b : vec2d_add_scaled(a, reach / full, along);
}

static inline double vec2d_segment_distance_squared(vec2d a, vec2d b, vec2d point) {
    return vec2d_distance_squared(vec2d_on_segment(a, b, point), point);
}

/* Positive when the ring turns left. */
static inline double vec2d_ring_area(const vec2d *points, unsigned count) {
    double twice = 0;
    for (unsigned i = 2; i < count; i++) {
        twice += vec2d_cross(vec2d_sub(points[i - 1], points[0]), vec2d_sub(points[i], points[0]));
    }
    return twice / 2;
}

/* A rectangle that grows to hold points, starting from EXTENT_EMPTY. */
typedef struct {
    vec2d low, high;
} extent;

#define EXTENT_EMPTY ((extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void extent_add(extent *box, vec2d point) {
    box->low =
        (vec2d){point.x < box->low.x ? point.x : box->low.x, point.y < box->low.y ? point.y : box->low.y};
    box->high =
        (vec2d){point.x > box->high.x ? point.x : box->high.x, point.y > box->high.y ? point.y : box->high.y};
}

/* Its longer side. */
static inline double extent_span(extent box) {
    return fmax(box.high.x - box.low.x, box.high.y - box.low.y);
}
