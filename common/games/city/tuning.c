#include "common/games/city/tuning.h"

#define LEEWAY 8.0f /* each field may be this many times more, or less, than its reference */

/* Stored worlds are checked against these, so they never change. Retune in `city_default_tuning`. */
static const city_tuning REFERENCE = {
    .slowest_speed = 1.1f,
    .fastest_speed = 1.8f,
    .junction_speed = 1.25f,
    .acceleration = 1.4f,
    .braking = 1.7f,
    .hardest_braking = 5.0f,
    .cornering = 2.0f,
    .headway = 0.4f,
    .halt_seconds = 0.3f,
    .yield_seconds = 5.0f,
    .parked_seconds = 8.0f,
    .green_seconds = 5.0f,
    .amber_seconds = 2.0f,
    .all_red_seconds = 0.5f,
    .van_speed = 2.3f,
    .van_reverse_speed = 1.0f,
    .van_acceleration = 2.6f,
    .van_coasting = 3.5f,
    .van_braking = 7.0f,
    .van_turning_radius = 0.2f,
    .van_yaw_rate = 4.5f,
    .van_steering_rate = 12.0f,
    .idle_seconds = 14.0f,
    .collision_penalty = 3.0f,
    .stop_penalty = 5.0f,
    .spare_seconds = 60.0f,
    .seconds_per_tile = 4.0f,
    .finish_seconds = 60.0f,
};

city_tuning city_default_tuning(void) {
    return REFERENCE;
}

float *city_tuning_field(city_tuning *tuning, size_t index) {
    return (float *)((char *)tuning + index * sizeof(float));
}

bool city_tuning_check(const city_tuning *tuning, reason *why) {
    city_tuning given = *tuning;
    city_tuning reference = REFERENCE;
    for (size_t i = 0; i < CITY_TUNING_FIELDS; i++) {
        double value = *city_tuning_field(&given, i);
        double usual = *city_tuning_field(&reference, i);
        if (!(value >= usual / LEEWAY && value <= usual * LEEWAY)) {
            return refuse(why, "field %zu of the town's tuning is %g; expected %g to %g", i + 1, value,
                          usual / LEEWAY, usual * LEEWAY);
        }
    }
    return true;
}
