#include "server/store/store.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include "common/base/memory.h"
#include "server/store/tally.h"

static bool recover(database *database, reason *why) {
    store_add_functions((store *)database); /* the journal and the migrations call them */
    return journal_apply((store *)database, why);
}

static bool disown(database *database, reason *why) {
    store_add_functions((store *)database);
    return journal_disown((store *)database, why);
}

static store *open_with(bool (*recovery)(database *, reason *), database_access access, const char *path,
                        reason *why) {
    store *store = memory_new(1, sizeof *store);
    database_schema schema = store_schema;
    schema.recover = recovery;
    if (!database_open(&store->database, path, &schema, access, why)) {
        free(store);
        return NULL;
    }
    store_add_functions(store);
    journal_read_token(store);
    store->has_erased_in_log = true; /* by the journal, or just before a crash */
    return store;
}

static store *open_for(database_access access, const char *path, reason *why) {
    return open_with(recover, access, path, why);
}

store *store_open(const char *path, reason *why) {
    return open_for(DATABASE_WRITE, path, why);
}

store *store_open_read_only(const char *path, reason *why) {
    return open_for(DATABASE_READ, path, why);
}

void store_close(store *store) {
    if (store) {
        database_close(&store->database);
        free(store);
    }
}

bool store_copy(const char *from, const char *to, reason *why) {
    store *source = open_for(DATABASE_COPY, from, why);
    bool is_copied = source && database_copy(&source->database, to, why);
    store_close(source);
    return is_copied;
}

bool store_make_distinct(const char *path, reason *why) {
    store *copy = open_with(disown, DATABASE_WRITE, path, why);
    bool is_distinct = copy != NULL;
    store_close(copy);
    return is_distinct;
}

store_lookup store_settle(const char *path, reason *why) {
    store *found = open_for(DATABASE_COPY, path, why);
    if (!found) {
        return STORE_MISSING;
    }
    bool is_settled = !journal_is_waiting(found);
    store_close(found);
    store *settled = is_settled ? NULL : store_open(path, why);
    is_settled |= settled != NULL;
    store_close(settled);
    return is_settled ? STORE_FOUND : STORE_FAILED;
}

store_condition store_check_condition(const store *store) {
    store_condition condition = {0};
    struct stat file;
    if (stat(store->database.path, &file) == 0) {
        condition.file_bytes = (uint64_t)file.st_size;
    }
    struct statvfs disk;
    if (statvfs(store->database.path, &disk) == 0) {
        condition.free_bytes = (uint64_t)disk.f_bavail * disk.f_frsize;
    }
    return condition;
}

void store_apply(store *store, change *change) {
    for (size_t i = 0; i < change->statement_count; i++) {
        query query = query_start_statement(&store->database, &change->statements[i]);
        if (query_next(&query)) {
            change->answer = query_take_number(&query);
        }
        query_finish(&query);
    }
}

bool store_commit(store *store, change *change, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    store_apply(store, change);
    if (change->adds_result) {
        tally_catch_up(store, TALLY_STEP_MATCHES);
    }
    if (change->adds_replay) {
        store_prune_replays(store);
    }
    if (!database_commit(&store->database, why)) {
        *why = store->database.failure;
        return false;
    }
    if (change->erases) {
        store->has_erased_in_log = !database_empty_log(&store->database, true);
    }
    return true;
}

void store_put_scan(change *change, blob *scan) {
    if (scan) {
        CHANGE_ADD(change, "INSERT INTO scenes (id, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING",
                   sql_id(scan->id), sql_blob(scan));
    }
}

void store_put_world(change *change, blob *world) {
    if (world) {
        CHANGE_ADD(change, "INSERT INTO worlds (id, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING",
                   sql_id(world->id), sql_blob(world));
    }
}

stored_scene store_take_scene(query *row) {
    stored_scene scene = {.scan = query_take_blob(row)};
    scene.zones = query_take_blob(row);
    return scene;
}

void stored_scene_free(stored_scene *scene) {
    blob_release(scene->scan);
    blob_release(scene->zones);
    *scene = (stored_scene){0};
}

store_lookup store_end_lookup(store *store, bool is_found, reason *why) {
    if (!database_commit(&store->database, why)) {
        return STORE_FAILED;
    }
    return is_found ? STORE_FOUND : STORE_MISSING;
}
