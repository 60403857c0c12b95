#include "tests/support/test_court.h"

static const game_world *world_of(const test_court *match) {
    return (const game_world *)&match->court;
}

static const game_state *state_of(const test_court *match) {
    return (const game_state *)&match->state;
}

test_court test_court_begin(uint32_t seats, uint32_t seed) {
    test_court match = {.court = court_default(COURT_NORMAL)};
    for (uint32_t seat = 0; seat < COURT_SEATS; seat++) {
        match.pilots[seat] = (game_pilot){.skill = SKILL_CLUB, .rng = rng_seeded(2 * seed + seat)};
    }
    const game_setup setup = {.seats = seats, .goal = curveball_game.default_goal, .seed = seed};
    curveball_game.start(world_of(&match), (game_state *)&match.state, &setup);
    test_court_step(&match, CURVEBALL_COUNTDOWN_TICKS);
    return match;
}

void test_court_step(test_court *match, int ticks) {
    for (int i = 0; i < ticks; i++) {
        curveball_game.step(world_of(match), (game_state *)&match->state, &match->frame);
        match->frame.command_count = match->frame.claim_count = 0;
    }
}

void test_court_step_claiming(test_court *match, uint32_t seats) {
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        if (seats_contain(seats, seat)) {
            frame_add_claim(&match->frame, &curveball_game, world_of(match), state_of(match), seat);
        }
    }
    test_court_step(match, 1);
}

void test_court_pilot(test_court *match, uint32_t seats) {
    for (int seat = 0; seat < COURT_SEATS; seat++) {
        if (seats_contain(seats, seat)) {
            match->frame.inputs[seat] =
                curveball_game.pilot(world_of(match), state_of(match), seat, &match->pilots[seat]);
        }
    }
    test_court_step_claiming(match, seats);
}

void test_court_hold(test_court *match, int seat, vec3 place, vec3 facing) {
    body body = body_of_input(&match->frame.inputs[seat]);
    body.parts[PART_RIGHT] = pose_pack(place, facing);
    match->frame.inputs[seat] = input_of_body(&body);
}

void test_court_send(test_court *match, int seat, ball sent) {
    curveball_state *state = &match->state;
    state->ball = (ball){court_from_seat(&match->court, seat, sent.position), court_turn(seat, sent.velocity),
                         court_turn(seat, sent.spin)};
    state->phase = POINT_RALLY;
    state->receiver = (uint32_t)seat;
    state->turn_began = state->tick;
}

bool test_court_claim(const test_court *match, int seat, game_claim *claim) {
    *claim = (game_claim){.seat = (uint8_t)seat};
    return curveball_game.claim(world_of(match), state_of(match), seat, &match->frame.inputs[seat], claim);
}

game_standing test_court_standing(const test_court *match, int seat) {
    game_standing standings[MAX_SEATS];
    curveball_game.standings(world_of(match), state_of(match), standings);
    return standings[seat];
}
