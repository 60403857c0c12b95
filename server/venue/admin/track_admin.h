/* Saving a room's world under a name, and laying a saved one in a room. */
#pragma once

#include "server/venue/core/conflict.h"
#include "server/venue/core/venue_state.h"

/* NULL with a conflict. */
const stored_track *track_admin_save(venue *venue, const room *room, const char *name, conflict *conflict);

/* Between matches, in a room of its bay and game. */
bool track_admin_use(const stored_track *track, room *room, reason *why);

void track_admin_delete(venue *venue, const stored_track *track);
