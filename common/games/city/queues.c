#include "common/games/city/queues.h"

#include <string.h>

#include "common/games/city/street_position.h"

#define VAN_REACH 1.0f /* beyond the end of a move, which is far enough to stop in */

_Static_assert(CITY_MAX_CARS + MAX_SEATS < NO_CAR, "a car's number and a lane's load each fit a byte");

static void insert(const city_state *state, city_queues *queues, uint8_t index) {
    const city_car *car = &state->cars[index];
    uint8_t *link = &queues->last[car->lane];
    while (*link != NO_CAR && state->cars[*link].distance < car->distance) {
        link = &queues->ahead[*link];
    }
    queues->ahead[index] = *link;
    *link = index;
}

void city_queues_build(const city_world *world, const city_state *state, city_queues *queues) {
    memset(queues->last, NO_CAR, world->lane_count);
    memset(queues->load, 0, world->lane_count);
    memset(queues->parked, 0, world->node_count);
    city_find_vans_near_lanes(world, state, VAN_REACH, queues->vans_near);
    for (uint32_t i = 0; i < state->car_count; i++) {
        const city_car *car = &state->cars[i];
        const city_lane *lane = &world->lanes[car->lane];
        if (car->phase == CAR_PARKED) {
            queues->parked[lane->origin]++;
            continue;
        }
        insert(state, queues, (uint8_t)i);
        if (car->distance <= lane->length) {
            queues->load[car->lane]++;
        }
        if (car->phase == CAR_CROSSING) {
            queues->load[lane->moves[car->turn].exit]++;
        }
    }
    for (const city_van *van = state->vans; van < state->vans + MAX_SEATS; van++) {
        const city_lane *lane = city_van_is_solid(van) ? city_street_position_of(world, van).lane : NULL;
        if (lane) {
            queues->load[lane - world->lanes]++;
        }
    }
}

bool city_choose_turn(const city_world *world, const city_queues *queues, city_car *car, rng *rng) {
    uint8_t open[TURN_COUNT];
    uint32_t count = 0;
    for (city_turn turn = 0; turn < TURN_COUNT; turn++) {
        uint16_t exit = world->lanes[car->lane].moves[turn].exit;
        if (queues ? city_lane_has_room(world, queues, exit) : exit != CITY_NO_LANE) {
            open[count++] = (uint8_t)turn;
        }
    }
    if (count > 0) {
        car->turn = open[rng_below(rng, count)];
    }
    return count > 0;
}
