/* Curveball's world: the size of the court, and how the ball and the paddles behave.
 *
 * The court is a tunnel along Z, with its middle above the origin and no gravity. Seat 0 stands at +Z and
 * seat 1 at -Z. Inputs are in the player's own frame, which has its origin on the floor at the standing spot
 * and looks down the court along -Z. */
#pragma once

#include "common/base/reason.h"
#include "common/games/game.h"

enum { COURT_SEATS = 2 };

#define COURT_EYE_HEIGHT 1.6f /* a headset moves the court up or down so that this is true of its wearer */

/* Only floats: `court_field` walks them in order. */
typedef struct {
    float half_width, bottom, top;
    float spot_distance; /* from the middle to each standing spot */
    float goal_depth;    /* from a spot back to its goal */
    float spot_radius;   /* a head that strays further turns its paddles off */
    float arm;           /* how much further than that a paddle can be */

    float ball_radius;
    float magnus;           /* the flight turns at this share of the spin */
    float drag, spin_decay; /* shares lost in a second */
    float top_speed, top_spin;
    float slowest_advance; /* along the court, so that no ball dawdles or curls back */
    float wall_bounce, wall_grip;

    float paddle_radius;
    float paddle_bounce, paddle_grip;
    float top_hand_speed;  /* anything faster is a leap in the tracking, and no stroke */
    float steepest_return; /* across, for each metre along */

    /* The pace is the least speed of a return. It rises with each hit of a rally. */
    float first_pace, pace_step, top_pace;
    float smash; /* the most that a swing can multiply the pace by */

    float seconds_per_point; /* the time limit, for each point of the goal */
} court;

enum { COURT_FIELDS = sizeof(court) / sizeof(float) };

typedef enum { COURT_GENTLE, COURT_NORMAL, COURT_FAST, COURT_SPEED_COUNT } court_speed;

court court_default(court_speed speed);
float *court_field(court *court, size_t index);

/* Whether every field is within what the rules can work with. */
bool court_check(const court *court, reason *why);

/* The court must pass its check. Release the world with `curveball_game.free_world`. */
game_world *court_world_create(const court *court);

static inline const court *court_of(const game_world *world) {
    return (const court *)world;
}

static inline int other_seat(int seat) {
    return 1 - seat;
}

/* The sign of Z at the seat's end. */
static inline float court_end(int seat) {
    return seat == 0 ? 1.0f : -1.0f;
}

static inline float court_goal_distance(const court *court) {
    return court->spot_distance + court->goal_depth;
}

static inline float court_middle_height(const court *court) {
    return 0.5f * (court->bottom + court->top);
}

/* A direction, from a seat's frame to the court's or back. */
static inline vec3 court_turn(int seat, vec3 direction) {
    return (vec3){court_end(seat) * direction.x, direction.y, court_end(seat) * direction.z};
}

static inline vec3 court_from_seat(const court *court, int seat, vec3 point) {
    return court_turn(seat, (vec3){point.x, point.y, point.z + court->spot_distance});
}

static inline vec3 court_to_seat(const court *court, int seat, vec3 point) {
    return vec3_sub(court_turn(seat, point), (vec3){0.0f, 0.0f, court->spot_distance});
}
