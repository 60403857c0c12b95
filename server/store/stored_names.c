#include "server/store/stored_names.h"

#include <sodium.h>
#include <string.h>

#include "proto/stored/replay.h"
#include "server/store/schema.h"

void store_hide_name(change *change, const char *name, bool is_hidden) {
    change_describe(change, "the list of hidden names");
    CHANGE_ADD(change,
               is_hidden ? "INSERT OR IGNORE INTO hidden_names VALUES (?)"
                         : "DELETE FROM hidden_names WHERE name_key(name) = name_key(?)",
               sql_text(name));
}

bool store_load_hidden_names(store *store, name_filter **filter, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database, "SELECT name FROM hidden_names");
    while (query_next(&rows)) {
        filtered_name hidden = {0};
        query_take_text(&rows, hidden.name, sizeof hidden.name);
        hidden.key = name_key_of(hidden.name);
        name_filter_add(filter, &hidden);
    }
    query_finish(&rows);
    rows = query_start(&store->database, "SELECT id FROM guests WHERE is_hidden");
    while (query_next(&rows)) {
        filtered_name hidden = name_filtered_guest((uint32_t)query_take_number(&rows));
        name_filter_add(filter, &hidden);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

void store_read_through(store *store, const name_filter *filter) {
    store->names = filter;
}

player_name store_take_name(query *row) {
    player_name player = {0};
    query_take_text(row, player.name, NAME_SIZE);
    player.guest = (uint32_t)query_take_number(row);
    player.number = (uint32_t)query_take_number(row);
    return player;
}

void store_conceal_replay(const name_filter *filter, const stored_match *match, buffer *replay) {
    for (const stored_player *player = match->players; player < match->players + match->player_count;
         player++) {
        if (!player->is_rival) {
            replay_rename(replay, player->seat, name_shown(filter, &player->own_name).text);
        }
    }
}

/* anonymous_replay(bytes, seat): no bytes if it does not read. */
static void anonymous_replay(sqlite3_context *context, __attribute__((unused)) int count,
                             sqlite3_value **values) {
    buffer replay = {0};
    const void *stored = sqlite3_value_blob(values[0]);
    buffer_append(&replay, stored, (size_t)sqlite3_value_bytes(values[0]));
    bool is_renamed = replay_rename(&replay, (uint32_t)sqlite3_value_int(values[1]), NAME_ANONYMOUS);
    sqlite3_result_blob64(context, buffer_text(&replay), is_renamed ? replay.size : 0, SQLITE_TRANSIENT);
    buffer_free(&replay);
}

/* name_key(name) */
static void key_of_name(sqlite3_context *context, __attribute__((unused)) int count, sqlite3_value **values) {
    const char *name = (const char *)sqlite3_value_text(values[0]);
    sqlite3_result_text(context, name_key_of(name ? name : "").text, -1, SQLITE_TRANSIENT);
}

/* shown_name(name, guest, number): through the filter that the store is read with. */
static void shown_name(sqlite3_context *context, __attribute__((unused)) int count, sqlite3_value **values) {
    const store *store = sqlite3_user_data(context);
    const char *name = (const char *)sqlite3_value_text(values[0]);
    player_name player = name_alone(name ? name : "");
    player.guest = (uint32_t)sqlite3_value_int64(values[1]);
    player.number = (uint32_t)sqlite3_value_int64(values[2]);
    sqlite3_result_text(context, name_shown(store->names, &player).text, -1, SQLITE_TRANSIENT);
}

/* keyed_hash(secret, text): BLAKE2b. */
static void keyed_hash(sqlite3_context *context, __attribute__((unused)) int count, sqlite3_value **values) {
    const uint8_t *secret = sqlite3_value_blob(values[0]), *text = sqlite3_value_text(values[1]);
    uint8_t hash[crypto_generichash_BYTES];
    if (text && crypto_generichash(hash, sizeof hash, text, (unsigned)sqlite3_value_bytes(values[1]), secret,
                                   (size_t)sqlite3_value_bytes(values[0])) == 0) {
        sqlite3_result_blob(context, hash, sizeof hash, SQLITE_TRANSIENT);
    }
}

void store_add_functions(store *store) {
    const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY | SQLITE_DETERMINISTIC;
    sqlite3 *handle = store->database.handle;
    sqlite3_create_function(handle, "anonymous_replay", 2, flags, NULL, anonymous_replay, NULL, NULL);
    sqlite3_create_function(handle, "name_key", 1, flags, NULL, key_of_name, NULL, NULL);
    sqlite3_create_function(handle, "keyed_hash", 2, flags, NULL, keyed_hash, NULL, NULL);
    sqlite3_create_function(handle, "shown_name", 3, flags & ~SQLITE_DETERMINISTIC, store, shown_name, NULL,
                            NULL);
    store_add_guest_functions(store);
}

/* ?1 is the key, and ?2 whether guests are spared. */
#define IN_SCOPE "NOT (?2 AND guest_id NOT NULL)"
#define HAS_THE_NAME "NOT is_rival AND name <> '' AND " IN_SCOPE " AND name_key(name) = ?1"

/* A replay that cannot be rewritten is deleted: it must not keep the name. */
void store_wipe_name(change *change, const char *key, wipe_scope scope) {
    const sql_value spares_guests = sql_number(scope == WIPE_BUT_GUESTS);
    change->erases = true;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        CHANGE_ADD(
            change,
            "UPDATE replays SET bytes = anonymous_replay(bytes, ?3) WHERE EXISTS (SELECT 1 FROM players"
            "  WHERE match_id = replays.match_id AND seat = ?3 AND " HAS_THE_NAME ")",
            sql_text(key), spares_guests, sql_number(seat));
    }
    change_add(change, "DELETE FROM replays WHERE length(bytes) = 0", NULL, 0);
    CHANGE_ADD(change, "DELETE FROM hidden_names WHERE name_key(name) = ?", sql_text(key));
    CHANGE_ADD(change,
               "UPDATE guests SET " GUEST_ERASED " WHERE NOT ?2 AND name <> '' AND name_key(name) = ?1",
               sql_text(key), spares_guests);
    CHANGE_ADD(change,
               "DELETE FROM board_rows"
               "  WHERE player IN (SELECT id FROM board_players WHERE key = ?1 AND " IN_SCOPE ")",
               sql_text(key), spares_guests);
    CHANGE_ADD(change, "DELETE FROM board_players WHERE key = ?1 AND " IN_SCOPE, sql_text(key),
               spares_guests);
    CHANGE_ADD(change, "UPDATE players SET name = '', guest_id = NULL WHERE " HAS_THE_NAME, sql_text(key),
               spares_guests);
    change_add(change, "SELECT changes()", NULL, 0);
}

/* Erasures share a secret, so that a restore hashes each name about once. Each row has a copy, so that it
 * means the same in another database. */
void store_erase_player(change *change, const name_key *key) {
    change_describe(change, "the erasing of a name");
    uint8_t secret[crypto_generichash_KEYBYTES];
    randombytes_buf(secret, sizeof secret);
    CHANGE_ADD(change,
               "INSERT INTO erasures (id, secret, hash) SELECT randomblob(16), secret, keyed_hash(secret, ?)"
               "  FROM (SELECT coalesce((SELECT secret FROM erasures), ?) AS secret)",
               sql_text(key->text), sql_bytes(secret, sizeof secret));
    store_wipe_name(change, key->text, WIPE_EVERYONE);
}
