/* A match of Curveball with no server around it, for tests and benchmarks. Its state may be edited between
 * steps. */
#pragma once

#include "common/games/curveball/claim.h"
#include "common/games/curveball/curveball.h"

enum { BOTH_SEATS = 3 };

/* In a seat's own frame. */
#define FORWARD ((vec3){0.0f, 0.0f, -1.0f})
#define CHEST ((vec3){0.0f, 1.35f, -0.5f})

typedef struct {
    court court;
    curveball_state state;
    game_frame frame; /* for the next step; inputs and lateness stay, commands and claims are used up */
    game_pilot pilots[COURT_SEATS];
} test_court;

/* On the usual court, to five, at the first serve. */
test_court test_court_begin(uint32_t seats, uint32_t seed);

void test_court_step(test_court *match, int ticks);

/* One tick in which these seats claim whatever they hit. */
void test_court_step_claiming(test_court *match, uint32_t seats);

/* One tick with the computer playing these seats. */
void test_court_pilot(test_court *match, uint32_t seats);

/* Holds the right paddle, in the seat's own frame. */
void test_court_hold(test_court *match, int seat, vec3 place, vec3 facing);

/* Puts a ball in flight toward the seat. It is given in the seat's own frame. */
void test_court_send(test_court *match, int seat, ball sent);

/* What the seat would claim in the next step, if anything. */
bool test_court_claim(const test_court *match, int seat, game_claim *claim);

game_standing test_court_standing(const test_court *match, int seat);
