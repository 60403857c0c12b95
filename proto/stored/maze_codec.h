/* A maze's world: its area as exact floats, its tuning, two bits for each cell, its coins and its starts. */
#pragma once

#include "common/games/game.h"
#include "proto/wire.h"

void maze_world_write(wire *wire, const game_world *world);

/* NULL unless it is a maze that `maze_world_create` accepts. */
game_world *maze_world_read(wire *wire, reason *why);
