/* Parts of the game table that most games fill in alike. They are part of those games' rules, so they never
 * change. */
#pragma once

#include "common/games/game.h"

static inline game_stage stage_at(uint32_t tick, uint32_t countdown_ticks, uint32_t end_tick) {
    if (tick >= end_tick) {
        return STAGE_OVER;
    }
    return tick < countdown_ticks ? STAGE_COUNTDOWN : STAGE_PLAY;
}

/* A `fade_input` for axes that run to 63: hands off in a quarter of a second. */
static inline game_input input_let_go(game_input held) {
    const int fade_per_tick = 2;
    for (int axis = 0; axis < GAME_MAX_AXES; axis++) {
        held.axes[axis] =
            (int16_t)(held.axes[axis] - int_clamp(held.axes[axis], -fade_per_tick, fade_per_tick));
    }
    return held;
}
