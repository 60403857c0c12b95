/* Opening looks before it touches. Closing a connection normally folds the write-ahead log into the main
 * file, so that is switched off until the file has proved to be ours, whole and no newer than we are. Only
 * then is it put in WAL mode and migrated. */
#include "server/store/sqlite/database.h"

#include <errno.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "server/store/sqlite/query.h"

/* Long enough to outlast another connection's commit; after that the caller should hear of it. */
enum { BUSY_TIMEOUT_MS = 250 };

static void explain(const database *database, int code, reason *why) {
    const char *message = sqlite3_errmsg(database->handle);
    int system_error = sqlite3_system_errno(database->handle);
    /* Growing the log's index is the first write of a start, and SQLite calls its failure an I/O error. */
    switch (system_error == ENOSPC && (code & 0xFF) == SQLITE_IOERR ? SQLITE_FULL : code & 0xFF) {
    case SQLITE_BUSY:
        reason_set(why, "the database is locked by another program");
        break;
    case SQLITE_FULL:
        reason_set(why, "the disk is full");
        break;
    case SQLITE_NOTADB:
        reason_set(why, "not a database, or damaged at its start; restore a backup or move it away");
        break;
    case SQLITE_CORRUPT:
        reason_set(why, "the database is damaged; restore a backup or move it away");
        break;
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        reason_set(why, "%s%s%s", message, system_error ? ": " : "",
                   system_error ? strerror(system_error) : "");
        break;
    default:
        reason_set(why, "%s", message);
    }
}

bool database_check(database *database, int code) {
    if (!database->failed && code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) {
        database->failed = true;
        explain(database, code, &database->failure);
    }
    return !database->failed;
}

void database_run(database *database, const char *sql) {
    if (!database->failed) {
        database_check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
    }
}

void database_begin(database *database, database_access access) {

    database_run(database, access == DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
}

bool database_commit(database *database, reason *why) {
    database_run(database, "COMMIT");

    if (!database->failed) {
        return true;
    }
    if (!sqlite3_get_autocommit(database->handle)) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    }
    database->failed = false;
    return refuse(why, "%s: %s", database->path, database->failure.text);
}

static void check_pages(database *database) {
    if (query_number(database, "SELECT quick_check <> 'ok' FROM pragma_quick_check LIMIT 1")) {
        database_check(database, SQLITE_CORRUPT);
    }
}

/* Only reads. */
static bool inspect(database *database, const database_schema *schema, database_access access, int *version,
                    reason *why) {
    database_begin(database, DATABASE_READ);
    int64_t owner = query_number(database, "PRAGMA application_id");
    *version = (int)query_number(database, "PRAGMA user_version");
    bool is_blank = !owner && !*version && !query_number(database, "SELECT count(*) FROM sqlite_schema");
    bool is_ours = is_blank || (owner == schema->application_id && *version > 0);
    if (is_ours && *version <= schema->version && access != DATABASE_READ) {
        check_pages(database);
    }
    if (!database_commit(database, why)) {
        return false;
    }
    if (!is_ours) {
        return refuse(why, "%s: this is another program's database; move it away", database->path);
    }
    if (is_blank && access == DATABASE_COPY) {
        return refuse(why, "%s: the file is empty", database->path);
    }
    if (*version > schema->version) {
        return refuse(why,
                      "%s: written by a newer Chicane (schema version %d; this one reads up to %d); update "
                      "Chicane",
                      database->path, *version, schema->version);
    }
    if (*version < schema->version && access == DATABASE_READ) {
        return refuse(why,
                      "%s: from an older Chicane (schema version %d, not %d); start the server once to "
                      "upgrade it",
                      database->path, *version, schema->version);
    }
    return true;
}

/* Foreign keys are still off, so that a migration can rebuild a table; they are checked at the end. */
static bool migrate(database *database, const database_schema *schema, int from, reason *why) {
    database_begin(database, DATABASE_WRITE);
    for (int version = from; version < schema->version; version++) {
        database_run(database, schema->migrations[version]);
    }
    if (query_number(database, "SELECT count(*) FROM pragma_foreign_key_check")) {
        database->failed = true;
        reason_set(&database->failure, "a row refers to one that is gone");
    }
    buffer stamp = {0};
    buffer_printf(&stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", schema->application_id,
                  schema->version);
    database_run(database, buffer_text(&stamp));
    buffer_free(&stamp);
    if (database_commit(database, why)) {
        return true;
    }
    return refuse(why, "%s; it stays at schema version %d instead of going to %d", why->text, from,
                  schema->version);
}

/* With FULL, a commit waits for the log to reach the disk. The limit shrinks the log after a large scene.
 * What is deleted is overwritten, so that an erased name is gone from the file. */
static bool make_durable(database *database, reason *why) {
    database_run(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                           "PRAGMA journal_size_limit = 8388608; PRAGMA secure_delete = ON");
    return !database->failed || refuse(why, "%s: %s", database->path, database->failure.text);
}

static bool prepare_to_write(database *database, const database_schema *schema, int version, reason *why) {
    if (sqlite3_db_readonly(database->handle, "main")) {
        return refuse(why, "%s: this user may not write to it", database->path);
    }
    if (!make_durable(database, why) || (schema->recover && !schema->recover(database, why)) ||
        (version < schema->version && !migrate(database, schema, version, why))) {
        return false;
    }
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    return true;
}

bool database_open(database *database, const char *path, const database_schema *schema,
                   database_access access, reason *why) {
    memset(database, 0, sizeof *database);

    database->path = memory_copy(path, strlen(path) + 1, 1);
    int mode = access == DATABASE_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (database_check(database, sqlite3_open_v2(path, &database->handle, mode, NULL))) {
        sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT_MS);
    }
    int version = 0;
    if (inspect(database, schema, access, &version, why) &&
        (access != DATABASE_WRITE || prepare_to_write(database, schema, version, why))) {
        return true;
    }
    database_close(database);
    return false;
}

bool database_copy(database *database, const char *to, reason *why) {
    query copy = query_start(database, "VACUUM INTO ?");
    query_put_text(&copy, to);
    query_run(&copy);
    return !database->failed || refuse(why, "%s: %s", to, database->failure.text);
}

bool database_empty_log(database *database, bool may_wait) {
    sqlite3_busy_timeout(database->handle, may_wait ? BUSY_TIMEOUT_MS : 0);
    int code = sqlite3_wal_checkpoint_v2(database->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT_MS);
    return code == SQLITE_OK;
}

void database_close(database *database) {
    sqlite3_close(database->handle);

    free(database->path);
    memset(database, 0, sizeof *database);
}
