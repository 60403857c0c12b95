/* Improves a lap whose sections are all laid. It stays so: a change that does not work out is undone. */
#pragma once

#include "server/planner/job.h"

/* Takes out loops that the road does not need. */
void polish_untangle(job *job);

/* Adds swerves until the lap has so many pieces, as far as they fit. */
void polish_vary(job *job, int least_pieces);
