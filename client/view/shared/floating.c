#include "client/view/shared/floating.h"

#define SLACK 0.2f /* radians that the head may turn before it follows */
#define FOLLOWING_RATE 4.0f
#define STEEPEST 0.75f /* the sine of the pitch; looking straight down, a gaze has no heading */

static vec3 gaze_of(rigid viewer) {
    vec3 forward = rigid_forward(viewer);
    vec2 heading = vec2_unit(vec3_on_plan(vec3_add_scaled(forward, -forward.y, rigid_up(viewer))));
    float rise = float_clamp(forward.y, -STEEPEST, STEEPEST);
    float run = sqrtf(1 - rise * rise);
    return (vec3){run * heading.x, rise, run * heading.y};
}

rigid floating_follow(floating *floating, rigid viewer, vec3 offset, float elapsed) {
    vec3 gaze = gaze_of(viewer);
    float apart = vec3_distance(gaze, floating->gaze);
    if (!floating->is_placed) {
        floating->is_placed = true;
        floating->gaze = gaze;
    } else if (apart > SLACK) {
        float share = (1 - SLACK / apart) * (1 - expf(-FOLLOWING_RATE * elapsed));
        floating->gaze = vec3_unit(vec3_lerp(floating->gaze, gaze, share));
    }
    vec3 place = rigid_apply((rigid){quat_looking(floating->gaze, VEC3_UP), viewer.position}, offset);
    return (rigid){rigid_looking_at(viewer.position, place).rotation, place};
}
