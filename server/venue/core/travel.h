/* Going from room to room, at a client's request or on the operator's order. */
#pragma once

#include "server/venue/core/venue_state.h"

bool travel_enter(venue *venue, visitor *visitor, room *room, bool wants_seat, reason *why);
void travel_leave(venue *venue, visitor *visitor);

/* Gives up the token's seats, for good, in every room but `except`. Nobody may be connected to them. */
void travel_vacate(const venue *venue, const player_token *token, const room *except);

/* These tell the client, so that it comes back to the new place if it reconnects. */
bool travel_send(venue *venue, visitor *visitor, room *room, reason *why);
void travel_to_staging(venue *venue, visitor *visitor);
void travel_announce(visitor *visitor);
