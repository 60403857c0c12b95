/* One SQLite file: opened with care, migrated, and used in transactions. It knows no particular table.
 *
 * Inside a transaction a failure sticks and every later query does nothing. So the code between
 * database_begin and database_commit needs no checks of its own: the commit reports the first failure. */
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "common/base/reason.h"

typedef enum { DATABASE_READ, DATABASE_WRITE, DATABASE_COPY } database_access;

typedef struct database database;

typedef struct {
    int32_t application_id;
    /* The SQL at index N takes version N to N + 1; an empty file is version 0. */
    const char *const *migrations;
    int version; /* how many there are */

    /* May be NULL. Called when the file can be written to, before any migration. */
    bool (*recover)(database *database, reason *why);
} database_schema;

struct database {
    sqlite3 *handle;
    char *path;
    bool failed;
    reason failure;
};

/* For writing, it creates the file, or checks every page of it and applies the migrations that it lacks, all
 * or none. For reading, the file must be at the schema's version already. For copying, it may be older,
 * and is checked but not changed. A refusal starts with the path. */
bool database_open(database *database, const char *path, const database_schema *schema,
                   database_access access, reason *why);
void database_close(database *database);

/* Writes a compact copy, without holding up any writer. It is not yet flushed to the disk. */
bool database_copy(database *database, const char *to, reason *why);

/* Moves the write-ahead log into the file and cuts it to nothing. False if a reader or a writer is in the
 * way, after a short wait or none. */
bool database_empty_log(database *database, bool may_wait);

void database_begin(database *database, database_access access);

/* Statements with no parameters or results. */
void database_run(database *database, const char *sql);

/* Fails the transaction unless `code` is one of SQLite's successes. Returns whether it is still good. */
bool database_check(database *database, int code);

/* True means that it is on the disk. Otherwise the transaction is undone, the next one starts afresh,
 * and `failure` has the cause without the path. */
bool database_commit(database *database, reason *why);
