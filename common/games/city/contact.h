/* Vans against the traffic and each other. Traffic is never pushed off its lane: the van gives way. */
#pragma once

#include "common/games/city/state.h"

/* Parts them, fines whoever drove into the other, and makes a ghost solid again once it is moving and clear.
 */
void city_contacts_resolve(const city_world *world, city_state *state);
