/* A backup is a data folder: a copy of the database as it was at one moment, and of every file beside it.
 * Neither way does a failure lose what was there. */
#pragma once

#include <limits.h>
#include <stdint.h>

#include "server/store/restore/carry_over.h"

typedef struct {
    char text[PATH_MAX];
} backup_path;

/* Makes a folder in `shelf`, named after the time. The server may be running. Once the new one is on the
 * disk, all but the newest `keep` are deleted; 0 keeps them all. */
bool backup_make(const char *data, const char *shelf, uint32_t keep, backup_path *made, reason *why);

typedef struct {
    backup_path replaced; /* a new folder inside the data folder; empty if there was nothing to move there */
    bool has_carried;
    carried_over carried;
    reason unread; /* if any, why nothing could be carried over from the database that was replaced */
} restore_report;

/* Refused while a server has the data folder. */
bool backup_restore(const char *backup, const char *data, restore_report *report, reason *why);
