/* Improves a lap whose sections are all laid. Each change is tried on a copy, and kept only if it helps. */
#pragma once

#include "server/games/race/search/plan_context.h"

/* Searches again for needless loops, and adds swerves until the lap has `least_pieces` set pieces. It spends
 * a few milliseconds on each, and more only on a lap that has no piece at all. */
void polish_lap(plan_context *context, int least_pieces);
