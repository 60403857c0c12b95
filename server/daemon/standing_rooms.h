/* The rooms that the configuration names. They open at start-up and stay open when empty. */
#pragma once

#include "server/daemon/config.h"
#include "server/rooms/venue.h"

/* A configured scene and goal win over stored ones. A room that has a scene and no world gets an automatic
 * one. */
bool standing_rooms_open(venue *venue, const server_config *config, reason *why);
