/* Everything that changes in a match of Curveball, with the last quarter of a second to judge claims by. */
#pragma once

#include "common/games/curveball/stroke.h"

enum {
    CURVEBALL_MAX_POINTS = 21,
    CURVEBALL_COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND,
    CURVEBALL_BREAK_TICKS = 2 * TICKS_PER_SECOND,
    CURVEBALL_SERVE_TICKS = 5 * TICKS_PER_SECOND, /* and then the ball serves itself, except at a wall */
    CURVEBALL_SUDDEN_DEATH_TICKS = 120 * TICKS_PER_SECOND,
    CURVEBALL_ABSENCE_TICKS = 120 * TICKS_PER_SECOND, /* in all, before a player forfeits */
    CURVEBALL_HISTORY_TICKS = CLAIM_MAX_AGE + STROKE_SAMPLES,
};

/* One who plays alone faces a wall this far from the spot, and scores by hitting a target on it. */
#define WALL_DISTANCE 5.0f
#define TARGET_RADIUS 0.35f

typedef enum { POINT_COUNTDOWN, POINT_SERVE, POINT_RALLY, POINT_BREAK, POINT_OVER } point_phase;

typedef enum {
    VERDICT_ACCEPTED,
    VERDICT_CORRECTED, /* the hit was real, but the ball leaves as the rules say and not as it was claimed */
    VERDICT_TOO_OLD,
    VERDICT_OUT_OF_TURN, /* which a repeated claim is */
    VERDICT_OUT_OF_REACH,
    VERDICT_TOO_FAST,
    VERDICT_COUNT,
} verdict;

typedef enum { PLAYER_ABSENT, PLAYER_HERE, PLAYER_GONE } player_presence;

typedef struct {
    uint32_t presence; /* a player_presence */
    body body;
    uint32_t score;
    uint32_t silent_ticks; /* since its input last came in time */
    uint32_t absent_ticks;
    uint32_t was_cut_off; /* since the ball last set out, for longer than a claim may be old */
    uint32_t last_hand;
    game_tally hits, bounces; /* the bounces of its own shots */
    uint32_t replays;         /* of points that it would have lost */
    uint32_t verdicts[VERDICT_COUNT];
} curveball_player;

/* One past tick. */
typedef struct {
    ball ball; /* as it began */
    packed_pose paddles[COURT_SEATS][PADDLE_COUNT];
    uint16_t silent_ticks[COURT_SEATS]; /* 0 if the paddles are that tick's own, and not held from before */
} curveball_moment;

typedef struct {
    uint32_t tick;
    uint32_t clock_ticks; /* of play, toward the time limit */
    uint32_t goal;
    uint32_t paused;
    rng rng;

    uint32_t phase; /* a point_phase */
    uint32_t phase_ticks;
    uint32_t server;
    uint32_t receiver;             /* the only seat that may hit */
    uint32_t turn_began;           /* the first tick that it may claim */
    uint32_t rally, longest_rally; /* in hits */
    uint32_t was_replayed;         /* the last point was */
    ball ball;
    vec3 last_hit, last_goal; /* where the ball was */
    vec2 target;              /* on the wall */

    curveball_player players[COURT_SEATS];
    curveball_moment history[CURVEBALL_HISTORY_TICKS];
} curveball_state;

static inline const curveball_state *curveball_state_of(const game_state *state) {
    return (const curveball_state *)state;
}

/* The place in the history of the tick that is `age` before the one being stepped. */
static inline uint32_t moment_index(const curveball_state *state, uint32_t age) {
    return (state->tick + CURVEBALL_HISTORY_TICKS - age) % CURVEBALL_HISTORY_TICKS;
}

static inline bool curveball_has_wall(const curveball_state *state) {
    return state->players[0].presence == PLAYER_ABSENT || state->players[1].presence == PLAYER_ABSENT;
}

static inline bool curveball_ball_is_live(const curveball_state *state) {
    return state->phase == POINT_SERVE || state->phase == POINT_RALLY;
}

static inline bool player_is_cut_off(const curveball_player *player) {
    return player->silent_ticks > CLAIM_MAX_AGE;
}

static inline float curveball_pace(const court *court, const curveball_state *state) {
    return float_min(court->first_pace + (float)state->rally * court->pace_step, court->top_pace);
}

static inline uint32_t curveball_limit_ticks(const court *court, const curveball_state *state) {
    return (uint32_t)(court->seconds_per_point * TICKS_PER_SECOND) * state->goal;
}

bool curveball_state_is_sound(const curveball_state *state);
void curveball_standings(const curveball_state *state, game_standing standings[MAX_SEATS]);
