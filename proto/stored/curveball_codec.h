/* Curveball's world on the wire: every field of the court, in order. */
#pragma once

#include "common/base/reason.h"
#include "common/games/game.h"
#include "proto/wire.h"

void curveball_world_write(wire *wire, const game_world *world);
game_world *curveball_world_read(wire *wire, reason *why);
