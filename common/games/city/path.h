/* The shape of streets and vehicles, and the lines and arcs that vehicles follow. Lengths are in tiles. */
#pragma once

#include "common/games/city/plan.h"

#define CITY_ROAD_HALF 0.34f   /* from the middle of a street to its kerb */
#define CITY_COURT_HALF 0.44f  /* and of the wider paving at a dead end */
#define CITY_LANE_OFFSET 0.17f /* to the middle of a lane */
#define CITY_CAR_LENGTH 0.36f
#define CITY_CAR_WIDTH 0.18f
#define CITY_STOP_SETBACK 0.25f /* from the middle of a car that waits at a node, to the node's tile */

typedef enum { TURN_LEFT, TURN_STRAIGHT, TURN_RIGHT, TURN_COUNT } city_turn;

typedef struct {
    vec2 position, heading;
} city_place;

typedef struct {
    city_place start;
    float from; /* how far along its lane it starts */
    float length;
    float curvature; /* positive with the wheel to the right */
    bool is_reversed;
} city_piece;

static inline int way_after(int way, city_turn turn) {
    return way_turned(way, (int)turn - TURN_STRAIGHT);
}

/* `to` must not be the way back. */
static inline city_turn turn_between(int from, int to) {
    return (city_turn)way_turned(to, TURN_STRAIGHT - from);
}

game_pose city_pose_of(const city_plan *plan, city_place place);

/* The lane across a tile, for a vehicle that enters it going `way`. */
city_piece city_piece_across(vec2 tile_center, int way, city_turn turn);

/* It goes on past either end. */
city_place city_piece_at(const city_piece *piece, float along);

/* How far along a forward piece a point is; beyond its ends too. */
float city_piece_along(const city_piece *piece, vec2 point);

/* For contact, a vehicle is all that lies within half its width of a line along its middle. This is the
 * point of that line that is nearest to another. */
vec2 city_spine_point(city_place vehicle, vec2 point);

/* How far a vehicle whose middle is at a point is from brushing another with its side. */
static inline float city_side_room(city_place other, vec2 point) {
    const float elbow_room = 0.03f;
    return vec2_distance(city_spine_point(other, point), point) - CITY_CAR_WIDTH - elbow_room;
}
