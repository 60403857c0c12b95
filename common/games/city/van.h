/* How a player's van drives. The throttle asks for a speed, so letting go stops it. With the wheel near the
 * middle it keeps to its lane by itself, bends included, so a guest only has to steer at junctions. */
#pragma once

#include "common/games/city/state.h"

/* Each from -1 to 1. */
typedef struct {
    float steer, throttle;
} city_controls;

void city_van_drive(const city_world *world, city_van *van, city_controls controls);

/* Moves it by less than half a tile, as far as the kerbs allow. */
void city_van_shift(const city_world *world, city_van *van, vec2 offset);

/* The curvature of full lock, which is less at speed. */
float city_van_lock(const city_tuning *tuning, float speed);
