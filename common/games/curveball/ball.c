#include "common/games/curveball/ball.h"

/* A solid sphere's moment of inertia, over its mass times its radius squared. */
#define INERTIA 0.4f

static vec3 at_most(vec3 v, float limit) {
    float length = vec3_length(v);
    return length > limit ? vec3_scale(v, limit / length) : v;
}

/* The Magnus force, magnus * spin x velocity, only turns the velocity. This is the rotation that Boris's
 * method gives a charge in a magnetic field. It keeps the speed, and needs no sine. */
static vec3 curved(const court *court, const ball *ball) {
    vec3 half_turn = vec3_scale(ball->spin, 0.5f * court->magnus * TICK_SECONDS);
    vec3 midway = vec3_add(ball->velocity, vec3_cross(half_turn, ball->velocity));
    float gain = 2.0f / (1.0f + vec3_dot(half_turn, half_turn));
    return vec3_add_scaled(ball->velocity, gain, vec3_cross(half_turn, midway));
}

void ball_rebound(const court *court, ball *ball, ball_surface surface) {
    vec3 relative = vec3_sub(ball->velocity, surface.velocity);
    float closing = vec3_dot(relative, surface.normal);
    vec3 to_contact = vec3_scale(surface.normal, -court->ball_radius);
    vec3 slip =
        vec3_add(vec3_add_scaled(relative, -closing, surface.normal), vec3_cross(ball->spin, to_contact));
    vec3 friction = vec3_scale(slip, -surface.grip * INERTIA / (1.0f + INERTIA));
    float per_torque = 1.0f / (INERTIA * court->ball_radius * court->ball_radius);
    ball->velocity = vec3_add_scaled(vec3_add(ball->velocity, friction), -(1.0f + surface.bounce) * closing,
                                     surface.normal);
    ball->spin =
        at_most(vec3_add_scaled(ball->spin, per_torque, vec3_cross(to_contact, friction)), court->top_spin);
}

/* The two walls across one axis, whose insides are `half` from `middle`. */
static float meet_walls(const court *court, ball *ball, vec3 axis, float middle, float half) {
    float offset = vec3_dot(ball->position, axis) - middle;
    float depth = fabsf(offset) - (half - court->ball_radius);
    if (depth <= 0.0f) {
        return 0.0f;
    }
    vec3 normal = vec3_scale(axis, offset > 0.0f ? -1.0f : 1.0f);
    float speed = float_max(-vec3_dot(ball->velocity, normal), 0.0f);
    float way_back = depth + float_min(depth, speed * TICK_SECONDS) * court->wall_bounce;
    ball->position = vec3_add_scaled(ball->position, way_back, normal);
    if (speed > 0.0f) {
        ball_rebound(court, ball,
                     (ball_surface){normal, .bounce = court->wall_bounce, .grip = court->wall_grip});
    }
    return speed;
}

float ball_fly(const court *court, ball *ball) {
    if (ball_is_at_rest(ball) || ball_is_in_goal(court, ball)) {
        return 0.0f;
    }
    vec3 before = ball->velocity;
    ball->velocity = vec3_scale(curved(court, ball), 1.0f - court->drag * TICK_SECONDS);
    ball->position = vec3_add_scaled(ball->position, 0.5f * TICK_SECONDS, vec3_add(before, ball->velocity));
    ball->spin = vec3_scale(ball->spin, 1.0f - court->spin_decay * TICK_SECONDS);

    float sideways = meet_walls(court, ball, (vec3){1.0f, 0.0f, 0.0f}, 0.0f, court->half_width);
    float upright =
        meet_walls(court, ball, VEC3_UP, court_middle_height(court), 0.5f * (court->top - court->bottom));
    float heading = before.z > 0.0f ? 1.0f : -1.0f;
    ball->velocity.z = heading * float_max(heading * ball->velocity.z, court->slowest_advance);
    ball->velocity = at_most(ball->velocity, court->top_speed);
    return float_max(sideways, upright);
}
