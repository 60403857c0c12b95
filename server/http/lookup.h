/* What a request names, and the usual ends of a route. */
#pragma once

#include "server/http/form.h"
#include "server/http/routes.h"

/* From the path's {room}, {station} or {booking}. NULL means that it has answered 404. */
room *room_named(const venue *venue, http_exchange *exchange);
station *station_named(const venue *venue, http_exchange *exchange);
booking *booking_named(venue *venue, http_exchange *exchange);

/* The room that a field names. NULL if it is absent or null, or with a mistake. */
room *form_room(form *form, const char *field, const venue *venue);

/* A well-formed request that the venue's present state rules out. */
typedef struct {
    field_path field; /* or empty */
    reason why;
} conflict;

/* Passes `is_done` on, and when it is false blames the field:
 * `blame(&conflict, "name", management_rename(venue, room, name, &conflict.why)) && ...` */
bool blame(conflict *conflict, const char *field, bool is_done);

/* Answers 409. */
void respond_conflict(http_exchange *exchange, const conflict *conflict);
