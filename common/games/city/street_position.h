/* Which tile, lane and junction a van is at, as far as that can be said of something that steers freely. */
#pragma once

#include "common/games/city/state.h"

#define CITY_AT_THE_LINE 0.55f /* nearer than this to a junction, no car fits in front of a van */

typedef struct {
    int tile;
    int way;               /* in which it would have entered the tile, to be facing as it is */
    const city_lane *lane; /* that it is on, or came into this node by; or NULL */
    bool is_in_junction;
    float to_junction; /* from its middle, if the next tile is one; otherwise infinite */
} city_street_position;

city_street_position city_street_position_of(const city_world *world, const city_van *van);

/* For each lane, a bit for each van in town that may be within reach of a car on it. */
void city_find_vans_near_lanes(const city_world *world, const city_state *state, float reach,
                               uint8_t seats[CITY_MAX_LANES]);

/* The curvature that brings a vehicle onto a piece and keeps it there. */
float city_curvature_to_follow(const city_piece *piece, city_place vehicle);
