#include "common/games/city/population.h"

#include <string.h>

#include "common/games/city/queues.h"

enum { TRIES_FOR_EACH_CAR = 16, LOOK_OUT_TICKS = TICKS_PER_SECOND / 4 };

#define CLEAR_OF_VANS 1.0f
#define CLEAR_OF_CARS (0.95f * CITY_SPAWN_SPACING)

static bool is_in_the_way(const city_world *world, const city_car *car, city_spawn spawn) {
    float ahead = spawn.distance - car->distance;
    if (ahead < 0) {
        return -ahead < CLEAR_OF_CARS;
    }
    /* One that has leave to cross, or is asking for it, counts on nobody being in front. */
    float stopping = car->speed * (world->tuning.headway + car->speed / (2 * world->tuning.braking));
    return car->phase == CAR_CROSSING || car->ticks > 0 || ahead < CLEAR_OF_CARS + stopping;
}

static bool is_free(const city_world *world, const city_state *state, city_spawn spawn) {
    uint32_t load = 0;
    for (const city_car *car = state->cars; car < state->cars + state->car_count; car++) {
        if (car->phase == CAR_CROSSING && world->lanes[car->lane].moves[car->turn].exit == spawn.lane) {
            return false;
        }
        if (car->lane == spawn.lane && car->phase != CAR_PARKED &&
            (++load >= world->lanes[spawn.lane].spawns || is_in_the_way(world, car, spawn))) {
            return false;
        }
    }
    vec2 position = city_place_on(world, &world->lanes[spawn.lane], TURN_STRAIGHT, spawn.distance).position;
    for (const city_van *van = state->vans; van < state->vans + MAX_SEATS; van++) {
        if (city_van_is_in_town(van) && vec2_distance(van->place.position, position) < CLEAR_OF_VANS) {
            return false;
        }
    }
    return true;
}

static void try_to_add(const city_world *world, city_state *state) {
    for (int i = 0; i < TRIES_FOR_EACH_CAR; i++) {
        city_spawn spawn = world->spawns[rng_below(&state->rng, world->spawn_count)];
        if (is_free(world, state, spawn)) {
            city_car *car = &state->cars[state->car_count++];
            *car = (city_car){.lane = spawn.lane, .distance = spawn.distance};
            city_choose_turn(world, NULL, car, &state->rng);
            return;
        }
    }
}

void city_scatter(const city_world *world, city_state *state) {
    memset(state->cars, 0, sizeof state->cars);
    state->car_count = 0;
    for (uint32_t i = 0; i < 2 * state->wanted_cars && state->car_count < state->wanted_cars; i++) {
        try_to_add(world, state);
    }
}

void city_park(const city_world *world, city_state *state, city_car *car) {
    const city_lane *lane = &world->lanes[car->lane];
    *car = (city_car){.lane = world->nodes[lane->node].exits[way_back(lane->way)], .phase = CAR_PARKED};
    city_choose_turn(world, NULL, car, &state->rng);
}

/* They leave in the order that they came, or an unlucky one could wait for ever. */
static bool is_next_out(const city_state *state, const city_car *car) {
    for (const city_car *other = state->cars; other < state->cars + state->car_count; other++) {
        if (other->lane == car->lane && other->phase == CAR_PARKED && other->ticks > car->ticks) {
            return false;
        }
    }
    return true;
}

static void stay_or_leave(const city_world *world, city_state *state, city_car *car) {
    car->ticks = (uint16_t)int_min(car->ticks + 1, UINT16_MAX);
    if (state->tick % LOOK_OUT_TICKS == 0 &&
        car->ticks > city_ticks(world->tuning.parked_seconds * rng_between(&state->rng, 0.5f, 2.0f)) &&
        is_next_out(state, car) && is_free(world, state, (city_spawn){car->lane, car->distance})) {
        car->phase = CAR_QUEUING;
        car->ticks = 0;
    }
}

void city_population_step(const city_world *world, city_state *state) {
    if (state->car_count < state->wanted_cars) {
        try_to_add(world, state);
    } else if (state->car_count > state->wanted_cars) {
        state->cars[--state->car_count] = (city_car){0};
    }
    for (city_car *car = state->cars; car < state->cars + state->car_count; car++) {
        if (car->phase == CAR_PARKED) {
            stay_or_leave(world, state, car);
        }
    }
}
