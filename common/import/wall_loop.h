/* A floor's outline from the walls around it, for scans that give none. */
#pragma once

#include "common/scene/scene.h"

enum { WALL_LOOP_MAX_WALLS = 256 };

/* Adds the floor that the scene's walls enclose, at the height of their feet, with a hole for each pillar.
 * Walls may come in any order and direction, and a missing one is bridged. False, adding nothing, if they
 * enclose no more than `least_area` or are more than WALL_LOOP_MAX_WALLS. */
bool wall_loop_add_floor(scene *scene, float least_area);
