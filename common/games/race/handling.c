#include "common/games/race/handling.h"

#include "common/base/memory.h"

typedef struct {
    const char *name;
    size_t offset;
    float usual, low, high;
} field;

#define NAMED(name) #name, offsetof(race_handling, name)

/* Stored worlds hold the fields in this order, and must stay in range: a range may only ever widen. */
static const field FIELDS[] = {
    {NAMED(car_length), 0.10f, 0.04f, 0.30f},
    {NAMED(car_width), 0.05f, 0.02f, 0.15f},
    {NAMED(top_speed), 2.5f, 0.2f, 4.0f},
    {NAMED(reverse_speed), 1.0f, 0.1f, 4.0f},
    {NAMED(acceleration), 4.5f, 0.5f, 30.0f},
    {NAMED(motor_rate), 4.0f, 0.5f, 60.0f},
    {NAMED(drag), 2.7f, 0.1f, 30.0f},
    {NAMED(braking), 4.0f, 0.0f, 30.0f},
    {NAMED(gravity), 4.5f, 0.0f, 20.0f},
    {NAMED(throttle_rate), 18.0f, 1.0f, 120.0f},
    {NAMED(steering_rate), 22.0f, 1.0f, 120.0f},
    {NAMED(yaw_rate), 32.0f, 1.0f, 120.0f},
    {NAMED(turning_radius), 0.08f, 0.03f, 1.0f},
    {NAMED(pivot_speed), 0.35f, 0.0f, 1.0f},
    {NAMED(weave_guard), 1.5f, 0.0f, 10.0f},
    {NAMED(grip), 7.0f, 1.0f, 40.0f},
    {NAMED(oversteer), 1.5f, 0.5f, 4.0f},
    {NAMED(drift_recovery), 3.5f, 0.0f, 30.0f},
    {NAMED(brake_slide), 0.25f, 0.0f, 0.9f},
    {NAMED(rail_bounce), 0.2f, 0.0f, 1.0f},
    {NAMED(rail_friction), 0.35f, 0.0f, 2.0f},
    {NAMED(rail_guidance), 28.0f, 0.0f, 60.0f},
    {NAMED(scrape_loss), 0.4f, 0.0f, 0.9f},
    {NAMED(car_bounce), 0.3f, 0.0f, 1.0f},
    {NAMED(car_inertia), 2.0f, 0.5f, 100.0f},
    {NAMED(stuck_seconds), 3.5f, 0.5f, 600.0f},
    {NAMED(ghost_seconds), 1.5f, 0.0f, 60.0f},
    {NAMED(coast_seconds), 1.0f, 0.1f, 60.0f},
    {NAMED(parked_seconds), 2.0f, 0.1f, 600.0f},
    {NAMED(finish_seconds), 30.0f, 0.0f, 600.0f},
    {NAMED(finish_share), 0.5f, 0.0f, 10.0f},
    {NAMED(spare_seconds), 180.0f, 1.0f, 3600.0f},
    {NAMED(slowest_pace), 0.3f, 0.01f, 100.0f},
};

_Static_assert(COUNT_OF(FIELDS) == RACE_HANDLING_FIELDS, "every field has a row");

float *race_handling_field(race_handling *handling, size_t index) {
    return (float *)((char *)handling + FIELDS[index].offset);
}

race_handling race_default_handling(void) {
    race_handling handling = {0};
    for (size_t i = 0; i < RACE_HANDLING_FIELDS; i++) {
        *race_handling_field(&handling, i) = FIELDS[i].usual;
    }
    return handling;
}

bool race_handling_check(const race_handling *handling, reason *why) {
    race_handling copy = *handling;
    for (size_t i = 0; i < RACE_HANDLING_FIELDS; i++) {
        const field *field = &FIELDS[i];
        float value = *race_handling_field(&copy, i);
        if (!(value >= field->low && value <= field->high)) {
            return refuse(why, "the handling's %s is %g; expected %g to %g", field->name, (double)value,
                          (double)field->low, (double)field->high);
        }
    }
    return true;
}
