#pragma once

#include "common/games/curveball/state.h"

void curveball_step(const court *court, curveball_state *state, const game_frame *frame);
