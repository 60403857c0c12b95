/* A model of someone who has never driven a toy car. They stand beside the track, hold the throttle down, and
 * steer fully or not at all by what they saw 300 ms ago. When the car faces them, they often steer the wrong
 * way. */
#pragma once

#include "tests/support/test_race.h"

typedef struct {
    double seconds; /* for the whole race, or infinity if it was not finished */
    uint32_t rail_hits;
} test_drive;

/* Each drives a whole race alone, in the first seat. */
test_drive test_drive_as_beginner(test_race_definition definition);
test_drive test_drive_as_rival(test_race_definition definition);
test_drive test_drive_without_steering(test_race_definition definition);
