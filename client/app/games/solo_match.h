/* A match of one that is stepped here, with no server. It starts past its countdown, and again when it ends.
 */
#pragma once

#include "client/view/shared/view_input.h"

/* Zeroed, it is stopped. */
typedef struct {
    game_state *state;
    int seat;
    bool has_assist;
    uint32_t tick;
    game_input controls; /* of the last update */
    game_pose before, props_before[GAME_MAX_PROPS];
    float ticks_owed, seconds_over;
    event_tracker event_tracker;
} solo_match;

typedef struct {
    game_input controls;
    game_pilot *pilot; /* that plays in their place, or NULL */
    int seat;          /* a change to either of these starts the match again */
    bool has_assist;
} solo_player;

/* Plays the view input's game in its world, with its options, and fills in the rest from `state` down. Stop
 * it before giving it another world. */
void solo_match_update(solo_match *match, uint32_t goal, const solo_player *player, float elapsed,
                       view_input *view_input);

void solo_match_stop(solo_match *match);
