/* Play with no booking: whether the venue allows it, and how much of it there is. */
#pragma once

#include "server/venue/core/venue_state.h"

extern const char *const desk_mode_names[DESK_MODE_COUNT + 1]; /* ends with NULL */

/* Stations that lose free play may finish their match, as a booking may, and then return to staging. */
void free_play_set_mode(venue *venue, desk_mode mode);

/* Counts the time that stations with no booking spend in matches. */
void free_play_tick(venue *venue);
