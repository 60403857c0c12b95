/* The floor that a town may use, as a grid that is square to the walls. */
#pragma once

#include "common/games/city/plan.h"
#include "common/scene/scene.h"

/* Chooses the plan's place, scale and size, and makes a TILE_LOT of every free tile of the largest floor.
 * Returns their area in square metres. */
float lots_find(const scene *scene, city_plan *plan);

/* Whether every tile that a town uses is free in this scene. */
bool lots_are_free(const scene *scene, const city_plan *town);
