/* A clearance map as `chicane gaps` and the HTTP API show it. docs/clearance.md lists the fields. */
#pragma once

#include <cjson/cJSON.h>

#include "server/geometry/clearance/clearance.h"

/* Adds "gaps", "regions", "layers" and "steps" to an object. */
void clearance_json_fill(const clearance_map *map, cJSON *object);

void clearance_json_fill_gap(const clearance_map *map, const clearance_gap *gap, cJSON *object);

/* A list of [x, z]. */
cJSON *clearance_json_points(const vec2d *points, uint32_t count);
