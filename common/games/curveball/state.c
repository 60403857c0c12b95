#include "common/games/curveball/state.h"

#define FAR_BEYOND_PLAY 1000.0f

/* False for NaN. */
static bool is_sane(vec3 v) {
    return vec3_length(v) <= FAR_BEYOND_PLAY;
}

static bool ball_is_sound(const ball *ball) {
    return is_sane(ball->position) && is_sane(ball->velocity) && is_sane(ball->spin);
}

static bool player_is_sound(const curveball_player *player) {
    return player->presence <= PLAYER_GONE && player->score <= CURVEBALL_MAX_POINTS &&
           player->last_hand < PADDLE_COUNT && fabsf(player->hits.value) <= FAR_BEYOND_PLAY &&
           fabsf(player->bounces.value) <= FAR_BEYOND_PLAY;
}

bool curveball_state_is_sound(const curveball_state *state) {
    bool sound = state->tick <= INT32_MAX && state->goal >= 1 && state->goal <= CURVEBALL_MAX_POINTS &&
                 state->phase <= POINT_OVER && state->server < COURT_SEATS && state->receiver < COURT_SEATS &&
                 ball_is_sound(&state->ball) && is_sane(state->last_hit) && is_sane(state->last_goal) &&
                 vec2_length(state->target) <= FAR_BEYOND_PLAY && player_is_sound(&state->players[0]) &&
                 player_is_sound(&state->players[1]);
    for (int i = 0; sound && i < CURVEBALL_HISTORY_TICKS; i++) {
        sound = ball_is_sound(&state->history[i].ball);
    }
    return sound;
}

/* Staying counts for more than the score. Only a sudden death that runs out of time comes down to hits. */
static bool is_ahead(const curveball_state *state, int seat) {
    const curveball_player *own = &state->players[seat];
    const curveball_player *other = &state->players[other_seat(seat)];
    if (own->presence != other->presence) {
        return own->presence == PLAYER_HERE || other->presence == PLAYER_ABSENT;
    }
    if (own->score != other->score) {
        return own->score > other->score;
    }
    return own->hits.count != other->hits.count ? own->hits.count > other->hits.count : seat == 0;
}

void curveball_standings(const curveball_state *state, game_standing standings[MAX_SEATS]) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        standings[seat] = (game_standing){0};
    }
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        const curveball_player *player = &state->players[seat];
        bool has_finished = state->phase == POINT_OVER && player->presence == PLAYER_HERE;
        if (player->presence != PLAYER_ABSENT) {
            standings[seat] = (game_standing){
                .place = is_ahead(state, seat) ? 1 : 2,
                .score = player->score,
                .time_us = has_finished ? (uint64_t)state->clock_ticks * 1000000 / TICKS_PER_SECOND : 0,
                .contacts = player->hits.count,
                .finished = has_finished,
                .is_away = player->presence == PLAYER_HERE && state->phase == POINT_BREAK &&
                           player_is_cut_off(player),
                .has_left = player->presence == PLAYER_GONE,
            };
        }
    }
}
