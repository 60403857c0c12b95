#include "common/base/memory.h"
#include "server/store/schema.h"

bool store_save_room(store *store, const stored_room *room, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    content_id scene = store_put_scene(store, &room->scene);
    content_id world = store_put_world(store, &room->world);
    query save =
        query_start(&store->database,
                    "INSERT INTO rooms (name, game, settings, scene_id, world_id, layout, bay, is_kept)"
                    "  VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (name) DO UPDATE"
                    "  SET game = ?2, settings = ?3, scene_id = ?4, world_id = ?5, layout = ?6, bay = ?7,"
                    "  is_kept = ?8");
    query_put_text(&save, room->name);
    query_put_text(&save, room->game);
    query_put_bytes(&save, &room->settings);
    query_put_id(&save, scene);
    query_put_id(&save, world);
    query_put_bytes(&save, &room->layout);
    query_put_text(&save, room->bay);
    query_put_number(&save, room->is_kept);
    query_run(&save);
    store_drop_unused_content(store);
    return database_commit(&store->database, why);
}

bool store_delete_room(store *store, const char *name, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query removal = query_start(&store->database, "DELETE FROM rooms WHERE name = ?");
    query_put_text(&removal, name);
    query_run(&removal);
    store_drop_unused_content(store);
    return database_commit(&store->database, why);
}

bool store_rename_room(store *store, const char *name, const char *new_name, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query renaming = query_start(&store->database, "UPDATE OR REPLACE rooms SET name = ?2 WHERE name = ?1");
    query_put_text(&renaming, name);
    query_put_text(&renaming, new_name);
    query_run(&renaming);
    return database_commit(&store->database, why);
}

static stored_room take_room(query *row) {
    stored_room room = {0};
    query_take_text(row, room.name, sizeof room.name);
    query_take_text(row, room.game, sizeof room.game);
    query_take_bytes(row, &room.settings);
    query_take_bytes(row, &room.scene);
    query_take_bytes(row, &room.world);
    query_take_bytes(row, &room.layout);
    query_take_text(row, room.bay, sizeof room.bay);
    room.is_kept = query_take_number(row);
    return room;
}

bool store_load_rooms(store *store, stored_room **rooms, size_t *count, reason *why) {
    *rooms = NULL;
    *count = 0;
    database_begin(&store->database, DATABASE_READ);
    query rows =
        query_start(&store->database,
                    "SELECT name, game, settings, scenes.bytes, worlds.bytes, layout, bay, is_kept FROM rooms"
                    "  LEFT JOIN scenes ON scenes.id = scene_id"
                    "  LEFT JOIN worlds ON worlds.id = world_id ORDER BY rooms.id");
    while (query_next(&rows)) {
        *rooms = memory_grow(*rooms, *count, sizeof **rooms);
        (*rooms)[(*count)++] = take_room(&rows);
    }
    query_finish(&rows);
    if (database_commit(&store->database, why)) {
        return true;
    }
    while (*count > 0) {
        stored_room_free(&(*rooms)[--*count]);
    }
    free(*rooms);
    *rooms = NULL;
    return false;
}

void stored_room_free(stored_room *room) {
    buffer_free(&room->settings);
    buffer_free(&room->scene);
    buffer_free(&room->world);
    buffer_free(&room->layout);
}
