/* Nothing here may be taken back, so no score changes and no match ends in a frame that is only foreseen. */

#include "common/games/curveball/referee.h"

#define SERVE_PLACE ((vec3){0.0f, 1.35f, -0.55f})

static void enter(curveball_state *state, point_phase phase) {
    state->phase = phase;
    state->phase_ticks = 0;
}

static void set_ball_up(const court *court, curveball_state *state) {
    state->ball = (ball){.position = court_from_seat(court, (int)state->server, SERVE_PLACE)};
    state->receiver = state->server;
    state->rally = 0;
}

static void move_target(const court *court, curveball_state *state) {
    float across = court->half_width - TARGET_RADIUS;
    state->target.x = rng_between(&state->rng, -across, across);
    state->target.y = rng_between(&state->rng, court->bottom + TARGET_RADIUS, court->top - TARGET_RADIUS);
}

void referee_start(const court *court, curveball_state *state, const game_setup *setup) {
    state->goal = setup->goal;
    state->rng = rng_seeded(setup->seed);
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        state->players[seat].presence = seats_contain(setup->seats, seat) ? PLAYER_HERE : PLAYER_ABSENT;
    }
    state->server = curveball_has_wall(state) ? !seats_contain(setup->seats, 0) : rng_below(&state->rng, 2);
    move_target(court, state);
    set_ball_up(court, state);
}

static void begin_turn(curveball_state *state, uint32_t seat, uint32_t tick) {
    state->receiver = seat;
    state->turn_began = tick;
    state->players[seat].was_cut_off = player_is_cut_off(&state->players[seat]);
}

void referee_pass_turn(curveball_state *state, uint32_t next_tick) {
    if (state->phase == POINT_SERVE) {
        enter(state, POINT_RALLY);
    }
    begin_turn(state, 1 - state->receiver, next_tick);
}

static void end_point(const court *court, curveball_state *state, bool is_replayed) {
    state->was_replayed = is_replayed;
    set_ball_up(court, state);
    enter(state, POINT_BREAK);
}

void referee_replay_point(const court *court, curveball_state *state) {
    end_point(court, state, true);
}

static void score(curveball_state *state, uint32_t seat) {
    state->players[seat].score += state->players[seat].score < CURVEBALL_MAX_POINTS;
    state->last_goal = state->ball.position;
}

void referee_watch_wall(const court *court, curveball_state *state, uint32_t tick, bool is_foreseen) {
    int seat = other_seat((int)state->receiver);
    ball *ball = &state->ball;
    float depth = court->ball_radius - WALL_DISTANCE - court_to_seat(court, seat, ball->position).z;
    if (state->players[state->receiver].presence != PLAYER_ABSENT || depth < 0.0f) {
        return;
    }
    if (!is_foreseen &&
        vec2_distance((vec2){ball->position.x, ball->position.y}, state->target) <= TARGET_RADIUS) {
        score(state, (uint32_t)seat);
        move_target(court, state);
    }
    vec3 normal = {0.0f, 0.0f, court_end(seat)};
    float speed = vec3_length(ball->velocity);
    ball_rebound(court, ball, (ball_surface){normal, .bounce = 1.0f, .grip = court->wall_grip});
    ball->position = vec3_add_scaled(ball->position, depth, normal);
    ball->velocity = vec3_scale(vec3_unit(ball->velocity), curveball_pace(court, state));
    state->players[seat].bounces = (game_tally){state->players[seat].bounces.count + 1, speed};
    referee_pass_turn(state, tick + 1);
}

/* A claim travels with every input after it. So once an input is in time, no save is still on its way. */
static void rule_on_goal(const court *court, curveball_state *state, const game_frame *frame) {
    uint32_t loser = state->receiver;
    if (state->players[loser].was_cut_off) {
        state->players[loser].replays++;
        referee_replay_point(court, state);
    } else if (!seats_contain(frame->late_seats, (int)loser)) {
        score(state, 1 - loser);
        state->server = loser;
        end_point(court, state, false);
    }
}

static bool is_anyone_cut_off(const curveball_state *state) {
    return player_is_cut_off(&state->players[0]) || player_is_cut_off(&state->players[1]);
}

static bool is_decided(const court *court, const curveball_state *state) {
    const curveball_player *first = &state->players[0];
    const curveball_player *second = &state->players[1];
    uint32_t limit = curveball_limit_ticks(court, state);
    bool is_won_on_time =
        state->clock_ticks >= limit && state->phase != POINT_RALLY && first->score != second->score;
    return first->score >= state->goal || second->score >= state->goal || is_won_on_time ||
           state->clock_ticks >= limit + CURVEBALL_SUDDEN_DEATH_TICKS || first->presence == PLAYER_GONE ||
           second->presence == PLAYER_GONE;
}

static void offer_serve(curveball_state *state) {
    enter(state, POINT_SERVE);
    begin_turn(state, state->server, state->tick + 1);
}

static void serve_for_player(const court *court, curveball_state *state) {
    state->last_hit = state->ball.position;
    state->ball.velocity = court_turn((int)state->server, (vec3){0.0f, 0.0f, -court->first_pace});
    referee_pass_turn(state, state->tick + 1);
}

static void move_point_on(const court *court, curveball_state *state, const game_frame *frame) {
    uint32_t ticks = ++state->phase_ticks;
    bool is_server_late = seats_contain(frame->late_seats, (int)state->server);
    if ((state->phase == POINT_COUNTDOWN && ticks >= CURVEBALL_COUNTDOWN_TICKS) ||
        (state->phase == POINT_BREAK && ticks >= CURVEBALL_BREAK_TICKS && !is_anyone_cut_off(state))) {
        offer_serve(state);
    } else if (state->phase == POINT_SERVE && ticks >= CURVEBALL_SERVE_TICKS && !is_server_late &&
               !curveball_has_wall(state)) {
        serve_for_player(court, state);
    } else if (state->phase == POINT_RALLY && !frame->is_foreseen && ball_is_in_goal(court, &state->ball)) {
        rule_on_goal(court, state, frame);
    }
}

void referee_rule(const court *court, curveball_state *state, const game_frame *frame) {
    state->clock_ticks += state->phase != POINT_COUNTDOWN && !is_anyone_cut_off(state);
    move_point_on(court, state, frame);
    if (!frame->is_foreseen && is_decided(court, state)) {
        enter(state, POINT_OVER);
    }
}
