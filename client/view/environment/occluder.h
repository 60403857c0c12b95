/* A scan's mesh, made fit to hide the virtual behind the real. */
#pragma once

#include "client/view/draw/mesh.h"
#include "common/scene/scene.h"

enum { OCCLUDER_MAX_TRIANGLES = 32000 };

/* A scanned floor is lumpy by this much, which would bury a road that lies on the real one. */
#define OCCLUDER_FLOOR_NOISE 0.07f

/* Adds a coarser copy with no floor, or the walls and boxes of a scene that has no mesh. Its triangles may
 * face either way. */
void occluder_add(mesh *mesh, const scene *scene);
