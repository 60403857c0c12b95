/* What the operator does to the list of rooms. A room that they have touched stays until they close it. One
 * that the configuration file names would come back at the next start, so it is changed there. */
#pragma once

#include "server/venue/venue.h"

/* `bay_name` may be empty. The room starts building its first world. NULL with a reason. */
room *room_admin_create(venue *venue, const char *name, const char *game, const char *bay_name, reason *why);
bool room_admin_rename(venue *venue, room *room, const char *name, reason *why);

/* Between matches. The room that it returns replaces the old, with its scene and whoever has a place in the
 * new game; the rest go to staging. NULL with a reason. */
room *room_admin_set_game(venue *venue, room *old, const char *game_name, reason *why);

/* Between matches, and while no headset of another bay is seated. */
bool room_admin_set_bay(venue *venue, room *room, const char *name, reason *why);

/* Everyone goes to staging, and a match under way has no result. */
bool room_admin_close(venue *venue, room *room, reason *why);

/* With its saved tracks. Only one that is unlocked, and that no room or headset is in. */
bool room_admin_delete_bay(venue *venue, bay *unwanted, reason *why);
