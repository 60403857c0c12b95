#include "common/games/city/contact.h"

#include "common/games/city/deliveries.h"
#include "common/games/city/street_position.h"
#include "common/games/city/van.h"

enum { QUIET_TICKS = TICKS_PER_SECOND };

#define LEAST_BUMP 0.35f /* of closing speed: anything gentler is a nudge */
#define BOUNCE 0.3f

typedef struct {
    vec2 normal; /* toward the van */
    float depth; /* above 0 if they touch */
} overlap;

static overlap overlap_of(city_place van, city_place other) {
    vec2 offset = vec2_sub(van.position, other.position);
    if (vec2_dot(offset, offset) >= CITY_CAR_LENGTH * CITY_CAR_LENGTH) {
        return (overlap){0};
    }
    /* Each spine's nearest point to the other's settles in two rounds. */
    vec2 theirs = city_spine_point(other, city_spine_point(van, other.position));
    vec2 ours = city_spine_point(van, theirs);
    theirs = city_spine_point(other, ours);
    float apart = vec2_distance(ours, theirs);
    return (overlap){vec2_unit(apart > 1e-4f ? vec2_sub(ours, theirs) : offset), CITY_CAR_WIDTH - apart};
}

/* `its_speed` is the other's, along the normal. */
static void rebound(const city_world *world, city_state *state, city_van *van, overlap overlap,
                    float its_speed) {
    float facing = -vec2_dot(van->place.heading, overlap.normal);
    float own_speed = van->speed * facing;
    float closing = own_speed + its_speed;
    city_van_shift(world, van, vec2_scale(overlap.normal, overlap.depth));
    if (closing <= 0) {
        return;
    }
    van->speed -= (1 + BOUNCE) * float_clamp(own_speed, 0, closing) * facing;
    if (closing > LEAST_BUMP && van->quiet_ticks == 0) {
        van->quiet_ticks = QUIET_TICKS;
        van->bumps = (game_tally){van->bumps.count + 1, closing};
        if (own_speed > LEAST_BUMP) {
            city_fine(state, van, &van->collisions, world->tuning.collision_penalty);
        }
    }
}

/* Returns a bit for each van that touches the car. */
static uint32_t meet_car(const city_world *world, city_state *state, const city_car *car, unsigned seats) {
    city_place place = city_car_place(world, car);
    uint32_t touching = 0;
    for (; seats; seats &= seats - 1) {
        int seat = __builtin_ctz(seats);
        city_van *van = &state->vans[seat];
        overlap overlap = overlap_of(van->place, place);
        touching |= (uint32_t)(overlap.depth > 0) << seat;
        if (overlap.depth > 0 && city_van_is_solid(van)) {
            rebound(world, state, van, overlap,
                    city_car_speed(car) * vec2_dot(place.heading, overlap.normal));
        }
    }
    return touching;
}

static bool meet_van(const city_world *world, city_state *state, city_van *a, city_van *b) {
    if (!city_van_is_in_town(a) || !city_van_is_in_town(b)) {
        return false;
    }
    overlap of_a = overlap_of(a->place, b->place);
    if (of_a.depth > 0 && city_van_is_solid(a) && city_van_is_solid(b)) {
        of_a.depth /= 2;
        overlap of_b = {vec2_scale(of_a.normal, -1), of_a.depth};
        float a_speed = a->speed * vec2_dot(a->place.heading, of_b.normal);
        rebound(world, state, a, of_a, b->speed * vec2_dot(b->place.heading, of_a.normal));
        rebound(world, state, b, of_b, a_speed);
    }
    return of_a.depth > 0;
}

void city_contacts_resolve(const city_world *world, city_state *state) {
    uint8_t near[CITY_MAX_LANES];
    city_find_vans_near_lanes(world, state, CITY_CAR_LENGTH, near);
    uint32_t touching = 0;
    for (const city_car *car = state->cars; car < state->cars + state->car_count; car++) {
        if (near[car->lane] && car->phase != CAR_PARKED) {
            touching |= meet_car(world, state, car, near[car->lane]);
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        city_van *van = &state->vans[seat];
        for (int other = seat + 1; other < MAX_SEATS; other++) {
            if (meet_van(world, state, van, &state->vans[other])) {
                touching |= (uint32_t)city_van_is_solid(&state->vans[other]) << seat | 1U << other;
            }
        }
        van->quiet_ticks -= van->quiet_ticks > 0;
        van->ghost_ticks -= van->ghost_ticks > (seats_contain(touching, seat) ? 1 : 0);
    }
}
