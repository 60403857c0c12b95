#include "common/games/curveball/claim.h"

#include <string.h>

_Static_assert(HIT_CLAIM_VALUES <= (int)CLAIM_MAX_VALUES, "a hit fits a claim");

/* A claim within these of what the rules give is corrected. Past them, it is refused. */
#define FURTHEST_CORRECTION 0.5f
#define SPEED_ALLOWANCE 1.25f

hit_claim hit_of_claim(const game_claim *claim) {
    hit_claim hit;
    memcpy(&hit, claim->values, sizeof hit);
    return hit;
}

void claim_set_hit(game_claim *claim, const hit_claim *hit) {
    memcpy(claim->values, hit, sizeof *hit);
}

static packed_ball ball_pack(const ball *ball) {
    return (packed_ball){vec3_pack(ball->position, PLACE_STEPS, INT16_MAX),
                         vec3_pack(ball->velocity, CLAIM_SPEED_STEPS, INT16_MAX),
                         vec3_pack(ball->spin, CLAIM_SPIN_STEPS, INT16_MAX)};
}

static ball ball_unpack(const packed_ball *packed) {
    return (ball){vec3_unpack(packed->position, PLACE_STEPS),
                  vec3_unpack(packed->velocity, CLAIM_SPEED_STEPS),
                  vec3_unpack(packed->spin, CLAIM_SPIN_STEPS)};
}

static bool is_turn_of(const curveball_state *state, int seat, uint32_t age) {
    return curveball_ball_is_live(state) && state->receiver == (uint32_t)seat &&
           state->turn_began + age <= state->tick;
}

static bool strike(const court *court, const curveball_state *state, const stroke *stroke, ball ball,
                   packed_ball *result) {
    bool is_hit = pose_is_tracked((packed_pose){.facing = stroke->facing}) &&
                  !ball_is_in_goal(court, &ball) &&
                  stroke_hit(court, stroke, (int)state->receiver, curveball_pace(court, state), &ball);
    if (is_hit) {
        *result = ball_pack(&ball);
    }
    return is_hit;
}

bool claim_find(const court *court, const curveball_state *state, int seat, const body *body,
                hit_claim *hit) {
    for (int hand = 0; hand < PADDLE_COUNT && !state->paused && is_turn_of(state, seat, 0); hand++) {
        packed_pose paddle = body_live_paddle(court, body, hand);
        *hit = (hit_claim){.hand = (int16_t)hand, .stroke = {{paddle.place}, paddle.facing}};
        for (uint32_t age = 1; age < STROKE_SAMPLES; age++) {
            hit->stroke.places[age] = state->history[moment_index(state, age)].paddles[seat][hand].place;
        }
        if (strike(court, state, &hit->stroke, state->ball, &hit->ball)) {
            return true;
        }
    }
    return false;
}

/* Whether a hand that was last heard of at `held` could have got there in the silence. */
static bool could_have_reached(const court *court, packed_pose held, uint32_t silent_ticks,
                               packed_vec3 place) {
    float distance = vec3_distance(pose_place(held), vec3_unpack(place, PLACE_STEPS));
    return paddle_is_in_reach(court, place) &&
           (!pose_is_tracked(held) || distance <= court->top_hand_speed * TICK_SECONDS * (float)silent_ticks);
}

/* The history has the last word. The claim only fills its gaps, with what a hand could have done. */
static stroke believed_stroke(const court *court, const curveball_state *state, const game_claim *claim,
                              const hit_claim *hit) {
    stroke stroke = {0};
    for (uint32_t i = 0; i < STROKE_SAMPLES; i++) {
        const curveball_moment *moment = &state->history[moment_index(state, claim->age + i)];
        packed_pose known = moment->paddles[claim->seat][hit->hand];
        uint32_t silent_ticks = moment->silent_ticks[claim->seat];
        bool is_filled =
            silent_ticks > 0 && could_have_reached(court, known, silent_ticks, hit->stroke.places[i]);
        stroke.places[i] = is_filled ? hit->stroke.places[i] : known.place;
        if (i == 0) {
            stroke.facing = is_filled ? hit->stroke.facing : known.facing;
        }
    }
    return stroke;
}

static verdict compare(const court *court, const packed_ball *claimed, const packed_ball *fair) {
    ball said = ball_unpack(claimed);
    ball due = ball_unpack(fair);
    if (memcmp(claimed, fair, sizeof *fair) == 0) {
        return VERDICT_ACCEPTED;
    }
    if (vec3_distance(said.position, due.position) > FURTHEST_CORRECTION) {
        return VERDICT_OUT_OF_REACH;
    }
    float rounding = 2.0f / CLAIM_SPEED_STEPS;
    float fastest = float_min(vec3_length(due.velocity) * SPEED_ALLOWANCE, court->top_speed + rounding);
    return vec3_length(said.velocity) > fastest ? VERDICT_TOO_FAST : VERDICT_CORRECTED;
}

verdict claim_judge(const court *court, const curveball_state *state, const game_claim *claim, ball *struck) {
    if (claim->age > CLAIM_MAX_AGE) {
        return VERDICT_TOO_OLD;
    }
    if (!is_turn_of(state, claim->seat, claim->age)) {
        return VERDICT_OUT_OF_TURN;
    }
    hit_claim hit = hit_of_claim(claim);
    if (hit.hand < 0 || hit.hand >= PADDLE_COUNT) {
        return VERDICT_OUT_OF_REACH;
    }
    stroke stroke = believed_stroke(court, state, claim, &hit);
    packed_ball fair;
    if (!strike(court, state, &stroke, state->history[moment_index(state, claim->age)].ball, &fair)) {
        return VERDICT_OUT_OF_REACH;
    }
    *struck = ball_unpack(&fair);
    return compare(court, &hit.ball, &fair);
}
