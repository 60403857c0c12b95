#include "server/store/stored_reports.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/store/schema.h"
#include "server/store/stored_desk.h"

static query query_span(store *store, const char *sql, time_span span) {
    query rows = query_start(&store->database, sql);
    query_put_number(&rows, span.from);
    query_put_number(&rows, span.until);
    return rows;
}

bool store_sum_usage(store *store, time_span span, stored_usage *usage, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query row = query_span(store,
                           "SELECT count(*), sum(players), sum(players * seconds_used),"
                           "    (SELECT count(*) FROM matches WHERE ended_at >= ?1 AND ended_at < ?2)"
                           "  FROM bookings WHERE started_at >= ?1 AND started_at < ?2",
                           span);
    if (query_next(&row)) {
        usage->bookings = query_take_number(&row);
        usage->guests = query_take_number(&row);
        usage->guest_seconds = query_take_number(&row);
        usage->matches = query_take_number(&row);
    }
    query_finish(&row);
    return database_commit(&store->database, why);
}

/* A spreadsheet runs a cell that starts with one of these, even in quotes, and some take the wide forms too.
 */
static bool looks_like_formula(const char *text) {
    static const char *const starts[] = {"=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠"};
    text += strspn(text, " ");
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (strncmp(text, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* Where the comma is a decimal mark, a spreadsheet splits at semicolons and may ignore these quotes. So what
 * follows one is guarded like the start. */
static void append_cell(buffer *csv, const char *text) {
    bool is_quoted = strpbrk(text, "\",;\r\n") != NULL;
    buffer_append(csv, "\"", is_quoted);
    for (const char *next = text; *next; next++) {
        buffer_append(csv, "'", (next == text || next[-1] == ';') && looks_like_formula(next));
        buffer_append(csv, "\"", *next == '"');
        buffer_append(csv, next, 1);
    }
    buffer_append(csv, "\"", is_quoted);
}

static void append_line(buffer *csv, query *rows, bool is_heading) {
    for (int i = 0; i < sqlite3_column_count(rows->statement); i++) {
        char cell[2 * NAME_SIZE];
        if (!is_heading) {
            query_take_text(rows, cell, sizeof cell);
        }
        buffer_append(csv, ",", i > 0);
        append_cell(csv, is_heading ? sqlite3_column_name(rows->statement, i) : cell);
    }
    buffer_append(csv, "\r\n", 2);
}

/* Without the byte-order mark, Excel does not read it as UTF-8. */
static bool write_csv(store *store, const char *sql, time_span span, buffer *csv, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_span(store, sql, span);
    buffer_printf(csv, "\xEF\xBB\xBF");
    append_line(csv, &rows, true);
    while (query_next(&rows)) {
        append_line(csv, &rows, false);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

bool store_results_csv(store *store, time_span span, buffer *csv, reason *why) {
    return write_csv(
        store,
        "SELECT id AS match, datetime(ended_at, 'unixepoch', 'localtime') AS ended, game, room,"
        "    lower(hex(world_id)) AS world, goal, place, name, is_rival AS rival, finished, score,"
        "    nullif(time_us, 0) / 1e6 AS seconds, nullif(best_us, 0) / 1e6 AS best_seconds, contacts"
        "  FROM matches JOIN players ON match_id = id WHERE ended_at >= ? AND ended_at < ?"
        "  ORDER BY id, place",
        span, csv, why);
}

bool store_usage_csv(store *store, time_span span, buffer *csv, reason *why) {
    _Static_assert(BOOKING_ENDED == 3, "the query names it");
    return write_csv(store,
                     "SELECT id AS booking, datetime(started_at, 'unixepoch', 'localtime') AS started, room,"
                     "    players AS guests, round(seconds_used / 60.0, 1) AS minutes,"
                     "    round(players * seconds_used / 60.0, 1) AS guest_minutes, state = 3 AS ended"
                     "  FROM bookings WHERE started_at >= ? AND started_at < ? ORDER BY id",
                     span, csv, why);
}
