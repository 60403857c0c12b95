#include "common/games/curveball/hands.h"

#include <string.h>

_Static_assert(BODY_AXES <= (int)GAME_MAX_AXES, "a body fits an input");

static int16_t pack(float value, float steps, int limit) {
    return (int16_t)floorf(float_clamp(value * steps, (float)-limit, (float)limit) + 0.5f);
}

packed_vec3 vec3_pack(vec3 v, float steps, int limit) {
    return (packed_vec3){pack(v.x, steps, limit), pack(v.y, steps, limit), pack(v.z, steps, limit)};
}

vec3 vec3_unpack(packed_vec3 packed, float steps) {
    return (vec3){(float)packed.x / steps, (float)packed.y / steps, (float)packed.z / steps};
}

packed_pose pose_pack(vec3 place, vec3 facing) {
    return (packed_pose){vec3_pack(place, PLACE_STEPS, PLACE_LIMIT),
                         vec3_pack(vec3_unit(facing), FACING_STEPS, FACING_STEPS)};
}

body body_of_input(const game_input *input) {
    body body;
    memcpy(&body, input->axes, sizeof body);
    return body;
}

game_input input_of_body(const body *body) {
    game_input input = {0};
    memcpy(input.axes, body, sizeof *body);
    return input;
}

static float distance_from_spot(packed_vec3 place) {
    return vec2_length(vec3_on_plan(vec3_unpack(place, PLACE_STEPS)));
}

bool body_is_on_spot(const court *court, const body *body) {
    return distance_from_spot(body->parts[PART_HEAD].place) <= court->spot_radius;
}

bool paddle_is_in_reach(const court *court, packed_vec3 place) {
    return distance_from_spot(place) <= court->spot_radius + court->arm;
}

packed_pose body_live_paddle(const court *court, const body *body, int hand) {
    packed_pose paddle = body->parts[hand];
    bool is_live =
        pose_is_tracked(paddle) && body_is_on_spot(court, body) && paddle_is_in_reach(court, paddle.place);
    return is_live ? paddle : (packed_pose){0};
}

game_pose body_pose(const court *court, const body *body, int seat, body_part part) {
    vec3 place = {0.0f, COURT_EYE_HEIGHT, 0.0f};
    vec3 forward = {0.0f, 0.0f, -1.0f};
    if (pose_is_tracked(body->parts[part])) {
        place = pose_place(body->parts[part]);
        forward = vec3_unit(vec3_unpack(body->parts[part].facing, FACING_STEPS));
    }
    vec3 skyward = fabsf(forward.y) < 0.99f ? VEC3_UP : (vec3){0.0f, 0.0f, forward.y};
    vec3 up = vec3_unit(vec3_add_scaled(skyward, -vec3_dot(skyward, forward), forward));
    return (game_pose){court_from_seat(court, seat, place), court_turn(seat, forward), court_turn(seat, up)};
}
