#include "server/games/race/road/moves.h"

#include "common/math/trig.h"

vec2 heading_direction(int heading) {
    static const float cosines[HEADINGS] = {1,  COS_30,  0.5f,  0, -0.5f, -COS_30,
                                            -1, -COS_30, -0.5f, 0, 0.5f,  COS_30};
    return (vec2){cosines[(heading + HEADINGS) % HEADINGS], cosines[(heading + HEADINGS * 7 / 4) % HEADINGS]};
}

int heading_between(vec2 from, vec2 to) {
    float angle = trig_atan2(vec2_cross(from, to), vec2_dot(from, to));
    return ((int)lrintf(angle / MOVE_TURN) + HEADINGS) % HEADINGS;
}

bool directions_join(vec2 first, vec2 second) {
    const float cos_45_degrees = 0.707f;
    return vec2_dot(first, second) >= cos_45_degrees;
}

road_pose pose_along(vec3 from, vec3 to) {
    float slope = (to.y - from.y) / float_max(vec2_length(vec3_on_plan(vec3_sub(to, from))), 1e-6f);
    return (road_pose){from, vec2_toward(from, to),
                       (int)lrintf(float_clamp(slope * MOVE_LENGTH / MOVE_RISE, -1, 1))};
}

road_pose pose_reversed(road_pose forward) {
    return (road_pose){forward.position, vec2_scale(forward.direction, -1.0f), -forward.climb};
}
