#include "server/store/stored_names.h"

#include "proto/stored/replay.h"
#include "server/store/schema.h"

bool store_hide_name(store *store, const char *name, bool is_hidden, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query change = query_start(&store->database, is_hidden ? "INSERT OR IGNORE INTO hidden_names VALUES (?)"
                                                           : "DELETE FROM hidden_names WHERE name = ?");
    query_put_text(&change, name);
    query_run(&change);
    return database_commit(&store->database, why);
}

bool store_list_hidden_names(store *store, void (*take)(void *context, const char *name), void *context,
                             reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database, "SELECT name FROM hidden_names ORDER BY name");
    while (query_next(&rows)) {
        char name[NAME_SIZE];
        query_take_text(&rows, name, sizeof name);
        take(context, name);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

/* A replay that cannot be rewritten is deleted: it must not keep the name. */
static void erase_from_replay(store *store, int64_t match, uint32_t seat) {
    buffer replay = {0};
    if (store_take_replay(store, match, &replay)) {
        bool is_renamed = replay_rename(&replay, seat, STORE_ANONYMOUS_NAME);
        query change =
            query_start(&store->database, is_renamed ? "UPDATE replays SET bytes = ?2 WHERE match_id = ?1"
                                                     : "DELETE FROM replays WHERE match_id = ?");
        query_put_number(&change, match);
        if (is_renamed) {
            query_put_bytes(&change, &replay);
        }
        query_run(&change);
    }
    buffer_free(&replay);
}

#define HAS_THE_NAME "name = ? COLLATE NOCASE AND NOT is_rival"

bool store_erase_player(store *store, const char *name, int64_t *match_count, reason *why) {
    database_begin(&store->database, DATABASE_WRITE);
    query rows = query_start(&store->database, "SELECT match_id, seat FROM players WHERE " HAS_THE_NAME);
    query_put_text(&rows, name);
    for (*match_count = 0; query_next(&rows); ++*match_count) {
        int64_t match = query_take_number(&rows);
        erase_from_replay(store, match, (uint32_t)query_take_number(&rows));
    }
    query_finish(&rows);
    query change = query_start(&store->database, "UPDATE players SET name = '' WHERE " HAS_THE_NAME);
    query_put_text(&change, name);
    query_run(&change);
    if (!database_commit(&store->database, why)) {
        return false;
    }
    /* A reader, such as a backup, can hold this up. The log is then overwritten in the usual course. */
    sqlite3_wal_checkpoint_v2(store->database.handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    return true;
}
