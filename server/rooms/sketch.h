/* A world as the console's floor plan draws it: ribbons, which are lines with a width at each point. */
#pragma once

#include <cjson/cJSON.h>

#include "common/games/game.h"

/* Adds lists of [x, y, z, width] to the list. */
void sketch_world(const game *game, const game_world *world, cJSON *ribbons);
