/* What staff do to a paired station, and what the desk tells it. */
#pragma once

#include "server/venue/core/conflict.h"
#include "server/venue/core/venue_state.h"

enum { STATIONS_LEAVE_SECONDS = 15 * 60 };

/* Its connection, or NULL when it is offline. One that has closed is still found until the next tick. */
visitor *stations_visitor(const venue *venue, const station *station);

/* Where it has a seat, connected or not; or NULL. `seat` may be NULL. */
room *stations_room(const venue *venue, const station *station, int *seat);

/* Empty if it has no guest. */
name_text stations_guest_shown(const venue *venue, const station *station);

station *stations_find_named(const desk *desk, const char *name);
bool stations_check_name(const desk *desk, const char *name, reason *why);
bool stations_rename(venue *venue, station *station, const char *name, reason *why);

/* The bay is made if it is missing. The headset returns to staging, and has to align there. */
bool stations_set_bay(venue *venue, station *station, const char *name, reason *why);

/* Only its cup seats such a station, or gives it a guest. */
bool stations_check_in_no_cup(const station *station, reason *why);

/* Whether it can change hands without costing its wearer a match. Accepts NULL. */
bool stations_check_is_idle(const venue *venue, const station *station, reason *why);

/* Whether the room is in its bay, or could be, and both are of the same cup or of none. */
bool stations_may_sit_in(const station *station, const room *room, reason *why);

/* To a seat, or with NULL to staging. One that is offline has its seat now, and goes when it comes back. */
bool stations_move(venue *venue, station *station, room *room, reason *why);

/* Up to MAX_HANDICAP, from its guest's next race on. */
void stations_set_handicap(venue *venue, station *station, uint32_t handicap);

/* What its wearer has just chosen. No choice at all is a new wearer, which changes no guest's record. */
void stations_keep_choices(venue *venue, station *station, guest_choices choices);

/* Puts a guest on it, or with 0 nobody, and takes them off any other. It leaves any match, and sits down
 * again where it was. The guest joins the party of its booking. */
void stations_set_guest(venue *venue, station *station, uint32_t guest);

/* The same as it enters or leaves a booking, and always afresh. The room, if any, must have a seat for it. */
void stations_hand_over(venue *venue, station *station, uint32_t booking, uint32_t guest, room *room);

typedef struct {
    const char *name, *bay; /* empty: as it is */
    bool moves;
    room *room; /* as for stations_move */
    bool sets_handicap;
    uint32_t handicap;
} station_change;

/* Whole or not at all. */
bool stations_change(venue *venue, station *station, const station_change *change, conflict *conflict);

/* Lets whoever wears it set the bay up and quit, for a while, or until it is next booked. */
void stations_set_leave(const venue *venue, station *station, bool has_leave);

/* Shown in the headset. It also answers a call for help. */
bool stations_tell(station *station, const char *text, reason *why);
void stations_set_calling(const venue *venue, station *station, bool is_calling);

/* Kept for a station, and for one that is showing a code. Anyone else's is dropped. */
void stations_take_diagnosis(venue *venue, const visitor *visitor, const diagnosis *diagnosis);

/* For each visitor with a station key, on every tick. */
void stations_attend(venue *venue, visitor *visitor);
