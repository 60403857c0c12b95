#pragma once

#include "common/games/maze/state.h"

game_input maze_pilot_input(const maze_world *world, const maze_state *state, int seat, game_pilot *pilot);
