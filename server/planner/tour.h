/* Chooses checkpoints that tour a room. */
#pragma once

#include "server/planner/job.h"

/* Fills in the layout's markers, differently at each call. `ambition`, from 0 to 1, scales how many there are
 * and how high they go. False if it found room for fewer than three. */
bool tour_choose(job *job, float ambition, layout *layout);
