/* A race's world: the handling, as exact floats, and then the track. */
#pragma once

#include "common/games/game.h"
#include "proto/wire.h"

void race_world_write(wire *wire, const game_world *world);

/* NULL if the track is not sound or the handling is out of range. */
game_world *race_world_read(wire *wire, reason *why);
