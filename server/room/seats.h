/* Who sits where in a room. A seat belongs to a token, and outlives its connection by SEAT_GRACE_TICKS. */
#pragma once

#include "server/room/room.h"

/* The token's seat, or NO_SEAT. */
int seats_find(const room *room, const player_token *token);

/* Whether seats_take would succeed. */
bool seats_have_room_for(const room *room, const player_token *token, reason *why);

/* The token's own seat if it has one, and otherwise the first free one. */
int seats_take(room *room, const player_token *token, const char *name);

/* The connection is gone, and the player may come back. */
void seats_drop(room *room, int seat);

/* The player is gone for good. */
void seats_vacate(room *room, int seat);

void seats_set_ready(room *room, int seat, bool is_ready);
void seats_set_unaligned(room *room, int seat, bool is_unaligned);
uint32_t seats_taken(const room *room);
void seats_tick(room *room);
