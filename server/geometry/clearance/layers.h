/* Floors at several heights. They are mapped together, seen from above, so that a gap is as exact across a
 * step as anywhere else: a low step is no obstacle, and a high one is a wall. */
#pragma once

#include "server/geometry/clearance/clearance.h"
#include "server/geometry/triangulation/segment_soup.h"

#define LAYER_THICKNESS 0.02 /* heights this close are one layer */

typedef struct {
    /* Of the highest floor over a point; NAN where there is none. */
    double (*height_at)(const void *context, vec2d point);
    const void *context;
    double crack; /* floors this near to each other meet */
    double max_step;
    uint32_t step_side;
} terrain;

/* Adds a layer at this height, unless there is one, or no room for more. */
void layers_add(clearance_map *map, double height);

/* Replaces the floors' segments with the outline of them all, and the steps that are too high. Lists every
 * step. */
bool layers_join(clearance_map *map, const terrain *terrain, segment_soup *floors, reason *why);

void layers_assign_regions(clearance_map *map, const terrain *terrain);
