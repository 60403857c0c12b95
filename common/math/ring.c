#include "common/math/ring.h"

#include "common/base/memory.h"

ring ring_copy(const vec2 *points, uint32_t count) {
    return (ring){memory_copy(points, count, sizeof *points), count};
}

float ring_area(const ring *ring) {
    float twice = 0.0f;
    for (uint32_t i = 2; i < ring->count; i++) {
        vec2 origin = ring->points[0];
        twice += vec2_cross(vec2_sub(ring->points[i - 1], origin), vec2_sub(ring->points[i], origin));
    }
    return fabsf(twice) / 2;
}

bool ring_contains(const ring *ring, vec2 point) {
    bool inside = false;
    for (uint32_t i = 0, previous = ring->count - 1; i < ring->count; previous = i++) {
        vec2 a = ring->points[previous];
        vec2 b = ring->points[i];
        if ((a.y > point.y) != (b.y > point.y)) {
            inside ^= point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y);
        }
    }
    return inside;
}

float ring_distance(const ring *ring, vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0, previous = ring->count - 1; i < ring->count; previous = i++) {
        vec2 on_edge = segment_nearest_point(ring->points[previous], ring->points[i], point);
        nearest = float_min(nearest, vec2_distance(on_edge, point));
    }
    return nearest;
}

vec2 segment_nearest_point(vec2 a, vec2 b, vec2 point) {
    vec2 along = vec2_sub(b, a);
    float t = vec2_dot(vec2_sub(point, a), along) / float_max(vec2_dot(along, along), 1e-12f);
    return vec2_add_scaled(a, float_clamp(t, 0.0f, 1.0f), along);
}
