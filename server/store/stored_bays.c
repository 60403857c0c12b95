#include "common/base/memory.h"
#include "server/store/schema.h"

void store_put_bay(change *change, const stored_bay *bay) {
    change_describe(change, "the scene %s", bay->name);
    store_put_scan(change, bay->scene.scan);
    CHANGE_ADD(change,
               "INSERT INTO bays (name, scene_id, zones, frame, is_locked) VALUES (?1, ?2, ?3, ?4, ?5)"
               "  ON CONFLICT (name) DO UPDATE SET scene_id = ?2, zones = ?3, frame = ?4, is_locked = ?5",
               sql_text(bay->name), sql_id(blob_id(bay->scene.scan)), sql_blob(bay->scene.zones),
               sql_bytes(bay->frame.data, bay->frame.size), sql_number(bay->is_locked));
}

void store_delete_bay(change *change, const char *name) {
    change_describe(change, "the deletion of the scene %s", name);

    CHANGE_ADD(change, "DELETE FROM bays WHERE name = ?", sql_text(name));
}

void store_rename_bay(change *change, const char *name, const char *new_name) {
    CHANGE_ADD(
        change,
        "INSERT OR REPLACE INTO former_bay_names (name, bay_id) SELECT name, id FROM bays WHERE name = ?",
        sql_text(name));
    CHANGE_ADD(change, "UPDATE bays SET name = ?2 WHERE name = ?1", sql_text(name), sql_text(new_name));
}

static void take_former_names(store *store, stored_bay *bay) {
    query rows = query_start(&store->database, "SELECT former.name FROM former_bay_names AS former"
                                               "  JOIN bays ON bays.id = bay_id WHERE bays.name = ?");
    query_put_text(&rows, bay->name);
    while (query_next(&rows)) {
        bay->former_names = memory_grow(bay->former_names, bay->former_name_count, sizeof(name_text));
        query_take_text(&rows, bay->former_names[bay->former_name_count++].text, NAME_SIZE);
    }
    query_finish(&rows);
}

bool store_load_bays(store *store, stored_bay *bays, size_t capacity, size_t *count, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database, "SELECT name, scenes.bytes, zones, frame, is_locked FROM bays"
                                               "  LEFT JOIN scenes ON scenes.id = scene_id ORDER BY bays.id");
    for (*count = 0; *count < capacity && query_next(&rows); ++*count) {
        stored_bay *bay = &bays[*count];
        *bay = (stored_bay){0};
        query_take_text(&rows, bay->name, sizeof bay->name);
        bay->scene = store_take_scene(&rows);
        query_take_bytes(&rows, &bay->frame);
        bay->is_locked = query_take_number(&rows);
        take_former_names(store, bay);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

void stored_bay_free(stored_bay *bay) {
    stored_scene_free(&bay->scene);
    buffer_free(&bay->frame);
    free(bay->former_names);
}
