/* A venue's lists of rooms and bays: finding, opening, restoring and closing them. */
#pragma once

#include "server/venue/core/venue_state.h"

room *directory_find(const venue *venue, const char *name);

/* The room that had this name, or NULL. A player, who gives a token, must have a seat waiting there. */
room *directory_find_renamed(const venue *venue, const char *name, const player_token *token);

/* NULL, with a reason that lists the games that there are. */
const game *directory_game(const char *name, reason *why);

/* A new room, whatever the limit on rooms. Its name must be free. */
room *directory_add(venue *venue, const char *name, const game *game);

/* The room of that name, made if it is missing. Refuses one that plays another game. */
room *directory_open(venue *venue, const char *name, const char *game_name, reason *why);

/* The same for a room of the configuration, which is outside the limit on rooms and is never closed. */
room *directory_open_standing(venue *venue, const char *name, const char *game_name, reason *why);

/* Takes an empty room off the list, and frees it once no worker is reading it. It stays in the store. */
void directory_retire(venue *venue, room *closed);

/* Puts a new room of the same name in the old one's place, and retires that. */
room *directory_replace(venue *venue, room *old, const game *game);

bay *directory_find_bay(const venue *venue, const char *name);

/* The bay of that name, made if it is missing. */
bay *directory_open_bay(venue *venue, const char *name, reason *why);
bool directory_can_open_bay(const venue *venue, const char *name, reason *why);

/* Whether no match is under way in it. */
bool directory_bay_is_editable(const venue *venue, const bay *bay, reason *why);

/* Closes a room that has been empty for an hour. A bay's rooms hold tracks that guests laid out by hand, so
 * they stay until their places are needed. */
void directory_close_abandoned(venue *venue);
