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
    query row =
        query_span(store,
                   "SELECT count(*), sum(players), sum(guest_seconds),"
                   "    (SELECT count(*) FROM matches WHERE ended_at >= ?1 AND ended_at < ?2),"
                   "    (SELECT sum(guest_seconds) FROM free_play WHERE started_at >= ?1 AND started_at < ?2)"
                   "  FROM bookings WHERE started_at >= ?1 AND started_at < ?2",
                   span);
    if (query_next(&row)) {
        usage->bookings = query_take_number(&row);
        usage->guests = query_take_number(&row);
        usage->guest_seconds = query_take_number(&row);
        usage->matches = query_take_number(&row);
        usage->free_play_seconds = query_take_number(&row);
    }
    query_finish(&row);
    return database_commit(&store->database, why);
}

/* A spreadsheet runs a cell that starts with one of these, even in quotes, and some take the wide forms too.
 */
static bool looks_like_formula(const char *text) {
    static const char *const starts[] = {"=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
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

enum { IDS_PER_PART = 1000 };

/* Both take the span as ?1 and ?2. The first gives the least and greatest id in it, and the second the lines
 * of the ids from ?3 to ?4. A plus before its time keeps SQLite from walking the whole span for each part. */
typedef struct {
    const char *ids, *lines;
    const char *last_lines; /* a few more at the end, from the span alone; or NULL */
} csv_queries;

static void find_ids(store *store, const char *sql, csv_cursor *cursor) {
    query row = query_span(store, sql, cursor->span);
    if (query_next(&row)) {
        cursor->next_id = query_take_number(&row);
        cursor->last_id = query_take_number(&row);
    }
    query_finish(&row);
}

static bool write_csv(store *store, csv_queries sql, csv_cursor *cursor, buffer *csv, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_span(store, sql.lines, cursor->span);
    if (!cursor->has_begun) {
        find_ids(store, sql.ids, cursor);
        buffer_printf(csv, "\xEF\xBB\xBF"); /* without the byte-order mark, Excel does not read it as UTF-8 */
        append_line(csv, &rows, true);
    }
    cursor->has_begun = true;
    cursor->is_done = cursor->last_id - cursor->next_id < IDS_PER_PART;
    query_put_number(&rows, cursor->next_id);
    cursor->next_id += IDS_PER_PART;
    query_put_number(&rows, cursor->is_done ? cursor->last_id : cursor->next_id - 1);
    while (query_next(&rows)) {
        append_line(csv, &rows, false);
    }
    query_finish(&rows);
    if (cursor->is_done && sql.last_lines) {
        rows = query_span(store, sql.last_lines, cursor->span);
        while (query_next(&rows)) {
            append_line(csv, &rows, false);
        }
        query_finish(&rows);
    }
    return database_commit(&store->database, why);
}

bool store_results_csv(store *store, csv_cursor *cursor, buffer *csv, reason *why) {
    const csv_queries sql = {
        "SELECT min(id), max(id) FROM matches WHERE ended_at >= ?1 AND ended_at < ?2",
        "SELECT id AS match, datetime(ended_at, 'unixepoch', 'localtime') AS ended, game, room,"
        "    lower(hex(world_id)) AS world, goal, place,"
        "    iif(name = '', '', shown_name(" PLAYER_NAME_COLUMNS ")) AS name,"
        "    is_rival AS rival, finished, score,"
        "    nullif(time_us, 0) / 1e6 AS seconds, nullif(best_us, 0) / 1e6 AS best_seconds, contacts,"
        "    CASE division WHEN 0 THEN 'unassisted' WHEN 1 THEN 'assisted' ELSE 'handicap' END AS division,"
        "    iif(game = 'race', CASE level WHEN 1 THEN 'Party' WHEN 2 THEN 'Knockout' ELSE 'Pure' END, '') "
        "AS mode,"
        "    guest_id AS guest"
        "  FROM matches JOIN players ON match_id = id"
        "  WHERE +ended_at >= ?1 AND +ended_at < ?2 AND id BETWEEN ?3 AND ?4 ORDER BY id, place",
        NULL,
    };
    return write_csv(store, sql, cursor, csv, why);
}

bool store_usage_csv(store *store, csv_cursor *cursor, buffer *csv, reason *why) {
    _Static_assert(BOOKING_ENDED == 3, "the query names it");
    const csv_queries sql = {
        "SELECT min(id), max(id) FROM bookings WHERE started_at >= ?1 AND started_at < ?2",
        "SELECT id AS booking, datetime(started_at, 'unixepoch', 'localtime') AS started, room,"
        "    players AS guests, round((seconds_used + seconds_over) / 60.0, 1) AS minutes,"
        "    round(guest_seconds / 60.0, 1) AS guest_minutes, state = 3 AS ended,"
        "    0 AS free_play_minutes"
        "  FROM bookings WHERE +started_at >= ?1 AND +started_at < ?2 AND id BETWEEN ?3 AND ?4 ORDER BY id",
        "SELECT NULL, datetime(min(started_at), 'unixepoch', 'localtime'), '', 0, 0, 0, 1,"
        "    round(sum(guest_seconds) / 60.0, 1)"
        "  FROM free_play WHERE started_at >= ?1 AND started_at < ?2"
        "  GROUP BY date(started_at, 'unixepoch', 'localtime') ORDER BY 2",
    };
    return write_csv(store, sql, cursor, csv, why);
}
