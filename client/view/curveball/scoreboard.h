/* The score, the clock and the umpire's call: at the top of a window, or hanging over the court. */
#pragma once

#include "client/view/curveball/neon.h"
#include "common/games/curveball/state.h"

void scoreboard_show(const view_frame *frame, const court *court, const curveball_state *state);
