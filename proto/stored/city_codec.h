/* A town as bytes: its tuning and its plan. The lanes and routes are worked out again from those. */
#pragma once

#include "common/base/reason.h"
#include "common/games/game.h"
#include "proto/wire.h"

void city_world_write(wire *wire, const game_world *world);
game_world *city_world_read(wire *wire, reason *why);
