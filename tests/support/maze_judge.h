/* Judges a maze against its scene, with none of the code that built or decoded it. */
#pragma once

#include "common/games/maze/world.h"
#include "common/scene/scene.h"

/* Its passages are a spanning tree of its open cells, every coin and start is on it, and no open cell is in
 * furniture or a keep-out zone, over thin air, or joined to another through a wall. */
bool maze_judge(const scene *scene, const maze_design *design, reason *why);

uint32_t maze_open_cells(const maze_design *design);
