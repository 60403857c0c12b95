/* One tick of the traffic: cars come and go, get leave to cross, choose an acceleration, and move. */
#pragma once

#include "common/games/city/state.h"

void city_traffic_step(const city_world *world, city_state *state);

/* Each car's own, whenever the street ahead is clear. */
float city_desired_speed(const city_world *world, uint32_t car);
