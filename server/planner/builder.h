/* Completes a lap: searches for the sections that it lacks, smooths it, and learns from each failure. */
#pragma once

#include "server/planner/smooth.h"

/* Gives up after `patience` failures, or when the job's work runs out, and says what the last one was.
 * A section that search could not find has FAULT_NONE, at its start. */
bool build_lap(job *job, const layout *layout, int patience, track *track, setback *setback);
