/* How a runner follows the stick. Its player cannot see it and the walls at once, so it is forgiving: it
 * keeps to the middle of a passage, takes a turning from anywhere in that turning's cell, and slides along a
 * wall that it is pushed into at a slant. */
#pragma once

#include "common/games/maze/state.h"

/* In the middle of a cell, facing a way out. */
maze_runner maze_runner_at(const maze_grid *grid, uint32_t cell);

/* One tick. */
void maze_runner_move(const maze_design *design, maze_runner *runner, game_input input);
