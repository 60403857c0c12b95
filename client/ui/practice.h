/* A race for one on a small circuit in front of the player. It is stepped here, with no server, so a guest
 * has a car to drive from the first picture. */
#pragma once

#include "client/ui/frame.h"
#include "client/view/sight.h"

typedef struct {
    game_world *world; /* NULL until it is first shown */
    game_state *state;
    scene floor; /* for a headset, in place of the bay's furniture, which could hide the circuit */
    uint64_t revision;
    vec3 middle, tracked_middle; /* in the scene, and where that was when it was laid */
    bool was_worn;

    game_pose before;
    float ticks_owed, seconds_over;
    announcer announcer;
} practice;

/* Steps it, and fills in the sight from `scene` down. */
void practice_update(practice *practice, const frame *frame, game_input controls, sight *sight);

/* The next update lays it afresh, wherever the player then is. */
void practice_stop(practice *practice);
