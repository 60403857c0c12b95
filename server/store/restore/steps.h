/* The parts of store_carry_over. They run in its transaction, where the backup is `main` and the other
 * database is attached as `replaced`. */
#pragma once

#include "server/store/restore/carry_over.h"
#include "server/store/schema.h"

/* Bookings and cups that are over do not run again. */
void carry_endings(database *database, carried_over *carried);

/* Guests stay renamed, merged, hidden and erased. After carry_endings, since a cup may bring guests. */
void carry_guests(store *store, carried_over *carried);

/* Gives how many rows the last of the statements changed. */
static inline int64_t count_changes(database *database, const char *sql) {
    database_run(database, sql);
    return query_number(database, "SELECT changes()");
}
