/* How the town drives and what its game costs, in tiles and seconds. It travels in the world. */
#pragma once

#include "common/games/tuning.h"

typedef struct {
    /* Traffic. Each car's desired speed is its own, between the first two. */
    float slowest_speed, fastest_speed, junction_speed;
    float acceleration, braking, hardest_braking, cornering;
    float headway;        /* seconds behind the car in front */
    float halt_seconds;   /* at a stop sign */
    float yield_seconds;  /* after which the main road lets a side street in */
    float parked_seconds; /* in a garage: from half of this to twice */
    float green_seconds, amber_seconds, all_red_seconds;

    /* The players' vans. */
    float van_speed, van_reverse_speed, van_acceleration, van_coasting, van_braking;
    float van_turning_radius, van_yaw_rate, van_steering_rate;
    float idle_seconds; /* standing still for this long, a van stops obstructing */

    /* The round. */
    float collision_penalty, stop_penalty;
    float spare_seconds, seconds_per_tile; /* the time allowed */
    float finish_seconds, finish_share;    /* for the others: so long, and a share of the winner's time */
} city_tuning;

enum { CITY_TUNING_FIELDS = sizeof(city_tuning) / sizeof(float) };

extern const tuning_field city_tuning_fields[];

city_tuning city_default_tuning(void);

bool city_tuning_check(const city_tuning *tuning, reason *why);
