/* A world as the console's floor plan draws it: ribbons, which are lines with a width at each point. */
#pragma once

#include <cjson/cJSON.h>

#include "common/games/game.h"

/* Each adds lists of [x, y, z, width] to the list. */
void sketch_race(const game_world *world, cJSON *ribbons);
void sketch_city(const game_world *world, cJSON *ribbons);
void sketch_maze(const game_world *world, cJSON *ribbons);
