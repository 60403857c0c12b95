/* The computer driver, for bots and for the server's own rivals. */
#pragma once

#include "common/games/race/state.h"

/* Call it once a tick. It has the same controls as a player, and nothing more. */
game_input race_driver_input(const race_world *world, const race_state *state, int seat, game_pilot *pilot);
