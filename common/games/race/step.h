/* One tick of a race. */
#pragma once

#include "common/games/race/state.h"

/* Changes nothing once the race is over. While it is paused, only commands act. */
void race_step(const race_world *world, race_state *state, const game_frame *frame);
