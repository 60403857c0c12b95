/* A player's head and paddles, as the axes of an input. */
#pragma once

#include "common/games/curveball/court.h"

typedef enum { PART_LEFT, PART_RIGHT, PART_HEAD, PART_COUNT } body_part;

enum {
    PADDLE_COUNT = PART_HEAD,
    PLACE_STEPS = 1000, /* in a metre */
    PLACE_LIMIT = 4 * PLACE_STEPS,
    FACING_STEPS = 127, /* in a unit vector */
};

typedef struct {
    int16_t x, y, z;
} packed_vec3;

/* In the player's own frame. One that faces nowhere is not tracked. */
typedef struct {
    packed_vec3 place, facing;
} packed_pose;

typedef struct {
    packed_pose parts[PART_COUNT];
} body;

enum { BODY_AXES = sizeof(body) / sizeof(int16_t) };

packed_vec3 vec3_pack(vec3 v, float steps, int limit);
vec3 vec3_unpack(packed_vec3 packed, float steps);

packed_pose pose_pack(vec3 place, vec3 facing);

static inline vec3 pose_place(packed_pose pose) {
    return vec3_unpack(pose.place, PLACE_STEPS);
}

static inline bool pose_is_tracked(packed_pose pose) {
    return pose.facing.x != 0 || pose.facing.y != 0 || pose.facing.z != 0;
}

body body_of_input(const game_input *input);
game_input input_of_body(const body *body);

bool body_is_on_spot(const court *court, const body *body);
bool paddle_is_in_reach(const court *court, packed_vec3 place);

/* The paddle as the ball finds it: none, unless the player is on the spot and it is within their reach. */
packed_pose body_live_paddle(const court *court, const body *body, int hand);

/* In the court's frame. A part that is not tracked is at rest, above the spot. */
game_pose body_pose(const court *court, const body *body, int seat, body_part part);
