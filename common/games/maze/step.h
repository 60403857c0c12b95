#pragma once

#include "common/games/maze/state.h"

void maze_start(const maze_design *design, maze_state *state, const game_setup *setup);
void maze_step(const maze_design *design, maze_state *state, const game_frame *frame);
