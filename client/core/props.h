/* The tick at which each prop (a ball or a paddle) is drawn, and how its corrections fade.
 *
 * Hands cannot be predicted as cars can, so a ball drawn at the present would fly through the far paddle and
 * leap back when that player's claim of a hit arrived. So the picture has three clocks:
 *
 * - The player's own props are at the present.
 * - Other seats' are at the newest tick that is sure to have arrived, as a spectator sees them.
 * - The ball slides between the two by the game's `remoteness`. It loses a little time on its way out, meets
 *   the far paddle just as it really did, and has caught up before it is within reach. */
#pragma once

#include "client/core/clock_sync.h"
#include "client/core/pose.h"
#include "client/core/timeline.h"

/* Moments are ticks with a fraction. In a game with no `remoteness`, all three are the same. */
typedef struct {
    clock_sync far_clock_sync;
    double near_tick, action_tick, far_tick; /* none goes back */
    game_pose remembered[GAME_MAX_PROPS];
    pose_error errors[GAME_MAX_PROPS];
} props;

/* As clock_sync_start, for the far clock. */
void props_restart_clock(props *props, double now_ticks, double offset);

/* Call when a snapshot comes, before it is applied. `now` is in seconds, here and below. */
void props_measure_link(props *props, const timeline *timeline, double now);

void props_update(props *props, const timeline *timeline, double now, double shown_tick);
double props_moment(const props *props, const timeline *timeline, int prop);

/* Before and after the server's word changes the timeline. */
void props_remember(props *props, const timeline *timeline);
void props_fade(props *props, const timeline *timeline, double now);
