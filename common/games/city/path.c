#include "common/games/city/path.h"

#include "common/math/trig.h"

#define HALF_SPINE ((CITY_CAR_LENGTH - CITY_CAR_WIDTH) / 2)

game_pose city_pose_of(const city_plan *plan, city_place place) {
    return (game_pose){city_plan_point(plan, place.position), city_plan_direction(plan, place.heading),
                       VEC3_UP};
}

city_piece city_piece_across(vec2 tile_center, int way, city_turn turn) {
    vec2 heading = way_vector(way);
    vec2 edge = vec2_add_scaled(tile_center, -0.5f, heading);
    city_piece piece = {.start = {vec2_add_scaled(edge, CITY_LANE_OFFSET, right_of(heading)), heading},
                        .length = 1};
    if (turn != TURN_STRAIGHT) {
        float side = turn == TURN_RIGHT ? 1.0f : -1.0f;
        float radius = 0.5f - side * CITY_LANE_OFFSET;
        piece.length = radius * (PI / 2);
        piece.curvature = side / radius;
    }
    return piece;
}

city_place city_piece_at(const city_piece *piece, float along) {
    vec2 forward = piece->start.heading;
    float moved = piece->is_reversed ? -along : along;
    if (piece->curvature == 0) {
        return (city_place){vec2_add_scaled(piece->start.position, moved, forward), forward};
    }
    vec2 right = right_of(forward);
    vec2 turned = trig_direction(moved * piece->curvature);
    vec2 chord = vec2_add_scaled(vec2_scale(forward, turned.y), 1 - turned.x, right);
    return (city_place){vec2_add_scaled(piece->start.position, 1 / piece->curvature, chord),
                        vec2_add_scaled(vec2_scale(forward, turned.x), turned.y, right)};
}

float city_piece_along(const city_piece *piece, vec2 point) {
    vec2 offset = vec2_sub(point, piece->start.position);
    float ahead = vec2_dot(offset, piece->start.heading);
    if (piece->curvature == 0) {
        return ahead;
    }
    float aside = vec2_cross(piece->start.heading, offset);
    return trig_atan2(ahead * piece->curvature, 1 - aside * piece->curvature) / piece->curvature;
}

vec2 city_spine_point(city_place vehicle, vec2 point) {
    float along = vec2_dot(vec2_sub(point, vehicle.position), vehicle.heading);
    return vec2_add_scaled(vehicle.position, float_clamp(along, -HALF_SPINE, HALF_SPINE), vehicle.heading);
}
