/* What the queries of routes and paths share: where two points stand, and the narrowest neck between them. */
#pragma once

#include "server/geometry/clearance/probe.h"

/* A width is taken to fit where the map is this many lattice steps narrower, since walls were rounded to
 * them. */
#define FIT_SLACK 4.0

#define NARROWEST_WALKWAY 0.30 /* nobody tries less */
#define STANDING_ROOM 0.60

typedef struct {
    location ends[2];
    bool is_joined;
    uint32_t bottleneck; /* NO_INDEX within one basin */
    double width;        /* in lattice steps */
} passage;

/* The points are in metres. */
location location_at(const skeleton *skeleton, vec2d point);
passage passage_between(const skeleton *skeleton, vec2d from, vec2d to);

bool passage_fits(const skeleton *skeleton, const passage *passage, double width);

/* Why it does not. */
void passage_explain(const skeleton *skeleton, const passage *passage, double width, reason *why);

static inline uint32_t location_basin(const skeleton *skeleton, const location *location) {
    return skeleton->fine.sites[location->site].basin;
}
