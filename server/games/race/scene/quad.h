/* Four floats that are worked on at once. The compiler gives them + - * and comparisons on any processor. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "common/math/vec.h"

enum { QUAD = 4 };

typedef float quad __attribute__((vector_size(QUAD * sizeof(float))));
typedef int32_t quad_mask __attribute__((vector_size(QUAD * sizeof(float)))); /* what a comparison gives */

typedef struct {
    quad x, y, z;
} quad_points;

static inline quad quad_of(float value) {
    return (quad){value, value, value, value};
}

static inline quad quad_load(const float *values) {
    quad loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline quad_points quad_gather(const vec3 points[QUAD]) {
    return (quad_points){{points[0].x, points[1].x, points[2].x, points[3].x},
                         {points[0].y, points[1].y, points[2].y, points[3].y},
                         {points[0].z, points[1].z, points[2].z, points[3].z}};
}

static inline void quad_store(float *values, quad stored) {
    memcpy(values, &stored, sizeof stored);
}

static inline bool quad_any(quad_mask mask) {
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return halves[0] | halves[1];
}

static inline quad quad_choose(quad_mask mask, quad where_set, quad elsewhere) {
    return (quad)((mask & (quad_mask)where_set) | (~mask & (quad_mask)elsewhere));
}

/* Zero elsewhere. */
static inline quad quad_where(quad_mask mask, quad value) {
    return (quad)(mask & (quad_mask)value);
}

static inline quad quad_from(quad_mask whole) {
    return __builtin_convertvector(whole, quad);
}

static inline quad_mask quad_truncated(quad value) {
    return __builtin_convertvector(value, quad_mask);
}

static inline quad quad_sqrt(quad value) {
    return (quad){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

static inline quad quad_lerp(quad from, quad to, quad share) {
    return from + (to - from) * share;
}

static inline quad quad_min(quad a, quad b) {
    return quad_choose(a < b, a, b);
}

static inline quad quad_max(quad a, quad b) {
    return quad_choose(a > b, a, b);
}

static inline quad quad_abs(quad value) {
    return (quad)((quad_mask)value & INT32_MAX);
}

static inline quad quad_positive(quad value) {
    return quad_where(value > 0.0f, value);
}

static inline quad quad_clamp(quad value, float low, float high) {
    value = quad_choose(value > low, value, quad_of(low));
    return quad_choose(value < high, value, quad_of(high));
}
