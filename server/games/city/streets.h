/* Draws streets on a plan's lots. */
#pragma once

#include "common/games/city/plan.h"

/* Sets only the tiles' arms. The streets are all of one piece, and spaced as `city_plan_check` asks. */
void streets_lay(city_plan *plan, rng *rng);
