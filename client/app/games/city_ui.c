#include "client/app/games/city_ui.h"

#include "common/games/city/city.h"

static game_input controls(const game_ui_context *context) {
    return city_input_of((city_controls){context->driving->steer, context->driving->throttle});
}

static const char *hint(const app_frame *frame) {
    return frame->is_headset || frame->is_touch
               ? driving_hint(frame)
               : "Drive with the arrow keys or a gamepad, and steer at junctions. C changes the "
                 "camera, and the space bar scatters the traffic.";
}

/* The ends of each row of tiles. */
static uint32_t outline(const game_world *world, vec3 points[GAME_UI_MAX_OUTLINE]) {
    _Static_assert(2 * CITY_MAX_SIDE <= GAME_UI_MAX_OUTLINE, "every row has room");
    const city_plan *plan = &city_world_of(world)->plan;
    uint32_t count = 0;
    for (uint32_t row = 0; row < plan->rows; row++) {
        uint32_t first = count;
        for (uint32_t tile = row * plan->columns; tile < (row + 1) * plan->columns; tile++) {
            if (plan->tiles[tile].arms) {
                count -= count == first + 2;
                points[count++] = city_plan_point(plan, city_tile_center(plan, (int)tile));
            }
        }
    }
    return count;
}

/* A van is half as long as that, but its driver has to see the next junction. */
static float piece_scale(const game_world *world) {
    const float tile_of_a_toy_car = 0.16f;
    return city_world_of(world)->plan.tile_size / tile_of_a_toy_car;
}

const game_ui city_ui = {
    .controls = controls,
    .touch = TOUCH_PEDALS,
    .hint = hint,
    .outline = outline,
    .draw = game_ui_draw_wheel,
    .is_idle = game_ui_is_parked,
    .piece_scale = piece_scale,
    .is_driven = true,
    .starts_in_chase = true,
    .chase_lift = 0.16f, /* over the roofs, to show the next junction */
};
