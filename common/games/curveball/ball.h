/* The ball's flight, and what a surface does to it. */
#pragma once

#include "common/games/curveball/court.h"

typedef struct {
    vec3 position, velocity;
    vec3 spin; /* its axis, times radians a second */
} ball;

typedef struct {
    vec3 normal; /* toward the ball */
    vec3 velocity;
    float bounce; /* the share of the closing speed that comes back */
    float grip;   /* the share of the slip that it stops */
} ball_surface;

/* One tick. A ball at rest stays there, and so does one in a goal. Returns the speed at which it met a wall,
 * or 0. */
float ball_fly(const court *court, ball *ball);

void ball_rebound(const court *court, ball *ball, ball_surface surface);

static inline bool ball_is_in_goal(const court *court, const ball *ball) {
    return fabsf(ball->position.z) >= court_goal_distance(court);
}

static inline bool ball_is_at_rest(const ball *ball) {
    return ball->velocity.z == 0.0f;
}
