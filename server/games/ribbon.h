/* A world as the console's floor plan draws it: ribbons, which are lists of [x, y, z, width]. */
#pragma once

#include <cjson/cJSON.h>

#include "common/math/vec.h"

/* Adds an empty one to the list. */
cJSON *ribbon_add(cJSON *ribbons);
void ribbon_add_point(cJSON *ribbon, vec3 position, float width);
