/* A match of one in front of the player: a small circuit, or a wall to hit against. It is stepped here, with
 * no server, so a guest has something to play from the first picture. */
#pragma once

#include "client/app/games/solo_match.h"
#include "client/app/io/app_frame.h"

typedef struct {
    const game *game;
    game_world *world; /* NULL until it is first shown */
    solo_match match;
    scene floor; /* for a headset, in place of the bay's furniture, which could hide the circuit */
    uint64_t revision;
    vec3 middle, tracked_middle; /* in the scene, and where that was when it was laid */
    bool was_worn;
} practice;

/* Ignores NULL, and a game that has no practice. There must be a choice before the first update. */
void practice_choose(practice *practice, const game *game);

/* Steps it, and fills in the view input from `scene` down. */
void practice_update(practice *practice, const app_frame *frame, const solo_player *player,
                     view_input *view_input);

/* The next update lays it afresh, wherever the player then is. */
void practice_stop(practice *practice);
