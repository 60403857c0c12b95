#include "server/store/stored_guests.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

#include "common/games/registry/games.h"
#include "server/store/tally.h"

/* Crockford's base 32, which has no two characters that look alike. */
static const char CODE_LETTERS[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

void guest_code_make(char code[GUEST_CODE_SIZE]) {
    uint8_t bytes[GUEST_CODE_SIZE - 1];
    randombytes_buf(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        code[i] = CODE_LETTERS[bytes[i] % 32];
    }
    code[sizeof bytes] = '\0';
}

size_t guest_code_read(const char *typed, char code[GUEST_CODE_SIZE]) {
    size_t count = 0;
    memset(code, 0, GUEST_CODE_SIZE);
    for (; *typed; typed++) {
        int letter = toupper((unsigned char)*typed);
        letter = letter == 'O' ? '0' : letter == 'I' || letter == 'L' ? '1' : letter;
        if (letter == ' ' || letter == '-') {
            continue;
        }
        if (count == GUEST_CODE_SIZE - 1 || !strchr(CODE_LETTERS, letter)) {
            return 0;
        }
        code[count++] = (char)letter;
    }
    return count;
}

/* new_guest_code() */
static void new_guest_code(sqlite3_context *context, __attribute__((unused)) int count,
                           __attribute__((unused)) sqlite3_value **values) {
    char code[GUEST_CODE_SIZE];
    guest_code_make(code);
    sqlite3_result_text(context, code, -1, SQLITE_TRANSIENT);
}

/* ranks_by_wins(game, entrants) */
static void ranks_by_wins(sqlite3_context *context, __attribute__((unused)) int count,
                          sqlite3_value **values) {
    const char *name = (const char *)sqlite3_value_text(values[0]);
    const game *game = game_find(name ? name : "");
    sqlite3_result_int(context, game && game->card->ranking == RANK_BY_WINS &&
                                    !tally_is_shared(game->card, (uint32_t)sqlite3_value_int(values[1])));
}

void store_add_guest_functions(store *store) {
    const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    sqlite3 *handle = store->database.handle;
    sqlite3_create_function(handle, "new_guest_code", 0, flags, NULL, new_guest_code, NULL, NULL);
    sqlite3_create_function(handle, "ranks_by_wins", 2, flags, NULL, ranks_by_wins, NULL, NULL);
}

#define GUEST_COLUMNS                                                                                  \
    "id, name, number, code, is_by_name, is_hidden, is_erased, merged_into, assist, handicap, paint, " \
    "created_at, seen_at, has_driven"

void store_put_guest(change *change, const stored_guest *guest) {
    change_describe(change, "guest %u", guest->id);
    CHANGE_ADD(
        change,
        "INSERT INTO guests (" GUEST_COLUMNS ") VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?)"
        "  ON CONFLICT (id) DO UPDATE SET name = ?2, number = ?3, code = ?4, is_by_name = ?5,"
        "    is_hidden = ?6, is_erased = ?7, merged_into = nullif(?8, 0), assist = ?9, handicap = ?10,"
        "    paint = ?11, seen_at = ?13, has_driven = ?14, renames = iif(?2 = '', 0, renames + (name <> ?2))",
        sql_number(guest->id), sql_text(guest->name), sql_number(guest->number), sql_text(guest->code),
        sql_number(guest->is_by_name), sql_number(guest->is_hidden), sql_number(guest->is_erased),
        sql_number(guest->merged_into), sql_number(guest->preferences.assist),
        sql_number(guest->preferences.handicap), sql_number(guest->preferences.paint),
        sql_number(guest->created_at), sql_number(guest->seen_at), sql_number(guest->has_driven));
}

/* A replay gets its names from the result as it is read, so it needs none of its own. One that cannot be
 * rewritten is deleted: it must not keep the name. */
static void wipe_from_replays(change *change, uint32_t id) {
    change->erases = true;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        CHANGE_ADD(change,
                   "UPDATE replays SET bytes = anonymous_replay(bytes, ?2)"
                   "  WHERE match_id IN (SELECT match_id FROM players WHERE guest_id = ?1 AND seat = ?2)",
                   sql_number(id), sql_number(seat));
    }
    change_add(change, "DELETE FROM replays WHERE length(bytes) = 0", NULL, 0);
}

void store_rename_guest(change *change, const stored_guest *guest) {
    wipe_from_replays(change, guest->id);
    CHANGE_ADD(change, "UPDATE players SET name = ? WHERE guest_id = ?", sql_text(guest->name),
               sql_number(guest->id));
    CHANGE_ADD(change, "UPDATE board_players SET key = name_key(?) WHERE guest_id = ?", sql_text(guest->name),
               sql_number(guest->id));
}

