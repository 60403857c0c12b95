/* Names the gap that is to blame for a refusal. Each gives the text "the gap between the couch and the table
 * is 14 cm; this track needs 22", or returns false if no gap is to blame. */
#pragma once

#include "server/games/race/scene/scaled_scene.h"

/* The gap that a point lies in. */
bool bottleneck_around(const scaled_scene *scaled, vec3 point, reason *text);

/* The narrowest gap on the widest way between two regions. */
bool bottleneck_between(const scaled_scene *scaled, uint16_t first, uint16_t second, reason *text);
