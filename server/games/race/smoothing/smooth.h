/* Turns a lap whose sections are all laid into a valid track, or says where it could not. */
#pragma once

#include "server/games/race/search/plan_context.h"
#include "server/games/race/validation/validator.h"

typedef struct {
    fault fault;
    int section, other_section; /* the same, unless the road ran into itself */
} lap_failure;

/* Scaled to metres and snapped, the track is the one that was validated. Its start line is not placed. */
bool smooth_lap(plan_context *context, const layout *layout, track *track, lap_failure *failure);
