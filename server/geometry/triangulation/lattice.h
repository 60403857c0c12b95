/* Exact geometry. Every point is rounded once to a lattice of 2^27 steps across the plan (60 nm in a room, 4
 * µm in a city), where the predicates are integer arithmetic and so never contradict each other. */
#pragma once

#include <stdint.h>

#include "server/geometry/vec2d.h"

enum {
    LATTICE_REACH = 1 << 26, /* of a plan's points from the origin, give or take a step */
    LATTICE_FRAME = 1 << 28, /* of any point, which keeps a product of four differences within 127 bits */
};

__extension__ typedef __int128 wide_int;

typedef struct {
    int32_t x, y;
} lattice_point;

typedef struct {
    vec2d origin;
    double step; /* a power of two, so a point survives the way to metres and back */
} lattice;

static inline lattice lattice_around(extent box) {
    int exponent = 0;
    frexp(fmax(extent_span(box), 1e-3) / 2 / LATTICE_REACH, &exponent);
    double step = ldexp(1, exponent);
    vec2d middle = vec2d_lerp(box.low, box.high, 0.5);
    return (lattice){{step * round(middle.x / step), step * round(middle.y / step)}, step};
}

static inline vec2d lattice_from_metres(const lattice *lattice, vec2d point) {
    return vec2d_scale(vec2d_sub(point, lattice->origin), 1 / lattice->step);
}

static inline vec2d lattice_to_metres(const lattice *lattice, vec2d point) {
    return vec2d_add_scaled(lattice->origin, lattice->step, point);
}

static inline lattice_point lattice_round(vec2d point) {
    return (lattice_point){(int32_t)lrint(point.x), (int32_t)lrint(point.y)};
}

static inline vec2d lattice_real(lattice_point point) {
    return (vec2d){point.x, point.y};
}

static inline lattice_point lattice_sub(lattice_point a, lattice_point b) {
    return (lattice_point){a.x - b.x, a.y - b.y};
}

static inline int64_t lattice_dot(lattice_point a, lattice_point b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t lattice_cross(lattice_point a, lattice_point b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* Positive when `point` is left of the line from `a` to `b`. */
static inline int64_t lattice_side(lattice_point a, lattice_point b, lattice_point point) {
    return lattice_cross(lattice_sub(b, a), lattice_sub(point, a));
}

/* Negative when `point` is inside the circle whose diameter runs from `a` to `b`. */
static inline int64_t lattice_power(lattice_point a, lattice_point b, lattice_point point) {
    return lattice_dot(lattice_sub(a, point), lattice_sub(b, point));
}

/* Whether `point` is strictly inside the circle through a triangle that turns left. */
static inline bool lattice_in_circle(lattice_point a, lattice_point b, lattice_point c, lattice_point point) {
    a = lattice_sub(a, point);
    b = lattice_sub(b, point);
    c = lattice_sub(c, point);
    return (wide_int)lattice_dot(a, a) * lattice_cross(b, c) +
               (wide_int)lattice_dot(b, b) * lattice_cross(c, a) +
               (wide_int)lattice_dot(c, c) * lattice_cross(a, b) >
           0;
}
