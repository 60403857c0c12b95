#include "server/store/stored_tracks.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "server/store/schema.h"

#define TRACK_COLUMNS "tracks.id, bay, name, game, world_id"

static bool can_add(store *store, const stored_track *track, reason *why) {
    query counts = query_start(&store->database, "SELECT count(*), sum(bay = ? AND name = ?) FROM tracks");
    query_put_text(&counts, track->bay);
    query_put_text(&counts, track->name);
    bool has_row = query_next(&counts);
    bool is_full = has_row && query_take_number(&counts) >= STORE_MAX_TRACKS;
    bool is_taken = has_row && query_take_number(&counts) > 0;
    query_finish(&counts);
    if (is_taken) {
        return refuse(why, "there is already one called %s; choose another name", track->name);
    }
    return !is_full ||
           refuse(why, "the server has its limit of %d saved tracks; delete one first", STORE_MAX_TRACKS);
}

store_lookup store_add_track(store *store, stored_track *track, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    if (!can_add(store, track, why)) {
        return store_end_lookup(store, false, why);
    }
    track->world_id = store_put_world(store, &track->world);
    query add =
        query_start(&store->database, "INSERT INTO tracks (bay, name, game, world_id, layout, settings)"
                                      "  VALUES (?, ?, ?, ?, ?, ?) RETURNING id");
    query_put_text(&add, track->bay);
    query_put_text(&add, track->name);
    query_put_text(&add, track->game);
    query_put_id(&add, track->world_id);
    query_put_bytes(&add, &track->layout);
    query_put_bytes(&add, &track->settings);
    track->id = query_next(&add) ? query_take_number(&add) : 0;
    query_finish(&add);
    return store_end_lookup(store, true, why);
}

static stored_track take_heading(query *row) {
    stored_track track = {.id = query_take_number(row)};
    query_take_text(row, track.bay, sizeof track.bay);
    query_take_text(row, track.name, sizeof track.name);
    query_take_text(row, track.game, sizeof track.game);
    track.world_id = query_take_id(row);
    return track;
}

static store_lookup finish_with_id(store *store, bool is_found, int64_t id, reason *why) {
    reason_set(why, "there is no saved track %" PRId64, id);
    return store_end_lookup(store, is_found, why);
}

store_lookup store_load_track(store *store, int64_t id, stored_track *track, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query row = query_start(&store->database, "SELECT " TRACK_COLUMNS ", bytes, layout, settings FROM tracks"
                                              "  JOIN worlds ON worlds.id = world_id WHERE tracks.id = ?");
    query_put_number(&row, id);
    bool is_found = query_next(&row);
    if (is_found) {
        *track = take_heading(&row);
        query_take_bytes(&row, &track->world);
        query_take_bytes(&row, &track->layout);
        query_take_bytes(&row, &track->settings);
    }
    query_finish(&row);
    return finish_with_id(store, is_found, id, why);
}

store_lookup store_delete_track(store *store, int64_t id, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query removal = query_start(&store->database, "DELETE FROM tracks WHERE id = ? RETURNING id");
    query_put_number(&removal, id);
    bool is_found = query_next(&removal);
    query_finish(&removal);
    store_drop_unused_content(store);
    return finish_with_id(store, is_found, id, why);
}

void stored_track_free(stored_track *track) {
    buffer_free(&track->world);
    buffer_free(&track->layout);
    buffer_free(&track->settings);
}

bool store_list_tracks(store *store, stored_track **tracks, size_t *count, reason *why) {
    *tracks = NULL;
    *count = 0;
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database,
                             "SELECT " TRACK_COLUMNS " FROM tracks ORDER BY bay, name COLLATE NOCASE");
    while (query_next(&rows)) {
        *tracks = memory_grow(*tracks, *count, sizeof **tracks);
        (*tracks)[(*count)++] = take_heading(&rows);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}
