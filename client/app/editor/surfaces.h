/* What a checkpoint can stand on: a scene's floors, and the tops of its boxes. Without a scene, the plane y =
 * 0.
 */
#pragma once

#include "common/scene/scene.h"

typedef struct {
    vec3 origin, direction; /* unit length */
} ray;

/* The height of the highest surface under a point, or of the top of a box that the point is in. */
float surface_under(const scene *scene, vec3 point);

/* Where a ray from above first lands. */
bool surface_hit(const scene *scene, ray ray, vec3 *point);

/* A scene that is only a square of floor. */
scene scene_of_bare_floor(vec3 middle, float half_size);
