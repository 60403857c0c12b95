/* The rails along both edges of the road. */
#pragma once

#include "common/games/race/state.h"

/* Puts a car that has passed a rail back against it, with the bounce and the scrape. */
void race_rails_hold(const race_world *world, race_car *car);
