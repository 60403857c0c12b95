/* Improves a lap whose sections are all laid. It stays so: a change that does not work out is undone. */
#pragma once

#include "server/games/race/search/plan_context.h"

/* Takes out loops that the road does not need. */
void polish_untangle(plan_context *context);

/* Adds swerves until the lap has so many pieces, as far as they fit. */
void polish_vary(plan_context *context, int least_pieces);
