/* Turns a lap whose sections are all laid into a valid track, or says where it could not. */
#pragma once

#include "server/planner/job.h"
#include "server/planner/validator.h"

typedef struct {
    fault fault;
    int section, other_section; /* the same, unless the road ran into itself */
} setback;

/* Scaled to metres and snapped, the track is the one that was validated. Its start line is not placed. */
bool smooth_lap(job *job, const layout *layout, track *track, setback *setback);
