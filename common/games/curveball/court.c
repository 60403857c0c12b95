#include "common/games/curveball/court.h"

#include "common/base/memory.h"
#include "common/games/tuning.h"

#define NAMED(name) TUNING_FIELD(court, name)

static const tuning_field FIELDS[] = {
    {NAMED(half_width), 1.15f, 0.5f, 8.0f},
    {NAMED(bottom), 0.5f, -8.0f, 1.0f},
    {NAMED(top), 2.2f, 1.8f, 8.0f},
    {NAMED(spot_distance), 4.0f, 3.0f, 10.0f},
    {NAMED(goal_depth), 0.8f, 0.3f, 2.0f},
    {NAMED(spot_radius), 0.8f, 0.3f, 1.5f},
    {NAMED(arm), 1.1f, 0.5f, 1.5f},
    {NAMED(ball_radius), 0.06f, 0.02f, 0.15f},
    {NAMED(magnus), 0.016f, 0.0f, 0.1f},
    {NAMED(drag), 0.05f, 0.0f, 1.0f},
    {NAMED(spin_decay), 0.35f, 0.0f, 5.0f},
    {NAMED(top_speed), 25.0f, 10.0f, 29.0f},
    {NAMED(top_spin), 60.0f, 0.0f, 300.0f},
    {NAMED(slowest_advance), 3.0f, 0.5f, 5.0f},
    {NAMED(wall_bounce), 0.9f, 0.1f, 1.0f},
    {NAMED(wall_grip), 0.25f, 0.0f, 1.0f},
    {NAMED(paddle_radius), 0.17f, 0.05f, 0.5f},
    {NAMED(paddle_bounce), 0.75f, 0.1f, 1.0f},
    {NAMED(paddle_grip), 1.0f, 0.0f, 1.0f},
    {NAMED(top_hand_speed), 20.0f, 5.0f, 40.0f},
    {NAMED(steepest_return), 0.5f, 0.1f, 2.0f},
    {NAMED(first_pace), 4.5f, 1.0f, 10.0f},
    {NAMED(pace_step), 0.5f, 0.0f, 5.0f},
    {NAMED(top_pace), 20.0f, 1.0f, 29.0f},
    {NAMED(smash), 2.0f, 1.0f, 10.0f},
    {NAMED(seconds_per_point), 36.0f, 1.0f, 120.0f},
};

_Static_assert(COUNT_OF(FIELDS) == COURT_FIELDS, "every field has its limits");

float *court_field(court *court, size_t index) {
    return tuning_value(court, &FIELDS[index]);
}

court court_default(court_speed speed) {
    static const float paces[COURT_SPEED_COUNT] = {
        [COURT_GENTLE] = 0.7f, [COURT_NORMAL] = 1.0f, [COURT_FAST] = 1.4f};
    court court = {0};
    tuning_set_defaults(&court, FIELDS, COURT_FIELDS);
    court.first_pace *= paces[speed];
    court.pace_step *= paces[speed];
    court.slowest_advance *= paces[speed];
    return court;
}

bool court_check(const court *court, reason *why) {
    return tuning_check(court, FIELDS, COURT_FIELDS, "the court", why);
}

game_world *court_world_create(const court *court) {
    return memory_copy(court, 1, sizeof *court);
}
