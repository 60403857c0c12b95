/* What a restore must not undo, brought from the database that it replaces into the one that it restores.
 *
 * Staff often try several backups in a row, so what this one has no use for is kept for the next. The data
 * that is replaced may also be the older of the two, or another venue's. */
#pragma once

#include "server/store/store.h"

/* Each counts only what the backup lacked. */
typedef struct {
    int64_t revocations, erasures, hidden_names, renames, merges, ended_bookings, ended_cups;
    int64_t next_match_id;
} carried_over;

/* `replaced` is the path of a database that store_open has brought up to date. */
bool store_carry_over(store *restored, const char *replaced, carried_over *carried, reason *why);
