#include "common/games/city/state.h"

_Static_assert(sizeof(city_car) == 4 * sizeof(uint32_t), "a car has no padding");
_Static_assert(sizeof(city_state) <= 4096, "a whole state is four slices");

static bool car_is_sound(const city_world *world, const city_car *car) {
    if (car->lane >= world->lane_count || car->turn >= TURN_COUNT || car->phase > CAR_PARKED ||
        car->cusps > CITY_CUSPS || !(car->speed >= 0 && car->speed <= CITY_MAX_SPEED)) {
        return false;
    }
    const city_lane *lane = &world->lanes[car->lane];
    const city_move *move = &lane->moves[car->turn];
    bool has_move = move->exit != CITY_NO_LANE;
    if (car->phase == CAR_CROSSING) {
        return has_move && car->distance >= 0 && car->distance <= move->end;
    }
    return (has_move || lane->rule == RULE_GARAGE) && car->distance >= 0 && car->distance <= lane->stop;
}

/* Every comparison is false for NaN. */
static bool van_is_sound(const city_world *world, const city_state *state, const city_van *van) {
    const city_plan *plan = &world->plan;
    vec2 at = van->place.position;
    bool is_on_street = at.x >= 0 && at.x < (float)plan->columns && at.y >= 0 && at.y < (float)plan->rows &&
                        plan->tiles[city_tile_at(plan, at)].arms != 0;
    return is_on_street && van->presence <= VAN_LEFT && fabsf(vec2_length(van->place.heading) - 1) <= 0.01f &&
           fabsf(van->speed) <= CITY_MAX_SPEED && fabsf(van->wheel) <= 1 && fabsf(van->throttle) <= 1 &&
           van->entered_way < CITY_WAYS && van->deliveries <= state->goal && isfinite(van->bumps.value);
}

bool city_state_is_sound(const city_world *world, const city_state *state) {
    bool sound = state->tick <= state->end_tick && state->end_tick <= CITY_MAX_TICKS && state->goal >= 1 &&
                 state->goal <= CITY_MAX_DELIVERIES && state->paused <= 1 &&
                 state->wanted_cars <= world->capacity && state->car_count <= world->capacity;
    for (uint32_t i = 0; sound && i < state->car_count; i++) {
        sound = car_is_sound(world, &state->cars[i]);
    }
    for (int seat = 0; sound && seat < MAX_SEATS; seat++) {
        sound = van_is_sound(world, state, &state->vans[seat]);
    }
    return sound;
}
