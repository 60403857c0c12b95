/* What a request names, and the usual ends of a route. */
#pragma once

#include "server/api/api.h"
#include "server/http/form.h"

/* One of the path's parameters; 0, which nothing has, if it is no number. */
uint32_t id_in_path(const http_exchange *exchange, const char *name);

/* From the path's {room}, {scene}, {station} or {booking}. NULL means that it has answered 404. */
room *room_named(const venue *venue, http_exchange *exchange);
bay *bay_named(const venue *venue, http_exchange *exchange);
station *station_named(const venue *venue, http_exchange *exchange);
booking *booking_named(venue *venue, http_exchange *exchange);

/* The room that a field names. NULL if it is absent or null, or with a mistake. */
room *form_room(form *form, const char *field, const venue *venue);

/* [x, y, z] and [x, z], within a scene's reach. */
vec3 form_point(form *form, const char *field);
vec2 form_spot(form *form, const char *field);

/* A well-formed request that the venue's present state rules out. */
typedef struct {
    field_path field; /* or empty */
    reason why;
} conflict;

/* Passes `is_done` on, and when it is false blames the field:
 * `blame(&conflict, "name", room_admin_rename(venue, room, name, &conflict.why)) && ...` */
bool blame(conflict *conflict, const char *field, bool is_done);

/* Answers 409. */
void respond_conflict(http_exchange *exchange, const conflict *conflict);

/* Answers {}, or else 409. */
void respond_outcome(http_exchange *exchange, bool is_done, const reason *why);
