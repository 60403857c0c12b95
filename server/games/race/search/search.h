/* Finds the way for one section of a lap: clear of solids and of the rest of the lap, never too tight or too
 * steep, and leaving and arriving in line with the sections on either side. */
#pragma once

#include "server/games/race/search/plan_context.h"

/* Lays section `index` of the context's lap. It tries harder for a section that has failed before, and in the
 * end lifts others that are in its way. It gives up early on one that `is_optional`. */
bool search_section(plan_context *context, int index, bool is_optional);
