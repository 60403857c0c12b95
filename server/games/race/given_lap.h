/* A track through the checkpoints that a player placed, which the plan holds. Each leaves them in the plan as
 * they were built. `previous` may be NULL. Everything here is in the scaled scene. */
#pragma once

#include "server/games/race/checkpoints/leniency.h"
#include "server/games/race/planner.h"
#include "server/games/race/search/plan_context.h"

/* Through all of them, or not at all. */
bool given_lap_strict(plan_context *context, const plan *previous, plan *plan, layout_refusal *refusal);

/* Moves or leaves out those that no road can pass. The ones that begin as left out are not even tried. */
bool given_lap_lenient(plan_context *context, const plan *previous, leniency *markers, plan *plan,
                       layout_refusal *refusal);
