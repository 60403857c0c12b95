#include "common/games/city/tuning.h"

#include "common/base/memory.h"

#define NAMED(name) TUNING_FIELD(city_tuning, name)

const tuning_field city_tuning_fields[] = {
    {NAMED(slowest_speed), 1.1f, 0.2f, 5.0f},     {NAMED(fastest_speed), 1.8f, 0.2f, 5.0f},
    {NAMED(junction_speed), 1.25f, 0.2f, 5.0f},   {NAMED(acceleration), 1.4f, 0.5f, 30.0f},
    {NAMED(braking), 1.7f, 0.5f, 30.0f},          {NAMED(hardest_braking), 5.0f, 0.5f, 30.0f},
    {NAMED(cornering), 2.0f, 0.5f, 30.0f},        {NAMED(headway), 0.4f, 0.1f, 5.0f},
    {NAMED(halt_seconds), 0.3f, 0.1f, 10.0f},     {NAMED(yield_seconds), 5.0f, 0.0f, 60.0f},
    {NAMED(parked_seconds), 8.0f, 1.0f, 120.0f},  {NAMED(green_seconds), 5.0f, 1.0f, 60.0f},
    {NAMED(amber_seconds), 2.0f, 0.5f, 10.0f},    {NAMED(all_red_seconds), 0.5f, 0.0f, 10.0f},
    {NAMED(van_speed), 2.3f, 0.2f, 10.0f},        {NAMED(van_reverse_speed), 1.0f, 0.2f, 10.0f},
    {NAMED(van_acceleration), 2.6f, 0.5f, 30.0f}, {NAMED(van_coasting), 3.5f, 0.5f, 30.0f},
    {NAMED(van_braking), 7.0f, 0.5f, 30.0f},      {NAMED(van_turning_radius), 0.2f, 0.1f, 1.0f},
    {NAMED(van_yaw_rate), 4.5f, 0.5f, 30.0f},     {NAMED(van_steering_rate), 12.0f, 1.0f, 120.0f},
    {NAMED(idle_seconds), 14.0f, 1.0f, 600.0f},   {NAMED(collision_penalty), 3.0f, 0.0f, 60.0f},
    {NAMED(stop_penalty), 5.0f, 0.0f, 60.0f},     {NAMED(spare_seconds), 60.0f, 1.0f, 3600.0f},
    {NAMED(seconds_per_tile), 4.0f, 0.0f, 60.0f}, {NAMED(finish_seconds), 45.0f, 0.0f, 600.0f},
    {NAMED(finish_share), 0.5f, 0.0f, 10.0f},
};

_Static_assert(COUNT_OF(city_tuning_fields) == CITY_TUNING_FIELDS, "every field has a row");

city_tuning city_default_tuning(void) {
    city_tuning tuning = {0};
    tuning_set_defaults(&tuning, city_tuning_fields, CITY_TUNING_FIELDS);
    return tuning;
}

bool city_tuning_check(const city_tuning *tuning, reason *why) {
    return tuning_check(tuning, city_tuning_fields, CITY_TUNING_FIELDS, "the town", why);
}
