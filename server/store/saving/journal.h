/* Changes that a stop could not commit, kept as a file of SQL for the next start.
 *
 * It goes beside the database, in the room that a reserve file has held for it; or else in a spare folder,
 * which may be on another disk. Its first line names a token that the database holds, and applying it
 * replaces the token. So it applies once, and only to its own database. It is applied before any migration,
 * to the schema that it was written for. */
#pragma once

#include <limits.h>

#include "server/store/store.h"

#define JOURNAL_NAME "unsaved.sql"

typedef struct {
    char text[PATH_MAX];
} journal_path;

/* Sets room aside on the database's disk, if there is any. */
void journal_reserve(const store *store);

/* Keeps `first` and all the changes after it. */
bool journal_write(store *store, const change *first, journal_path *kept, reason *why);
