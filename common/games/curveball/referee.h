/* The course of a match: serves, goals, points that are replayed, the clock and the end. */
#pragma once

#include "common/games/curveball/state.h"

void referee_start(const court *court, curveball_state *state, const game_setup *setup);

/* The ball has left the receiver's end, and the other seat may hit it from `next_tick`. */
void referee_pass_turn(curveball_state *state, uint32_t next_tick);

void referee_replay_point(const court *court, curveball_state *state);

/* For a ball that has flown through `tick`, in a match of one. */
void referee_watch_wall(const court *court, curveball_state *state, uint32_t tick, bool is_foreseen);

/* Once a tick, after the claims. */
void referee_rule(const court *court, curveball_state *state, const game_frame *frame);
