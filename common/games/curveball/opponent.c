/* It loses points as people do: it starts late, allows for only some of the curve, cannot move its hands at
 * any speed, and puts the paddle a little off, more so the faster the ball. */

#include "common/games/curveball/opponent.h"

#include <string.h>

enum {
    LOOK_TICKS = TICKS_PER_SECOND / 10, /* between fresh judgements of the flight */
    LONGEST_FLIGHT_TICKS = 4 * TICKS_PER_SECOND,
    SERVE_WAIT_TICKS = TICKS_PER_SECOND,
};

#define MEETING_Z (-0.5f)
#define BACKSWING_SECONDS 0.1f
#define WAITING_SPEED 1.0f
#define HEAD_SPEED 1.2f

typedef struct {
    float reaction;     /* seconds */
    float hand_speed;   /* on the way to the ball */
    float spin_sense;   /* the share of the curve that it allows for */
    float scatter;      /* the paddle's standard error on each axis, at 5 m/s */
    float swing, brush; /* the most that it gives the ball, along the court and across */
    float angle;        /* the most that it aims across, for each metre along */
} talent;

static const talent TALENTS[SKILL_COUNT] = {
    [SKILL_NOVICE] = {0.40f, 1.6f, 0.3f, 0.135f, 0.4f, 0.3f, 0.06f},
    [SKILL_CLUB] = {0.28f, 2.8f, 0.7f, 0.100f, 1.5f, 1.8f, 0.18f},
    [SKILL_ACE] = {0.20f, 4.5f, 0.9f, 0.078f, 2.6f, 3.2f, 0.28f},
};

/* What it means to do with this ball, in its own frame. Ticks are exact in a float for longer than any match.
 */
typedef struct {
    float turn_began;
    vec2 error, aim;
    vec3 stroke; /* the paddle's velocity through the ball */
    vec2 meeting;
    float meeting_tick;
    float hand;
} intent;

_Static_assert(sizeof(intent) <= sizeof((game_pilot){0}.memory), "an intent fits a pilot's memory");

/* Near enough a bell curve, with a deviation of 1. */
static float bell(rng *rng) {
    float sum = 0.0f;
    for (int i = 0; i < 3; i++) {
        sum += rng_between(rng, -1.0f, 1.0f);
    }
    return sum;
}

static vec2 scattered(rng *rng, float deviation) {
    float x = bell(rng);
    return vec2_scale((vec2){x, bell(rng)}, deviation);
}

static intent decide(const curveball_state *state, const talent *talent, rng *rng) {
    intent intent = {.turn_began = (float)state->turn_began};
    float speed = vec3_length(state->ball.velocity);
    intent.error = scattered(rng, speed > 0.0f ? talent->scatter * (0.55f + 0.09f * speed) : 0.0f);
    intent.aim = scattered(rng, 0.5f * talent->angle);
    vec2 brush = scattered(rng, 0.5f * talent->brush);
    intent.stroke = (vec3){brush.x, 0.6f * brush.y, -talent->swing * rng_between(rng, 0.5f, 1.0f)};
    return intent;
}

static void judge_flight(const court *court, const curveball_state *state, int seat, const talent *talent,
                         intent *intent) {
    ball ball = state->ball;
    ball.spin = vec3_scale(ball.spin, talent->spin_sense);
    uint32_t ticks = ball_is_at_rest(&ball) ? SERVE_WAIT_TICKS : 0;
    for (; !ball_is_at_rest(&ball) && ticks < LONGEST_FLIGHT_TICKS &&
           court_to_seat(court, seat, ball.position).z < MEETING_Z;
         ticks++) {
        ball_fly(court, &ball);
    }
    vec3 meeting = court_to_seat(court, seat, ball.position);
    if (intent->meeting_tick == 0.0f) {
        intent->hand = meeting.x < 0.0f ? PART_LEFT : PART_RIGHT;
    }
    intent->meeting = vec2_add((vec2){meeting.x, meeting.y}, intent->error);
    intent->meeting_tick = (float)(state->tick + ticks);
}

