/* Keeping a player's name off the screens, or erasing it. */
#pragma once

#include "server/venue/core/venue_state.h"

void name_admin_hide(venue *venue, const char *name, bool is_hidden);

/* Returns a reference to the change, whose answer will be how many results had the name. */
change *name_admin_erase(venue *venue, const char *name);
