/* A polygon on the floor plan, in either winding. The last point joins the first. */
#pragma once

#include <stdint.h>

#include "common/math/vec.h"

typedef struct {
    vec2 *points;
    uint32_t count;
} ring;

ring ring_copy(const vec2 *points, uint32_t count);
float ring_area(const ring *ring);
bool ring_contains(const ring *ring, vec2 point);

/* To the nearest edge, from inside or outside. */
float ring_distance(const ring *ring, vec2 point);

vec2 segment_nearest_point(vec2 a, vec2 b, vec2 point);
