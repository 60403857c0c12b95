/* A scene's floors as triangles. */
#pragma once

#include "client/view/draw/mesh.h"
#include "common/scene/scene.h"

/* They are drawn this much too low, so that a road that lies on one stays in sight. */
#define FLOOR_DROP 0.003f

void floors_add_tops(mesh *mesh, const scene *scene, color color);

/* The sides of a slab under each, down to one level. */
void floors_add_sides(mesh *mesh, const scene *scene, float bottom, color color);
