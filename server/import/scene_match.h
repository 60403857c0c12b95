/* Lays a new scan of a room onto an older one. Each file has an origin of its own, but both know which way is
 * up, so a turn and a shift are all that is missing. */
#pragma once

#include <cjson/cJSON.h>

#include "common/scene/alignment.h"

typedef struct {
    alignment to_old;
    float overlap; /* the share of the edges of their floors, and of their walls, that lie on each other */
    float error;   /* between those, in metres, as a root mean square */
} scene_match;

/* Moves `new` into the frame of `old`, whose mesh it does not need. Refuses scans of different rooms, and a
 * room that fits more ways than one; `new` is then only fit to be freed. */
bool scene_match_move(const scene *old, scene *new, scene_match *match, reason *why);

/* Adds "match". */
void scene_match_describe(const scene_match *match, cJSON *object);
