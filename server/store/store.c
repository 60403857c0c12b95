#include "server/store/store.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include "common/base/memory.h"
#include "server/store/schema.h"

static store *open_for(database_access access, const char *path, reason *why) {
    store *store = memory_new(1, sizeof *store);
    if (!database_open(&store->database, path, &store_schema, access, why)) {
        free(store);
        return NULL;
    }
    return store;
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

store_condition store_check_condition(store *store) {
    store_condition condition = {.last_failure = database_last_write_failure(&store->database)};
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

static content_id put_content(store *store, const char *sql, const buffer *bytes) {
    if (bytes->size == 0) {
        return (content_id){0};
    }
    content_id id = content_id_of(bytes->data, bytes->size);
    query insert = query_start(&store->database, sql);
    query_put_id(&insert, id);
    query_put_bytes(&insert, bytes);
    query_run(&insert);
    return id;
}

content_id store_put_scene(store *store, const buffer *scene) {
    return put_content(store, "INSERT INTO scenes (id, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING", scene);
}

content_id store_put_world(store *store, const buffer *world) {
    return put_content(store, "INSERT INTO worlds (id, bytes) VALUES (?, ?) ON CONFLICT DO NOTHING", world);
}

void store_drop_unused_content(store *store) {
    database_run(&store->database,
                 "DELETE FROM scenes WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE scene_id = scenes.id)"
                 "  AND NOT EXISTS (SELECT 1 FROM bays WHERE scene_id = scenes.id);"
                 "DELETE FROM worlds WHERE NOT EXISTS (SELECT 1 FROM matches WHERE world_id = worlds.id)"
                 "  AND NOT EXISTS (SELECT 1 FROM tracks WHERE world_id = worlds.id)"
                 "  AND NOT EXISTS (SELECT 1 FROM rooms WHERE world_id = worlds.id)");
}

store_lookup store_end_lookup(store *store, bool is_found, reason *why) {
    if (!database_commit(&store->database, why)) {
        return STORE_FAILED;
    }
    return is_found ? STORE_FOUND : STORE_MISSING;
}
