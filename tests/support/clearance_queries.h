/* Questions that only tests ask of a clearance map, to compare what it holds with the judge. */
#pragma once

#include "server/geometry/clearance/clearance.h"

/* The distance to the nearest obstacle; 0 off the free floor. */
double clearance_at(const clearance_map *map, vec2d point);

/* CLEARANCE_NO_REGION off the free floor, and in a scan's crevices. */
uint32_t clearance_region_at(const clearance_map *map, vec2d point);

/* Whether a disc of this width can travel between two points. */
bool clearance_fits(const clearance_map *map, vec2d from, vec2d to, double width);
