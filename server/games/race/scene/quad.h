/* Four floats that are worked on at once. The compiler gives them + - * and comparisons on any processor. */
#pragma once

#include <stdint.h>
#include <string.h>

#include "common/math/vec.h"

enum { QUAD = 4 };

typedef float quad __attribute__((vector_size(QUAD * sizeof(float))));
typedef int32_t quad_mask __attribute__((vector_size(QUAD * sizeof(float)))); /* what a comparison gives */

static inline quad quad_of(float value) {
    return (quad){value, value, value, value};
}

static inline quad quad_load(const float *values) {
    quad loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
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

static inline quad quad_abs(quad value) {
    return (quad)((quad_mask)value & INT32_MAX);
}

static inline quad quad_positive(quad value) {
    return (quad)((quad_mask)value & (value > 0.0f));
}

static inline quad quad_clamp(quad value, float low, float high) {
    value = quad_choose(value > low, value, quad_of(low));
    return quad_choose(value < high, value, quad_of(high));
}
