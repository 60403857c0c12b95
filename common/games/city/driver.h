/* A computer driver: it takes the shortest route, keeps its distance, and waits its turn. */
#pragma once

#include "common/games/city/van.h"

city_controls city_driver_controls(const city_world *world, const city_state *state, int seat,
                                   const game_pilot *pilot);
