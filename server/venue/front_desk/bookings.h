/* Paid time for a group of stations. When it runs out, a match under way may finish; then each station
 * returns to staging without its guest's name, and stays there until it is taken off. */
#pragma once

#include "server/venue/core/venue_state.h"

enum { BOOKING_MAX_PLAYERS = 64, BOOKING_MAX_MINUTES = 24 * 60 };

extern const char *const booking_state_names[BOOKING_STATE_COUNT];

typedef struct {
    station *station;
    const char *name; /* empty: the station's own */
} booked_player;

typedef struct {
    const booked_player *players;
    uint32_t player_count;
    uint32_t minutes;
    room *room; /* NULL: they choose for themselves */
} booking_def;

/* The part of a launch's checks that is about one player. */
bool bookings_check_player(venue *venue, const booking_def *def, uint32_t index, reason *why);

/* All of it happens or none. The booking is good until the next tick: keep its id. */
booking *bookings_launch(venue *venue, const booking_def *def, reason *why);

/* Also for one that has run out, while its last match is still on. */
bool bookings_extend(venue *venue, booking *booking, uint32_t minutes, reason *why);

/* Stops its clock, and any match that nobody else is playing in. */
bool bookings_pause(venue *venue, booking *booking, bool is_paused, reason *why);
void bookings_end(venue *venue, booking *booking, bool lets_match_finish);

/* Whether its time lets the visitor take a seat, and start a match. */
bool bookings_allow_seat(venue *venue, const visitor *visitor, reason *why);
bool bookings_allow_match(venue *venue, const visitor *visitor, reason *why);

void bookings_tick(venue *venue);
