/* A venue's lists of rooms and bays: finding, opening, restoring and closing them. */
#pragma once

#include "server/rooms/venue.h"

room *directory_find(const venue *venue, const char *name);

/* The room of that name, made if it is missing. Refuses one that plays another game. */
room *directory_open(venue *venue, const char *name, const char *game_name, reason *why);

/* The bay of that name, made if it is missing. */
bay *directory_open_bay(venue *venue, const char *name, reason *why);

/* Reopens the stored bays and rooms. It reads the store itself, so call it before any job runs. */
bool directory_restore(venue *venue, reason *why);

/* Closes the room that has been empty longest, if that is at least `ticks`. Standing rooms stay. */
bool directory_close_empty(venue *venue, uint32_t ticks);
