/* Runs the stages for checkpoints that are settled. Everything here is in the scaled scene. */
#pragma once

#include "server/games/race/lap_solver.h"
#include "server/games/race/planner.h"
#include "server/games/race/stunts/site_pool.h"

/* One attempt from an empty lap. The higher its number, the plainer the track and the likelier it is. */
bool attempt_lap(plan_context *context, int number, int least_pieces, plan *plan, lap_failure *failure);

/* One attempt at a course of stunts, whose checkpoints replace the tour that the plan has. */
bool attempt_course(plan_context *context, site_pool *pool, float ambition, plan *plan);

/* Keeps what it can of the previous track, which may be NULL, and else makes attempts from number `first` on
 * until the work runs out. Only then does it try for stunts. After a failure, `guilt` says how likely each
 * checkpoint is to be the cause. */
bool attempt_until_spent(plan_context *context, const plan *previous, int first, plan *plan,
                         float guilt[LAYOUT_MAX_MARKERS]);

uint32_t guiltiest(const float guilt[LAYOUT_MAX_MARKERS], uint32_t count);
