/* Cars that come and go: when their number changes, when they are scattered, and through garages. */
#pragma once

#include "common/games/city/state.h"

/* Adds or removes a car if the number is not the one wanted, and lets parked cars out. */
void city_population_step(const city_world *world, city_state *state);

/* Puts as many cars as are wanted at random free spots, all standing still. */
void city_scatter(const city_world *world, city_state *state);

/* For a car that has halted in a garage. */
void city_park(const city_world *world, city_state *state, city_car *car);
