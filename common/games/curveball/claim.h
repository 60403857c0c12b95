/* Hits. A paddle never moves the ball by itself: its player's machine sees the hit and claims it, and the
 * step works the same hit out again from its own history. */
#pragma once

#include "common/games/curveball/state.h"

enum {
    CLAIM_SPEED_STEPS = 1000, /* in a metre a second */
    CLAIM_SPIN_STEPS = 100,   /* in a radian a second */
};

/* In the court's frame. */
typedef struct {
    packed_vec3 position, velocity, spin;
} packed_ball;

/* A claim's values. The stroke is only read for ticks whose input never reached the server. */
typedef struct {
    int16_t hand;
    stroke stroke;
    packed_ball ball; /* as it leaves the paddle */
} hit_claim;

enum { HIT_CLAIM_VALUES = sizeof(hit_claim) / sizeof(int16_t) };

hit_claim hit_of_claim(const game_claim *claim);
void claim_set_hit(game_claim *claim, const hit_claim *hit);

/* Between steps: whether the seat hits the ball in the next one, if its body is then as given. */
bool claim_find(const court *court, const curveball_state *state, int seat, const body *body, hit_claim *hit);

/* During a step, once its moment is in the history. Unless it is refused, gives the ball that left the
 * paddle. */
verdict claim_judge(const court *court, const curveball_state *state, const game_claim *claim, ball *struck);
