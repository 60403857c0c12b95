/* Who is behind whom on each lane, and how full it is: worked out from the state at the start of a tick. */
#pragma once

#include "common/games/city/state.h"

enum {
    NO_CAR = UINT8_MAX,
    GARAGE_CARS = 3, /* with no limit, they could arrive faster than they can get out again */
};

typedef struct {
    uint8_t last[CITY_MAX_LANES];      /* the car nearest to the start */
    uint8_t load[CITY_MAX_LANES];      /* vehicles that are on it, or have leave to enter it */
    uint8_t vans_near[CITY_MAX_LANES]; /* a bit for each that a car on it might have to brake for */
    uint8_t parked[CITY_MAX_NODES];
    uint8_t ahead[CITY_MAX_CARS];
} city_queues;

void city_queues_build(const city_world *world, const city_state *state, city_queues *queues);

static inline bool city_lane_has_room(const city_world *world, const city_queues *queues, uint16_t lane) {
    if (lane == CITY_NO_LANE || queues->load[lane] >= world->lanes[lane].spawns) {
        return false;
    }
    return world->lanes[lane].rule != RULE_GARAGE ||
           queues->load[lane] + queues->parked[world->lanes[lane].node] < GARAGE_CARS;
}

/* At random among the lane's moves; with `queues`, only among those with room at their exit. False if there
 * is none. */
bool city_choose_turn(const city_world *world, const city_queues *queues, city_car *car, rng *rng);
