/* From a scene and two corners, or none, to a maze. It has no globals, so any worker may call it. */
#pragma once

#include "common/games/maze/maze.h"
#include "common/scene/layout.h"
#include "common/scene/scene.h"

/* A layout with no corners is given those that were chosen. The same arguments give the same maze. */
game_world *maze_build(const scene *scene, layout *layout, maze_difficulty difficulty,
                       layout_refusal *refusal);

/* Whether every open cell of a maze that those corners gave, in this scene or another, is free here. */
bool maze_fits(const scene *scene, const layout *layout, const maze_design *design);
