/* Keeping a player's name off the screens, or erasing it. Each takes effect at once, whatever the disk does.
 */
#pragma once

#include "server/venue/core/venue_state.h"

void name_admin_hide(venue *venue, const char *name, bool is_hidden);

typedef struct {
    bool is_saved;
    bool was_known;  /* once it is saved: whether the name was anywhere */
    int64_t matches; /* once it is saved: how many results had it */
} erasure_outcome;

typedef void erasure_listener(void *context, erasure_outcome outcome);

/* Calls the listener once, as saver_await does. */
void name_admin_erase(venue *venue, const char *name, erasure_listener *listener, void *context);

/* Call on each tick, to let go of the names that the store has now lost. */
void name_admin_tick(venue *venue);
void name_admin_free(venue *venue);
