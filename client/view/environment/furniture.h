/* A scene's boxes as doll's-house furniture, each chosen by its label and kept inside its box. */
#pragma once

#include "client/view/draw/mesh.h"
#include "common/scene/scene.h"

void furniture_add(mesh *mesh, const scene *scene, uint32_t box_index);

rigid furniture_pose(const scene_box *box);
