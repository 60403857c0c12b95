/* Vectors, in metres: right-handed with +Y up, as in OpenXR. On a floor plan a vec2 holds (x, z). */
#pragma once

#include <math.h>
#include <stdbool.h>

#include "common/math/scalar.h"

typedef struct {
    float x, y;
} vec2;

typedef struct {
    float x, y, z;
} vec3;

#define VEC3_UP ((vec3){0.0f, 1.0f, 0.0f})

static inline vec2 vec2_add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 v, float factor) {
    return (vec2){v.x * factor, v.y * factor};
}

/* a + factor * b */
static inline vec2 vec2_add_scaled(vec2 a, float factor, vec2 b) {
    return vec2_add(a, vec2_scale(b, factor));
}

static inline float vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(vec2 a, vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

/* A vector too short to have a direction gives zero. */
static inline vec2 vec2_unit(vec2 v) {
    return vec2_scale(v, 1.0f / float_max(vec2_length(v), 1e-12f));
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 v, float factor) {
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* a + factor * b */
static inline vec3 vec3_add_scaled(vec3 a, float factor, vec3 b) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline vec3 vec3_lerp(vec3 from, vec3 to, float t) {
    return vec3_add_scaled(from, t, vec3_sub(to, from));
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* A vector too short to have a direction gives zero. */
static inline vec3 vec3_unit(vec3 v) {
    return vec3_scale(v, 1.0f / float_max(vec3_length(v), 1e-12f));
}

static inline bool vec3_is_finite(vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Where a point stands on the floor plan. */
static inline vec2 vec3_on_plan(vec3 v) {
    return (vec2){v.x, v.z};
}
