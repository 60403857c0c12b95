/* The baseline that the planner is measured against: A* between checkpoints, with a spline through it. */
#pragma once

#include "common/track/track.h"
#include "server/games/race/scene/scaled_scene.h"

/* Unbanked, and as wide as there is room for. Release it with track_free. */
track plain_track(const scaled_scene *scaled, const layout *layout);
