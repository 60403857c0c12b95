/* What a request names. */
#pragma once

#include "server/api/request/context.h"
#include "server/http/form.h"

/* One of the path's parameters; 0, which nothing has, if it is no number. */
uint32_t id_in_path(const http_exchange *exchange, const char *name);

/* From the path's {room}, {scene}, {station}, {booking} or {guest}. NULL means that it has answered 404. */
room *room_named(const venue *venue, http_exchange *exchange);
bay *bay_named(const venue *venue, http_exchange *exchange);
station *station_named(const venue *venue, http_exchange *exchange);
booking *booking_named(venue *venue, http_exchange *exchange);
const stored_guest *guest_named(const venue *venue, http_exchange *exchange);

/* From ?guest=; 0 if that is absent. False means that it has answered. */
bool query_guest(const venue *venue, http_exchange *exchange, uint32_t *guest);

/* By the id in a field. NULL with a mistake. */
const stored_guest *form_guest(form *form, const char *field, const venue *venue);
station *form_station(form *form, const char *field, const venue *venue);

/* A name for a guest, which may be empty. A code that was typed or scanned in its place is refused, since it
 * would be on the TV. */
void form_guest_name(form *form, const char *field, const venue *venue, char name[NAME_SIZE]);

/* The same, and not empty. */
void form_nickname(form *form, const char *field, const venue *venue, char name[NAME_SIZE]);

/* The room that a field names. NULL if it is absent or null, or with a mistake. */
room *form_room(form *form, const char *field, const venue *venue);

/* [x, y, z] and [x, z], within a scene's reach. */
vec3 form_point(form *form, const char *field);
vec2 form_spot(form *form, const char *field);
