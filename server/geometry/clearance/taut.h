/* Pulling a path taut and rounding its corners, in lattice steps. */
#pragma once

#include "server/geometry/clearance/probe.h"

/* A zeroed line is empty. */
typedef struct {
    vec2d *points;
    uint32_t count;
} polyline;

/* Skips a point that repeats the last. */
void polyline_add(polyline *line, vec2d point);

/* The line must start `radius` clear of the walls, and every change is tested to leave it so. */
void pull_taut(const skeleton *skeleton, polyline *line, double radius);
