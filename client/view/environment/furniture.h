/* A scene's boxes as doll's-house furniture, each chosen by its label and kept inside its box. */
#pragma once

#include "client/view/mesh.h"
#include "common/scene/scene.h"

void furniture_add(mesh *mesh, const scene *scene);

/* The bare boxes, to stand in for a scan that has no mesh. */
void furniture_add_boxes(mesh *mesh, const scene *scene);