/* False while there is no ball to play, or it has not yet reacted to it. */
static bool think(const court *court, const curveball_state *state, int seat, game_pilot *pilot,
                  intent *intent) {
    const talent *talent = &TALENTS[pilot->skill];
    float waited = (float)(state->tick - state->turn_began) * TICK_SECONDS;
    if (!curveball_ball_is_live(state) || state->receiver != (uint32_t)seat || waited < talent->reaction) {
        return false;
    }
    memcpy(intent, pilot->memory, sizeof *intent);
    if (intent->turn_began != (float)state->turn_began) {
        *intent = decide(state, talent, &pilot->rng);
    }
    bool is_committed = intent->meeting_tick - (float)state->tick < talent->reaction * TICKS_PER_SECOND;
    bool looks_again = state->phase == POINT_RALLY && !is_committed && state->tick % LOOK_TICKS == 0;
    if (intent->meeting_tick == 0.0f || looks_again) {
        judge_flight(court, state, seat, talent, intent);
    }
    memcpy(pilot->memory, intent, sizeof *intent);
    return true;
}

/* Turning is as gradual as moving. */
static packed_pose eased(packed_pose from, vec3 place, vec3 facing, float speed) {
    if (!pose_is_tracked(from)) {
        return pose_pack(place, facing);
    }
    vec3 gap = vec3_sub(place, pose_place(from));
    float share = float_min(speed * TICK_SECONDS / float_max(vec3_length(gap), 1e-6f), 1.0f);
    vec3 turned = vec3_lerp(vec3_unpack(from.facing, FACING_STEPS), vec3_unit(facing), 0.2f);
    return pose_pack(vec3_add_scaled(pose_place(from), share, gap), turned);
}

static packed_pose swung(const curveball_state *state, int seat, const talent *talent, const intent *intent) {
    float until = (intent->meeting_tick - (float)state->tick) * TICK_SECONDS;
    vec3 meeting = {intent->meeting.x, intent->meeting.y, MEETING_Z};
    vec3 place = vec3_add_scaled(meeting, -float_clamp(until, -3 * BACKSWING_SECONDS, BACKSWING_SECONDS),
                                 intent->stroke);
    vec3 outgoing = vec3_unit((vec3){intent->aim.x, intent->aim.y, -1.0f});
    vec3 facing = vec3_sub(outgoing, vec3_unit(court_turn(seat, state->ball.velocity)));
    float speed = until < BACKSWING_SECONDS ? float_max(vec3_length(intent->stroke), talent->hand_speed)
                                            : talent->hand_speed;
    return eased(state->players[seat].body.parts[(int)intent->hand], place, facing, speed);
}

game_input opponent_input(const court *court, const curveball_state *state, int seat, game_pilot *pilot) {
    const body *last = &state->players[seat].body;
    intent intent = {0};
    bool is_playing = think(court, state, seat, pilot, &intent);
    float farthest_step = 0.7f * court->spot_radius;
    vec3 head = {float_clamp(0.5f * intent.meeting.x, -farthest_step, farthest_step), COURT_EYE_HEIGHT, 0.0f};
    vec3 gaze = vec3_sub(court_to_seat(court, seat, state->ball.position), head);
    gaze.z = float_min(gaze.z, -1.5f);

    body body;
    body.parts[PART_HEAD] = eased(last->parts[PART_HEAD], head, gaze, HEAD_SPEED);
    for (int hand = 0; hand < PADDLE_COUNT; hand++) {
        vec3 rest = {head.x + (hand == PART_LEFT ? -0.36f : 0.36f), 1.2f, -0.25f};
        body.parts[hand] = is_playing && hand == (int)intent.hand
                               ? swung(state, seat, &TALENTS[pilot->skill], &intent)
                               : eased(last->parts[hand], rest, (vec3){0.0f, 0.0f, -1.0f}, WAITING_SPEED);
    }
    return input_of_body(&body);
}
