/* Where a headset's wearer stands, in games that are played from one place.
 *
 * Such a game's world is put around the play area, whatever the real room is like, so its players need not
 * share a space. The area is centred on the station's standing spot, if staff have set one. Otherwise it is
 * wherever the player is when the game appears, and between matches it follows a player who has moved. */
#pragma once

#include "client/app/headset/aligner.h"

#define PLAY_AREA_RADIUS 0.8f

typedef struct {
    bool is_taken, is_assigned;
    bool has_moved; /* in this frame, to where the player is */
    rigid eyes;     /* in tracking space: above the spot, level, and facing the way of play */
    bool was_worn;
    float seconds_astray, seconds_off_height;
    double reported_at;
} play_area;

/* `client` may be NULL. An area that `is_held` changes neither its place nor its height. */
void play_area_update(play_area *play_area, const app_frame *frame, const aligner *aligner,
                      const client *client, bool is_held);

/* Tells the server where an aligned headset is, so that it and its neighbours can be warned of each other. */
void play_area_report(play_area *play_area, const app_frame *frame, const aligner *aligner, client *client);

/* Where an aligned headset is, as its station's spot. */
standing_spot play_area_spot_here(const app_frame *frame, const aligner *aligner);

bool play_area_has_player(const play_area *play_area, const app_frame *frame);

/* A ring on the real floor. */
void play_area_draw(const play_area *play_area, const app_frame *frame);
