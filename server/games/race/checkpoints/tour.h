/* Chooses checkpoints that tour a room. */
#pragma once

#include "server/games/race/search/plan_context.h"

/* Fills in the layout's markers, differently at each call. `ambition`, from 0 to 1, scales how many there are
 * and how high they go. False if it found room for fewer than three. */
bool tour_choose(plan_context *context, float ambition, layout *layout);
