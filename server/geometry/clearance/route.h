/* What the queries share. */
#pragma once

#include "server/geometry/clearance/probe.h"

/* A width is taken to fit where the map is this many lattice steps narrower, since walls were rounded to
 * them. */
#define FIT_SLACK 4.0

typedef struct {
    footing ends[2];
    bool is_joined;
    uint32_t bottleneck; /* NO_INDEX within one basin */
    double width;        /* in lattice steps */
} passage;

/* The points are in metres. */
passage passage_between(const anatomy *anatomy, vec2d from, vec2d to);

bool passage_fits(const anatomy *anatomy, const passage *passage, double width);

/* Why it does not. */
void passage_explain(const anatomy *anatomy, const passage *passage, double width, reason *why);

static inline uint32_t footing_basin(const anatomy *anatomy, const footing *footing) {
    return anatomy->fine.sites[footing->site].basin;
}
