/* Floors from the triangles that cover them. A zeroed tracer is ready. */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    struct floor_edge *edges;
    uint32_t edge_count;
    float levels[SCENE_MAX_FLOORS];
    uint32_t level_count;
} floor_tracer;

/* One face of floor, as three corners for each triangle, all within a scene's reach. Upright triangles are a
 * step's riser, and are left out. False if there are more levels than a scene may have floors. */
bool floor_tracer_add_face(floor_tracer *tracer, const vec3 *corners, uint32_t triangle_count);

/* Adds the floors with their holes, and frees the tracer. False if they have more corners than a scene may.
 */
bool floor_tracer_finish(floor_tracer *tracer, scene *scene);
