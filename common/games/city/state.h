/* All that changes in a town. Cars are the traffic, which keeps to its lanes. Vans are the players', and go
 * wherever they are steered. Nothing here refers to another vehicle: queues are worked out afresh each tick,
 * which keeps the state small and makes any state that is in range a safe one. */
#pragma once

#include "common/games/city/world.h"

enum {
    CITY_MAX_DELIVERIES = 24,
    CITY_COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    CITY_MAX_TICKS = 2 * 3600 * TICKS_PER_SECOND,
};

#define CITY_MAX_SPEED 20.0f /* above any tuning's, and far less than a tile in a tick */

typedef enum {
    CAR_QUEUING,  /* on its lane, with no leave to enter the node ahead */
    CAR_CROSSING, /* it has leave, until its move ends */
    CAR_PARKED,   /* in the garage that its lane starts from */
} city_car_phase;

/* Four words. */
typedef struct {
    float distance;
    float speed; /* along its path, so never negative */
    uint16_t lane;
    uint16_t ticks; /* that it has waited for leave, or been parked */
    uint8_t phase;  /* a city_car_phase */
    uint8_t turn;   /* a city_turn: the move that it means to make */
    uint8_t cusps;  /* of a three-point turn, that are behind it */
    uint8_t is_braking;
} city_car;

typedef enum { VAN_ABSENT, VAN_PRESENT, VAN_DROPPED, VAN_LEFT } city_presence;

typedef struct {
    uint32_t presence; /* a city_presence */
    city_place place;
    float speed;           /* negative in reverse */
    float wheel, throttle; /* from -1 to 1 */

    uint32_t entered_way;  /* in which it came onto its tile */
    uint32_t has_halted;   /* on this tile */
    uint32_t waited_ticks; /* at the line of the node ahead */
    uint32_t idle_ticks;
    uint32_t ghost_ticks; /* while above 0, it neither obstructs nor collides */
    uint32_t quiet_ticks; /* until another bump can count */

    uint32_t deliveries;
    uint32_t delivered_at; /* the latest, in ticks from the start signal, with the penalties until then */
    uint32_t best_ticks, last_ticks; /* of one delivery */
    uint32_t penalty_ticks;
    game_tally bumps; /* whoever's fault */
    uint32_t collisions, stops_run, lights_run;
} city_van;

typedef struct {
    uint32_t tick;     /* the start signal is at CITY_COUNTDOWN_TICKS */
    uint32_t end_tick; /* at the latest; the first to finish brings it forward */
    uint32_t goal;
    uint32_t paused;
    rng rng;
    uint32_t scatters;
    uint32_t wanted_cars; /* one comes or goes each tick until there are so many */
    uint32_t car_count;
    city_van vans[MAX_SEATS];
    city_car cars[CITY_MAX_CARS];
} city_state;

static inline const city_state *city_state_of(const game_state *state) {
    return (const city_state *)state;
}

bool city_state_is_sound(const city_world *world, const city_state *state);

/* Since the start signal, and negative during the countdown. */
static inline float city_seconds(const city_state *state) {
    return ((float)state->tick - CITY_COUNTDOWN_TICKS) * TICK_SECONDS;
}

static inline city_place city_car_place(const city_world *world, const city_car *car) {
    return city_place_on(world, &world->lanes[car->lane], car->turn, car->distance);
}

/* The way that it faces; negative in reverse. */
static inline float city_car_speed(const city_car *car) {
    return car->cusps == 1 ? -car->speed : car->speed;
}

static inline bool city_van_is_in_town(const city_van *van) {
    return van->presence == VAN_PRESENT || van->presence == VAN_DROPPED;
}

static inline bool city_van_is_solid(const city_van *van) {
    return city_van_is_in_town(van) && van->ghost_ticks == 0;
}

static inline bool city_van_has_finished(const city_state *state, const city_van *van) {
    return van->deliveries >= state->goal;
}
