#include "client/ui/games/race_ui.h"

#include "common/games/race/race.h"

static int16_t axis_of(float value) {
    return (int16_t)lroundf(float_clamp(value, -1.0f, 1.0f) * RACE_AXIS_LIMIT);
}

static game_input controls(const game_ui_moment *moment) {
    return (game_input){.axes = {[RACE_AXIS_STEER] = axis_of(moment->driving->steer),
                                 [RACE_AXIS_THROTTLE] = axis_of(moment->driving->throttle)}};
}

static uint32_t outline(const game_world *world, vec3 points[GAME_UI_MAX_OUTLINE]) {
    const road *road = &race_world_of(world)->road;
    for (uint32_t i = 0; i < GAME_UI_MAX_OUTLINE; i++) {
        points[i] = road->samples[i * road->count / GAME_UI_MAX_OUTLINE].position;
    }
    return GAME_UI_MAX_OUTLINE;
}

const game_ui race_ui = {
    .game = "race",
    .controls = controls,
    .hint = driving_hint,
    .outline = outline,
    .draw = game_ui_draw_wheel,
    .is_idle = game_ui_is_parked,
};
