/* Puts a cup's draw together with the venue as it is: which rooms and stations it can use, who would wear
 * which, and what is in the way. It changes nothing. */
#pragma once

#include "server/venue/core/venue_state.h"
#include "server/venue/cups/rules/schedule.h"

/* NULL if it has been closed, or is another cup's. */
room *lineup_room(const venue *venue, const stored_cup *cup, uint32_t stop);

/* Follows a merge. 0 once the guest is erased. */
uint32_t lineup_guest(const venue *venue, const stored_cup *cup, uint32_t entry);

/* The guest's entry, or -1. */
int lineup_entry_of(const venue *venue, const stored_cup *cup, uint32_t guest);

/* NULL unless it is the cup's, is still paired, and is in the bay of the cup's rooms. */
station *lineup_station(const venue *venue, const stored_cup *cup, uint32_t id);
bool lineup_is_online(const venue *venue, const station *station);

/* Of a seated heat's slot. All false if its station has no seat. */
const seat_status *lineup_seat(const venue *venue, const heat_slot *slot);

/* One that no seated heat has and that is not resting, an online one if there is any; or NULL. */
station *lineup_spare(const venue *venue, const stored_cup *cup);

cup_means lineup_means(const venue *venue, const stored_cup *cup);

/* The next draw, with a station in each slot. It stays the same from when a heat is seated until the next is,
 * so it can be announced. */
cup_draw lineup_draw(const venue *venue, const stored_cup *cup);

/* Whether the room is clear of other groups' bookings. */
bool lineup_check_unbooked(const venue *venue, const stored_cup *cup, const room *room, reason *why);

/* Whether the guest can be taken off a headset that is not the cup's: only one of a booking that the cup
 * shares, and only between matches. */
bool lineup_check_guest_is_free(const venue *venue, const stored_cup *cup, uint32_t guest, reason *why);

/* A guest who is not in the cup finishes their match on one of its headsets. Its own give way. */
bool lineup_check_station_is_free(const venue *venue, const stored_cup *cup, const station *station,
                                  reason *why);

/* Whether the next draw could be seated, once no heat is. */
bool lineup_check(const venue *venue, const stored_cup *cup, reason *why);
