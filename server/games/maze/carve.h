/* From a grid with every possible passage open to a maze with its coins and starts. */
#pragma once

#include "common/games/maze/world.h"

/* Closes every cell but those of the largest joined-up part. Returns how many those are. */
uint32_t maze_keep_largest_part(maze_grid *grid);

/* `open` is all joined up, and has at least MAZE_FEWEST_CELLS. Fills in the design's grid, coins and starts.
 * A small maze gets fewer coins than asked for. */
void maze_carve(const maze_grid *open, uint32_t coin_count, uint32_t seed, maze_design *design);
