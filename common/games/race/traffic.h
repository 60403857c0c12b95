/* How a computer driver reads the cars around it. */
#pragma once

#include "common/games/race/state.h"

typedef struct {
    float offset, speed; /* what the driver would take on an empty road */
    float room;          /* the largest offset that it will use */
    float caution;       /* 1 leaves a polite gap; near 0, it leans on rivals and taps bumpers */
} race_intent;

/* The intent, changed to pass the car ahead, to leave room for those alongside, and not to ram anyone. */
race_intent race_traffic_adjust(const race_world *world, const race_state *state, int seat,
                                race_intent intent);
