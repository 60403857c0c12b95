/* Worlds that the operator has named, to use again: a race's tracks, and any other game's like. */
#pragma once

#include "server/store/store.h"

enum { STORE_MAX_TRACKS = 1000 };

typedef struct {
    int64_t id;
    char bay[NAME_SIZE], name[NAME_SIZE];
    char game[GAME_NAME_SIZE];
    content_id world_id;
    buffer world, layout, settings; /* empty in a list */
} stored_track;

/* Sets the ids. Refuses a name that the bay already has, with STORE_MISSING. */
store_lookup store_add_track(store *store, stored_track *track, reason *why);
store_lookup store_load_track(store *store, int64_t id, stored_track *track, reason *why);
store_lookup store_delete_track(store *store, int64_t id, reason *why);
void stored_track_free(stored_track *track);

/* By bay and name. Release the array with free. */
bool store_list_tracks(store *store, stored_track **tracks, size_t *count, reason *why);
