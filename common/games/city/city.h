/* The city: a toy town with its own traffic, in which up to eight vans make deliveries. Make a world with
 * `city_world_create` (world.h) and play it through the table. A view reads world.h and state.h. */
#pragma once

#include "common/games/city/van.h"

extern const game city_game;

typedef enum {
    CITY_AXIS_STEER,    /* positive to the right */
    CITY_AXIS_THROTTLE, /* negative brakes, then reverses */
    CITY_AXIS_COUNT,
} city_axis;

enum { CITY_AXIS_LIMIT = 63 };
enum { CITY_OPTION_CARS, CITY_OPTION_COUNT };
enum { CITY_COMMAND_SCATTER = COMMAND_FIRST_OWN };

typedef enum {
    CITY_EVENT_BUMP, /* the value is the speed of the impact */
    CITY_EVENT_BEEP, /* the seconds to go: 3, 2, 1, and 0 for the start; every seat has the same */
    CITY_EVENT_COLLISION,
    CITY_EVENT_STOP_RUN,
    CITY_EVENT_LIGHT_RUN,
    CITY_EVENT_DELIVERY,
    CITY_EVENT_FINISH,
    CITY_EVENT_COUNT,
} city_event;

game_input city_input_of(city_controls controls);
