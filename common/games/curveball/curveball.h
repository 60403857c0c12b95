/* Curveball: two players, a paddle on each hand, and a ball that curves with its spin. Make a world with
 * `court_world_create` (court.h) and play it through the table. An input is a `body` (hands.h). */
#pragma once

#include "common/games/curveball/state.h"

extern const game curveball_game;

typedef enum { CURVEBALL_OPTION_SPEED, CURVEBALL_OPTION_COUNT } curveball_option;

typedef enum {
    CURVEBALL_EVENT_HIT,    /* the value is the ball's new speed */
    CURVEBALL_EVENT_BOUNCE, /* off a wall; the speed of the impact */
    CURVEBALL_EVENT_BEEP,   /* the seconds to go: 3, 2, 1, and 0 for the start; every seat has the same */
    CURVEBALL_EVENT_GOAL,   /* that the seat scored; its new score */
    CURVEBALL_EVENT_REPLAY, /* of a point that the seat would have lost while its link was down */
    CURVEBALL_EVENT_WIN,
    CURVEBALL_EVENT_COUNT,
} curveball_event;

enum { CURVEBALL_PROP_BALL = COURT_SEATS * PART_COUNT, CURVEBALL_PROP_COUNT };

static inline int curveball_prop(int seat, body_part part) {
    return seat * PART_COUNT + (int)part;
}
