/* The computer player. It has a head and two hands like anyone else, and plays through inputs and claims. */
#pragma once

#include "common/games/curveball/state.h"

game_input opponent_input(const court *court, const curveball_state *state, int seat, game_pilot *pilot);
