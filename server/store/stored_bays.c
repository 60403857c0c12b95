#include "server/store/schema.h"

bool store_save_bay(store *store, const stored_bay *bay, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    content_id scene = store_put_scene(store, &bay->scene);
    query save = query_start(&store->database,
                             "INSERT INTO bays (name, scene_id, frame, is_locked) VALUES (?1, ?2, ?3, ?4)"
                             "  ON CONFLICT (name) DO UPDATE SET scene_id = ?2, frame = ?3, is_locked = ?4");
    query_put_text(&save, bay->name);
    query_put_id(&save, scene);
    query_put_bytes(&save, &bay->frame);
    query_put_number(&save, bay->is_locked);
    query_run(&save);
    store_drop_unused_content(store);
    return database_commit(&store->database, why);
}

bool store_delete_bay(store *store, const char *name, reason *why) {
    static const char *const removals[] = {"DELETE FROM tracks WHERE bay = ?",
                                           "DELETE FROM bays WHERE name = ?", NULL};
    database_begin(&store->database, DATABASE_WRITE);
    for (const char *const *sql = removals; *sql; sql++) {
        query removal = query_start(&store->database, *sql);
        query_put_text(&removal, name);
        query_run(&removal);
    }
    store_drop_unused_content(store);
    return database_commit(&store->database, why);
}

bool store_load_bays(store *store, stored_bay *bays, size_t capacity, size_t *count, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database, "SELECT name, scenes.bytes, frame, is_locked FROM bays"
                                               "  LEFT JOIN scenes ON scenes.id = scene_id ORDER BY bays.id");
    for (*count = 0; *count < capacity && query_next(&rows); ++*count) {
        stored_bay *bay = &bays[*count];
        *bay = (stored_bay){0};
        query_take_text(&rows, bay->name, sizeof bay->name);
        query_take_bytes(&rows, &bay->scene);
        query_take_bytes(&rows, &bay->frame);
        bay->is_locked = query_take_number(&rows);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

void stored_bay_free(stored_bay *bay) {
    buffer_free(&bay->scene);
    buffer_free(&bay->frame);
}
