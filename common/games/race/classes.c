#include "common/games/race/classes.h"

#include <math.h>

const char *const race_class_names[RACE_CLASS_COUNT + 1] = {"kart", "coupe", "truck", NULL};
const char *const race_class_labels[RACE_CLASS_COUNT] = {"Karts", "Coupes", "Trucks"};

/* Darts wherever it is pointed and hardly slides, but is slow on a straight and bounces off everything. */
static void tune_kart(race_handling *car) {
    car->car_length = 0.07f;
    car->car_width = 0.038f;
    car->top_speed = 1.9f;
    car->reverse_speed = 0.8f;
    car->acceleration = 5.5f;
    car->motor_rate = 5.5f;
    car->steering_rate = 28.0f;
    car->yaw_rate = 42.0f;
    car->turning_radius = 0.056f;
    car->pivot_speed = 0.27f;
    car->weave_guard = 2.0f;
    car->grip = 7.5f;
    car->oversteer = 1.2f;
    car->drift_recovery = 6.0f;
    car->rail_bounce = 0.3f;
    car->rail_guidance = 34.0f;
    car->car_bounce = 0.45f;
}

/* Slow to start, stop and turn in. It slides wide and long, and shrugs off rails and rivals. */
static void tune_truck(race_handling *car) {
    car->car_length = 0.14f;
    car->car_width = 0.076f;
    car->top_speed = 2.7f;
    car->acceleration = 3.8f;
    car->motor_rate = 3.0f;
    car->braking = 3.0f;
    car->throttle_rate = 14.0f;
    car->steering_rate = 17.0f;
    car->yaw_rate = 24.0f;
    car->turning_radius = 0.11f;
    car->pivot_speed = 0.45f;
    car->grip = 5.8f;
    car->oversteer = 1.7f;
    car->drift_recovery = 2.8f;
    car->rail_bounce = 0.12f;
    car->rail_friction = 0.25f;
    car->scrape_loss = 0.33f;
    car->car_bounce = 0.2f;
    car->car_inertia = 3.5f;
}

road_gauge race_class_gauge(race_class car_class) {
    static const road_gauge gauges[RACE_CLASS_COUNT] = {GAUGE_NARROW, GAUGE_STANDARD, GAUGE_BROAD};
    return gauges[car_class];
}

race_class race_class_for_gauge(road_gauge gauge) {
    race_class found = 0;
    while (found + 1 < RACE_CLASS_COUNT && race_class_gauge(found) != gauge) {
        found++;
    }
    return found;
}

race_handling race_class_handling(race_class car_class) {
    race_handling handling = race_default_handling();
    if (car_class == RACE_CLASS_KART) {
        tune_kart(&handling);
    } else if (car_class == RACE_CLASS_TRUCK) {
        tune_truck(&handling);
    }
    return handling;
}

race_class race_class_of(const race_handling *handling) {
    race_class nearest = RACE_DEFAULT_CLASS;
    float least = INFINITY;
    for (race_class other = 0; other < RACE_CLASS_COUNT; other++) {
        float difference = fabsf(race_class_handling(other).car_length - handling->car_length);
        if (difference < least) {
            least = difference;
            nearest = other;
        }
    }
    return nearest;
}
