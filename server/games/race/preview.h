/* Starts a lap from the previous track, so that a change to one checkpoint changes only the road near it. */
#pragma once

#include "server/games/race/planner.h"
#include "server/games/race/road/lap.h"

/* `lap` has just begun from the targets of `layout`. Lays each section that joins the same two checkpoints as
 * one of the previous track. With `may_bend`, it also lays those whose ends have moved only a little.
 * Returns how many it laid. */
int preview_reuse(lap *lap, const layout *layout, const plan *previous, bool may_bend);
