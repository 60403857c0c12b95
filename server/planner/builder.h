/* Completes a lap: searches for the sections that it lacks, smooths it, and learns from each failure. */
#pragma once

#include "server/planner/smooth.h"

typedef struct {
    int patience;     /* how many failures it mends */
    bool needs_grid;  /* it gives up rather than go on without the lap's grid */
    int least_pieces; /* it adds swerves to a lap that has fewer */
} build_def;

/* Gives up also when the job's work runs out, and says what the last failure was. A section that search could
 * not find has FAULT_NONE, at its start. */
bool build_lap(job *job, const layout *layout, build_def def, track *track, setback *setback);
