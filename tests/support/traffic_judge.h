/* Judges a town's traffic as someone watching it would: from the plan's tiles and from where each car is
 * seen, 30 times a second. It shares no code with the traffic, and knows nothing of lanes, queues or leave.
 */
#pragma once

#include "common/games/city/state.h"

enum { JUDGE_TICKS = 4, LONGEST_WAIT_SECONDS = 120 };

typedef enum {
    TRAFFIC_OVERLAP,
    TRAFFIC_OFF_LANE,
    TRAFFIC_ROLLED_STOP,
    TRAFFIC_SHARED_STOP, /* two cars in an all-way stop */
    TRAFFIC_OUT_OF_TURN,
    TRAFFIC_RED_LIGHT,
    TRAFFIC_ACCELERATION,
    TRAFFIC_LONG_WAIT,
    TRAFFIC_FAULT_COUNT,
} traffic_fault;

extern const char *const traffic_fault_names[TRAFFIC_FAULT_COUNT];

typedef struct {
    bool is_parked;
    vec2 position, heading;
} sighting;

typedef struct {
    uint32_t faults[TRAFFIC_FAULT_COUNT];
    reason first_fault;

    /* What it has seen, to show that there was something to judge. */
    uint32_t stops, green_lights, reversals, parkings;
    uint32_t turns[TURN_COUNT]; /* at four-way stops */
    double tiles_driven, car_seconds, moving_seconds;
    float longest_wait, hardest_acceleration;
} traffic_verdict;

typedef struct traffic_judge traffic_judge;

traffic_judge *traffic_judge_create(const city_world *world);

/* Every JUDGE_TICKS. A car keeps its place in the list. */
void traffic_judge_see(traffic_judge *judge, uint32_t tick, const sighting *cars, uint32_t count);

/* The same, for the cars of a state. After a scatter it forgets where they were. */
void traffic_judge_watch(traffic_judge *judge, const city_state *state);

/* Frees the judge. */
traffic_verdict traffic_judge_finish(traffic_judge *judge);
