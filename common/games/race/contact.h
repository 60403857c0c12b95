/* Cars against cars. */
#pragma once

#include "common/games/race/state.h"

/* Parts every two solid cars that have run into each other this tick, and trades their momentum. */
void race_contacts_resolve(const race_world *world, race_state *state);

/* Whether a car could turn on the spot without touching any solid one. */
bool race_car_is_clear(const race_world *world, const race_state *state, const race_car *car);
