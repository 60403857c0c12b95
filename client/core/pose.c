#include "client/core/pose.h"

#define FADE_SECONDS 0.035 /* the time constant: 6% is left after 100 ms */

static game_pose pose_add_scaled(game_pose pose, float factor, game_pose offset) {
    return (game_pose){
        .position = vec3_add_scaled(pose.position, factor, offset.position),
        .forward = vec3_add_scaled(pose.forward, factor, offset.forward),
        .up = vec3_add_scaled(pose.up, factor, offset.up),
    };
}

static game_pose squared_up(game_pose pose) {
    pose.up = vec3_unit(pose.up);
    pose.forward = vec3_unit(vec3_add_scaled(pose.forward, -vec3_dot(pose.forward, pose.up), pose.up));
    return pose;
}

game_pose pose_between(game_pose from, game_pose to, float t) {
    if (vec3_distance(from.position, to.position) > POSE_JUMP_DISTANCE) {
        return to;
    }
    return squared_up(pose_add_scaled(from, t, pose_add_scaled(to, -1.0f, from)));
}

game_input input_between(const game *game, const game_input *from, const game_input *to, float t) {
    game_input input = *to;
    for (int i = 0; game->axes_are_poses && i < game->axis_count; i++) {
        input.axes[i] = (int16_t)floorf(float_lerp(from->axes[i], to->axes[i], float_clamp(t, 0, 1)) + 0.5f);
    }
    return input;
}

static float share_left(const pose_error *error, double now) {
    return (float)exp(-fmax(now - error->set_at, 0.0) / FADE_SECONDS);
}

void pose_error_add(pose_error *error, game_pose before, game_pose after, float longest, double now) {
    game_pose offset =
        pose_add_scaled(pose_add_scaled(before, -1.0f, after), share_left(error, now), error->offset);
    error->offset = vec3_length(offset.position) > longest ? (game_pose){0} : offset;
    error->set_at = now;
}

game_pose pose_error_apply(const pose_error *error, game_pose pose, double now) {
    return squared_up(pose_add_scaled(pose, share_left(error, now), error->offset));
}
