/* Lays out a town on a scene's free floor. It touches no file, socket or clock, so it may run on any thread.
 */
#pragma once

#include "common/games/city/world.h"
#include "common/scene/scene.h"

/* A world of `city_game`: the same for the same scene and seed. NULL if the floor has no room for one. */
game_world *town_build(const scene *scene, uint32_t seed, reason *why);
