/* Watches a match of Curveball in the arcade, and compares what each player is shown with what the server
 * finally rules. */
#pragma once

#include "common/games/curveball/curveball.h"
#include "tests/support/arcade.h"

enum { JUDGE_MAX_ARRIVALS = 4096 };

/* Added up over every match that it has watched. */
typedef struct {
    uint32_t hits_seen; /* by the players who made them */
    uint32_t verdicts[VERDICT_COUNT];
    uint32_t late_claims; /* that came after their own tick */
    uint32_t goals, goals_withdrawn, replays;
    uint32_t matches, longest_match_ticks;
    float arrival_errors[JUDGE_MAX_ARRIVALS]; /* of the ball as shown, as it came within reach */
    uint32_t arrival_count;
    uint32_t overshoots; /* balls that were shown over 10 cm past the far paddle, and then came back */
} line_calls;

/* A room of Curveball with its court built, and two bots in it. */
room *line_judge_open_court(arcade *arcade, const char *name, guest_def def, guest *players[COURT_SEATS]);

/* Starts a match, and watches it until its result is saved. */
void line_judge_watch(arcade *arcade, room *room, guest *players[COURT_SEATS], line_calls *calls);

/* What share of the errors are within `distance`. */
double line_calls_share_within(const line_calls *calls, float distance);
