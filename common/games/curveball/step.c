/* One tick: note where everything is, fly the ball, and then let claims rewrite the flight from their own
 * ticks. Only the ball is taken back, which is all that a hit changes. */

#include "common/games/curveball/step.h"

#include "common/games/curveball/claim.h"
#include "common/games/curveball/referee.h"

/* A drop needs no command here: it shows as inputs that stop. */
static void obey(const court *court, curveball_state *state, const game_command *command) {
    if (command->kind == COMMAND_LEAVE && command->seat < COURT_SEATS &&
        state->players[command->seat].presence == PLAYER_HERE) {
        state->players[command->seat].presence = PLAYER_GONE;
    } else if (command->kind == COMMAND_PAUSE) {
        state->paused = true;
    } else if (command->kind == COMMAND_RESUME && state->paused) {
        state->paused = false;
        if (state->phase == POINT_RALLY) {
            referee_replay_point(court, state); /* nobody could pick up a ball in mid-flight */
        }
    }
}

static void listen_for(curveball_player *player, bool is_late) {
    player->silent_ticks = is_late ? player->silent_ticks + 1 : 0;
    player->was_cut_off |= player_is_cut_off(player);
    player->absent_ticks += player_is_cut_off(player);
    if (player->absent_ticks >= CURVEBALL_ABSENCE_TICKS) {
        player->presence = PLAYER_GONE;
    }
}

static void note_moment(const court *court, curveball_state *state, const game_frame *frame) {
    curveball_moment *moment = &state->history[moment_index(state, 0)];
    moment->ball = state->ball;
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        curveball_player *player = &state->players[seat];
        if (player->presence != PLAYER_HERE) {
            continue;
        }
        if (!frame->is_foreseen) {
            listen_for(player, seats_contain(frame->late_seats, seat));
        }
        player->body = body_of_input(&frame->inputs[seat]);
        moment->silent_ticks[seat] = frame->is_foreseen ? 0 : (uint16_t)player->silent_ticks;
        for (int hand = 0; hand < PADDLE_COUNT; hand++) {
            moment->paddles[seat][hand] = body_live_paddle(court, &player->body, hand);
        }
    }
}

static void fly(const court *court, curveball_state *state, uint32_t age, bool is_foreseen) {
    float impact = ball_fly(court, &state->ball);
    if (impact > 0.0f) {
        game_tally *bounces =
            &state->players[curveball_has_wall(state) ? state->server : 1 - state->receiver].bounces;
        *bounces = (game_tally){bounces->count + 1, impact};
    }
    referee_watch_wall(court, state, state->tick - age, is_foreseen);
}

static void hear_claim(const court *court, curveball_state *state, const game_claim *claim,
                       bool is_foreseen) {
    curveball_player *player = &state->players[claim->seat];
    ball struck;
    verdict verdict = claim_judge(court, state, claim, &struck);
    player->verdicts[verdict]++;
    if (verdict != VERDICT_ACCEPTED && verdict != VERDICT_CORRECTED) {
        return;
    }
    player->hits = (game_tally){player->hits.count + 1, vec3_length(struck.velocity)};
    player->last_hand = (uint32_t)hit_of_claim(claim).hand;
    state->rally++;
    state->longest_rally = state->rally > state->longest_rally ? state->rally : state->longest_rally;
    state->ball = struck;
    state->last_hit = struck.position;
    referee_pass_turn(state, state->tick - claim->age + 1);
    for (uint32_t age = claim->age; age-- > 0;) {
        state->history[moment_index(state, age)].ball = state->ball;
        fly(court, state, age, is_foreseen);
    }
}

void curveball_step(const court *court, curveball_state *state, const game_frame *frame) {
    if (state->phase == POINT_OVER) {
        return;
    }
    for (uint32_t i = 0; i < frame->command_count; i++) {
        obey(court, state, &frame->commands[i]);
    }
    if (state->paused) {
        return;
    }
    note_moment(court, state, frame);
    fly(court, state, 0, frame->is_foreseen);
    for (const game_claim *claim = frame->claims; claim < frame->claims + frame->claim_count; claim++) {
        if (claim->seat < COURT_SEATS && state->players[claim->seat].presence == PLAYER_HERE) {
            hear_claim(court, state, claim, frame->is_foreseen);
        }
    }
    referee_rule(court, state, frame);
    state->tick++;
}
