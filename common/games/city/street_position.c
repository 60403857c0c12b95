#include "common/games/city/street_position.h"

#include <string.h>

/* Critically damped, closing the gap over about a tile. */
#define HEADING_GAIN 7.0f
#define OFFSET_GAIN 12.0f

/* The chord from one arm to the other is never more than an eighth of a turn from the lane. */
static int way_along_street(city_tile tile, vec2 heading) {
    int one = tile_other_arm(tile, 0);
    int other = tile_other_arm(tile, one);
    bool leaves_by_one = vec2_dot(heading, vec2_sub(way_vector(one), way_vector(other))) >= 0;
    return way_back(leaves_by_one ? other : one);
}

city_street_position city_street_position_of(const city_world *world, const city_van *van) {
    const city_plan *plan = &world->plan;
    city_street_position street_position = {.tile = city_tile_at(plan, van->place.position),
                                            .to_junction = INFINITY};
    city_tile tile = plan->tiles[street_position.tile];
    street_position.way =
        tile_is_node(tile) ? (int)van->entered_way : way_along_street(tile, van->place.heading);
    street_position.is_in_junction = tile_is_junction(tile);
    uint16_t lane = world->tile_lanes[street_position.tile][street_position.way];
    street_position.lane = lane == CITY_NO_LANE ? NULL : &world->lanes[lane];
    if (street_position.lane && tile_is_straight(tile) &&
        tile_is_junction(plan->tiles[city_neighbour(plan, street_position.tile, street_position.way)])) {
        vec2 offset = vec2_sub(van->place.position, city_tile_center(plan, street_position.tile));
        street_position.to_junction = 0.5f - vec2_dot(offset, way_vector(street_position.way));
    }
    return street_position;
}

void city_find_vans_near_lanes(const city_world *world, const city_state *state, float reach,
                               uint8_t seats[CITY_MAX_LANES]) {
    memset(seats, 0, CITY_MAX_LANES);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        vec2 van = state->vans[seat].place.position;
        uint32_t count = city_van_is_in_town(&state->vans[seat]) ? world->lane_count : 0;
        for (uint32_t lane = 0; lane < count; lane++) {
            seats[lane] |= (uint8_t)(city_lane_is_near(&world->lanes[lane], van, reach) << seat);
        }
    }
}

float city_curvature_to_follow(const city_piece *piece, city_place vehicle) {
    city_place guide = city_piece_at(piece, city_piece_along(piece, vehicle.position));
    float offset = vec2_cross(guide.heading, vec2_sub(vehicle.position, guide.position));
    return piece->curvature + HEADING_GAIN * vec2_cross(vehicle.heading, guide.heading) -
           OFFSET_GAIN * offset;
}