#define PLAYER_OF(guest) "(SELECT id FROM board_players WHERE guest_id = " guest ")"
#define MOVE_ROWS(kind)                                                                    \
    "INSERT INTO board_rows (player, board, rank, value, match_id, seat)"                  \
    "  SELECT " PLAYER_OF("?2") ", board, rank, value, match_id, seat"                     \
                                "  FROM board_rows CROSS JOIN boards ON boards.id = board" \
                                "  WHERE player = " PLAYER_OF(                             \
                                    "?1") " AND " kind "(game, entrants) ON CONFLICT DO UPDATE SET "

static void delete_board_rows(change *change, uint32_t id) {
    CHANGE_ADD(change, "DELETE FROM board_rows WHERE player = " PLAYER_OF("?"), sql_number(id));
    CHANGE_ADD(change, "DELETE FROM board_players WHERE guest_id = ?", sql_number(id));
}

/* The tallies are mended in place, since building them again takes seconds in a busy venue. */
void store_merge_guest(change *change, uint32_t id, const stored_guest *into) {
    wipe_from_replays(change, id);
    CHANGE_ADD(change, "UPDATE players SET guest_id = ?, name = ? WHERE guest_id = ?", sql_number(into->id),
               sql_text(into->name), sql_number(id));
    CHANGE_ADD(change, "INSERT OR IGNORE INTO board_players (key, guest_id) VALUES (name_key(?), ?)",
               sql_text(into->name), sql_number(into->id));
    CHANGE_ADD(change,
               MOVE_ROWS("ranks_by_wins") "rank = rank + excluded.rank, value = value + excluded.value,"
                                          "  seat = iif(excluded.match_id > match_id, excluded.seat, seat),"
                                          "  match_id = max(match_id, excluded.match_id)",
               sql_number(id), sql_number(into->id));
    CHANGE_ADD(change,
               MOVE_ROWS("NOT ranks_by_wins") "rank = excluded.rank, value = excluded.value,"
                                              "  match_id = excluded.match_id, seat = excluded.seat"
                                              "  WHERE (excluded.rank, excluded.match_id) < (rank, match_id)",
               sql_number(id), sql_number(into->id));
    delete_board_rows(change, id);
}

void store_erase_guest(change *change, uint32_t id) {
    change_describe(change, "the erasing of guest %u", id);
    wipe_from_replays(change, id);
    CHANGE_ADD(change, /* for a restore, where the record still has its name */
               "DELETE FROM hidden_names WHERE name_key(name) = (SELECT name_key(name) FROM guests AS own"
               "  WHERE id = ?1 AND name <> '' AND NOT EXISTS (SELECT 1 FROM guests"
               "    WHERE id <> ?1 AND name_key(name) = name_key(own.name)))",
               sql_number(id));
    CHANGE_ADD(change, "UPDATE guests SET " GUEST_ERASED " WHERE id = ?1 OR merged_into = ?1",
               sql_number(id));
    delete_board_rows(change, id);
    CHANGE_ADD(change, "UPDATE players SET name = '', guest_id = NULL WHERE guest_id = ?", sql_number(id));
    change_add(change, "SELECT changes()", NULL, 0);
}

guest_preferences store_take_preferences(query *row) {
    guest_preferences preferences = {0};
    preferences.assist = (assist_choice)int_clamp((int)query_take_number(row), 0, ASSIST_CHOICE_COUNT - 1);
    preferences.handicap = (uint32_t)int_clamp((int)query_take_number(row), 0, MAX_HANDICAP);
    preferences.paint = (paint)int_clamp((int)query_take_number(row), 0, PAINT_COUNT - 1);
    return preferences;
}

static stored_guest take_guest(query *row) {
    stored_guest guest = {.id = (uint32_t)query_take_number(row)};
    query_take_text(row, guest.name, sizeof guest.name);
    guest.number = (uint32_t)query_take_number(row);
    query_take_text(row, guest.code, sizeof guest.code);
    guest.is_by_name = query_take_number(row);
    guest.is_hidden = query_take_number(row);
    guest.is_erased = query_take_number(row);
    guest.merged_into = (uint32_t)query_take_number(row);
    guest.preferences = store_take_preferences(row);
    guest.created_at = query_take_number(row);
    guest.seen_at = query_take_number(row);
    guest.has_driven = query_take_number(row);
    return guest;
}

bool store_load_guests(store *store, void (*take)(void *context, const stored_guest *guest), void *context,
                       uint32_t *last_id, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database, "SELECT " GUEST_COLUMNS " FROM guests ORDER BY id");
    while (query_next(&rows)) {
        stored_guest guest = take_guest(&rows);
        take(context, &guest);
    }
    query_finish(&rows);
    *last_id =
        (uint32_t)query_number(&store->database, "SELECT seq FROM sqlite_sequence WHERE name = 'guests'");
    return database_commit(&store->database, why);
}
