/* Completes a lap: searches for the sections that it lacks, smooths it, and learns from each failure. */
#pragma once

#include "server/games/race/smoothing/smooth.h"

typedef struct {
    int patience;     /* how many failures it mends */
    bool needs_grid;  /* it gives up rather than go on without the lap's grid */
    int least_pieces; /* it adds swerves to a lap that has fewer */
} lap_solver_def;

/* Gives up also when the context's work runs out, and says what the last failure was. A section that search
 * could not find has FAULT_NONE, at its start. */
bool lap_solve(plan_context *context, const layout *layout, lap_solver_def def, track *track,
               lap_failure *failure);
