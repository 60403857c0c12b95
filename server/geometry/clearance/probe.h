/* Distances to the walls, found by spreading through the triangles. All in lattice steps. */
#pragma once

#include "server/geometry/clearance/skeleton.h"

/* Start one as {.skeleton = skeleton}. It remembers where it last was, so nearby questions are quick. */
typedef struct {
    const skeleton *skeleton;
    uint32_t edge;
    index_stack pending;
} probe;

/* Where a point stands. */
typedef struct {
    vec2d at;
    vec2d nearest; /* on a wall */
    double clearance;
    uint32_t site; /* that `nearest` is on; NO_INDEX off the free floor */
    double place;  /* on that site's wall */
} location;

location probe_locate(probe *probe, vec2d point);

/* Whether no wall is within `radius` of a segment that starts on the free floor. */
bool probe_is_clear(probe *probe, vec2d from, vec2d to, double radius);

void probe_free(probe *probe);
