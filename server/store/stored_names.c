#include "server/store/stored_names.h"

#include "proto/stored/replay.h"
#include "server/store/schema.h"

void store_hide_name(change *change, const char *name, bool is_hidden) {
    change_describe(change, "the list of hidden names");
    CHANGE_ADD(change,
               is_hidden ? "INSERT OR IGNORE INTO hidden_names VALUES (?)"
                         : "DELETE FROM hidden_names WHERE name = ?",
               sql_text(name));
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

/* anonymous_replay(bytes, seat): no bytes if it does not read. */
static void anonymous_replay(sqlite3_context *context, __attribute__((unused)) int count,
                             sqlite3_value **values) {
    buffer replay = {0};
    const void *stored = sqlite3_value_blob(values[0]);
    buffer_append(&replay, stored, (size_t)sqlite3_value_bytes(values[0]));
    bool is_renamed = replay_rename(&replay, (uint32_t)sqlite3_value_int(values[1]), STORE_ANONYMOUS_NAME);
    sqlite3_result_blob64(context, buffer_text(&replay), is_renamed ? replay.size : 0, SQLITE_TRANSIENT);
    buffer_free(&replay);
}

void store_add_functions(store *store) {
    sqlite3_create_function(store->database.handle, "anonymous_replay", 2, SQLITE_UTF8 | SQLITE_DIRECTONLY,
                            NULL, anonymous_replay, NULL, NULL);
}

#define HAS_THE_NAME "name = ?1 COLLATE NOCASE AND NOT is_rival"

/* A replay that cannot be rewritten is deleted: it must not keep the name. */
void store_erase_player(change *change, const char *name) {
    change_describe(change, "the erasing of a name");
    change->erases = true;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        CHANGE_ADD(
            change,
            "UPDATE replays SET bytes = anonymous_replay(bytes, ?2) WHERE EXISTS (SELECT 1 FROM players"
            "  WHERE match_id = replays.match_id AND seat = ?2 AND " HAS_THE_NAME ")",
            sql_text(name), sql_number(seat));
    }
    change_add(change, "DELETE FROM replays WHERE length(bytes) = 0", NULL, 0);
    CHANGE_ADD(change, "SELECT count(*) FROM players WHERE " HAS_THE_NAME, sql_text(name));
    CHANGE_ADD(change, "UPDATE players SET name = '' WHERE " HAS_THE_NAME, sql_text(name));
}
