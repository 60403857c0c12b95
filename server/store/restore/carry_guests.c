/* A guest is known by their id and the moment that their record was made. The temporary table `later` has the
 * replaced data's row for each guest whom both databases know, with the record that it stands for as `root`.
 */

#include "server/store/restore/steps.h"

/* One who came after the backup goes, unless staff have settled something about them or a cup has them. They
 * come unmerged, so that every merge takes one path. */
static const char ADD_NEWCOMERS[] =
    "CREATE TABLE temp.newcomers AS SELECT * FROM replaced.guests AS new"
    "  WHERE (is_erased OR is_hidden OR renames > 0 OR merged_into NOT NULL"
    "      OR id IN (SELECT merged_into FROM replaced.guests) OR id IN (SELECT guest_id FROM "
    "main.cup_guests))"
    "    AND id NOT IN (SELECT id FROM main.guests) AND NOT EXISTS ("
    "      SELECT 1 FROM replaced.guests AS root JOIN main.guests AS stranger USING (id)"
    "      WHERE id = new.merged_into AND stranger.created_at <> root.created_at);"
    "UPDATE newcomers SET merged_into = NULL;"
    "INSERT INTO main.guests SELECT * FROM newcomers";

static const char PAIR_RECORDS[] =
    "CREATE TABLE temp.later AS SELECT r.*, coalesce(r.merged_into, r.id) AS root"
    "  FROM replaced.guests AS r JOIN main.guests USING (id, created_at);"
    "CREATE UNIQUE INDEX temp.later_by_id ON later (id)";

/* A backup from 0.1.0 has no codes, and its migration makes up others than those on the guests' cards. */
static const char KEEP_CODES[] =
    "UPDATE main.guests AS g SET code = later.code FROM later WHERE later.id = g.id"
    "  AND g.code <> '' AND later.code NOT IN ('', g.code) AND (later.seen_at >= g.seen_at OR later.name = "
    "'')";

/* An erasure that the backup has was made before it, so whoever has that name there came later, and stays. */
#define NEW_ERASURES "FROM replaced.erasures WHERE id NOT IN (SELECT id FROM main.erasures)"

static const char FIND_ERASED_NAMES[] =
    "CREATE TABLE temp.erased_names AS SELECT DISTINCT name_key(name) AS key"
    "  FROM (SELECT DISTINCT secret " NEW_ERASURES ") CROSS JOIN ("
    "    SELECT name FROM main.players UNION SELECT name FROM main.hidden_names"
    "    UNION SELECT name FROM main.guests)"
    "  WHERE keyed_hash(secret, name_key(name)) IN (SELECT hash " NEW_ERASURES ")";

/* Records that either database has merged are one person, and go together. The name decides only for a guest
 * whom the replaced data does not know: any other may have given it up before, or taken it since. */
static const char ERASED_GUESTS[] =
    "SELECT id, name_key(name) IN erased_names FROM main.guests WHERE NOT is_erased AND id IN ("
    "  SELECT coalesce(g.merged_into, id) FROM main.guests AS g JOIN later USING (id) WHERE root IN ("
    "    SELECT root FROM later JOIN main.guests AS own USING (id) WHERE later.is_erased OR own.is_erased)"
    "  UNION SELECT id FROM main.guests"
    "    WHERE id NOT IN (SELECT id FROM later) AND name <> '' AND name_key(name) IN erased_names)";

static void apply_once(store *store, change *change) {
    store_apply(store, change);
    change_release(change);
}

static int64_t carry_erasures(store *store) {
    database *database = &store->database;
    database_run(database, FIND_ERASED_NAMES);
    change *wiping = change_create();
    int64_t count = 0;
    query rows = query_start(database, ERASED_GUESTS);
    while (query_next(&rows)) {
        store_erase_guest(wiping, (uint32_t)query_take_number(&rows));
        count += !query_take_number(&rows); /* or else it is counted with its name */
    }
    query_finish(&rows);
    rows = query_start(database, "SELECT key FROM erased_names");
    while (query_next(&rows)) {
        name_key key;
        query_take_text(&rows, key.text, sizeof key.text);
        store_wipe_name(wiping, key.text, WIPE_BUT_GUESTS);
    }
    query_finish(&rows);
    apply_once(store, wiping);
    return count + count_changes(database, "INSERT INTO main.erasures SELECT * " NEW_ERASURES);
}

/* The name that has been corrected more often is the newer. With the same name, a merge lowers the number. */
static int64_t carry_renames(store *store) {
#define NEWER_NAME "later.id = g.id AND later.name <> '' AND g.name <> '' AND later.renames >= g.renames"
    change *renaming = change_create();
    int64_t count = 0;
    query rows = query_start(&store->database, "SELECT g.id, later.name FROM main.guests AS g, later"
                                               "  WHERE " NEWER_NAME " AND later.name <> g.name");
    for (; query_next(&rows); count++) {
        stored_guest guest = {.id = (uint32_t)query_take_number(&rows)};
        query_take_text(&rows, guest.name, sizeof guest.name);
        store_rename_guest(renaming, &guest);
    }
    query_finish(&rows);
    database_run(&store->database,
                 "UPDATE main.guests AS g SET name = later.name, number = later.number,"
                 "    renames = later.renames FROM later"
                 "  WHERE " NEWER_NAME " AND (later.name <> g.name OR later.number < g.number"
                 "    OR later.renames > g.renames)");
    apply_once(store, renaming);
    return count;
}

/* Where the backup has both on the floor, the record that stays keeps its own place. */
static void hand_over_places(change *change, uint32_t id, uint32_t into) {
#define IS_HERE \
    "?2 IN (SELECT guest_id FROM stations WHERE guest_id NOT NULL UNION SELECT guest_id FROM parties)"
    CHANGE_ADD(change, "UPDATE stations SET guest_id = NULL WHERE guest_id = ?1 AND " IS_HERE, sql_number(id),
               sql_number(into));
    CHANGE_ADD(change, "DELETE FROM parties WHERE guest_id = ?1 AND " IS_HERE, sql_number(id),
               sql_number(into));
    CHANGE_ADD(change, "UPDATE stations SET guest_id = ?2 WHERE guest_id = ?1", sql_number(id),
               sql_number(into));
    CHANGE_ADD(change, "UPDATE parties SET guest_id = ?2 WHERE guest_id = ?1", sql_number(id),
               sql_number(into));
    CHANGE_ADD(change,
               "WITH playing AS (SELECT cup_id, guest_id FROM cup_guests JOIN cups ON id = cup_id"
               "    WHERE guest_id IN (?1, ?2) AND finished_at IS NULL AND left_turn = 0)"
               "  UPDATE cup_guests AS own"
               "  SET left_turn = 1 + (SELECT max(left_turn) FROM cup_guests WHERE cup_id = own.cup_id)"
               "  WHERE guest_id = ?1 AND (cup_id, guest_id) IN playing"
               "    AND ?2 IN (SELECT guest_id FROM playing)",
               sql_number(id), sql_number(into));
}

/* The one that stays has the choices that the merge gave it. */
static void merge(store *store, uint32_t id, const stored_guest *into) {
    change *merging = change_create();
    hand_over_places(merging, id, into->id);
    CHANGE_ADD(merging,
               "UPDATE guests SET " GUEST_BLANK ", merged_into = ?2 WHERE id = ?1 OR merged_into = ?1",
               sql_number(id), sql_number(into->id));
    CHANGE_ADD(merging,
               "UPDATE guests AS g SET (is_by_name, assist, handicap, paint, has_driven, seen_at) ="
               "    (later.is_by_name, later.assist, later.handicap, later.paint, later.has_driven,"
               "    later.seen_at)"
               "  FROM later WHERE later.id = ?1 AND g.id = ?1 AND later.name <> ''",
               sql_number(into->id));
    store_merge_guest(merging, id, into);
    apply_once(store, merging);
}

/* One at a time, and by what each id stands for now, since the backup may have merged two the other way. */
static int64_t carry_merges(store *store) {
    int64_t count = 0;
    query ids = query_start(&store->database, "SELECT id FROM later WHERE root <> id AND NOT is_erased");
    query pair = query_start(&store->database,
                             "SELECT gone.id, gone.name <> '', kept.id, kept.name"
                             "  FROM later JOIN later AS target ON target.id = later.root"
                             "  JOIN main.guests AS gone ON gone.id = ("
                             "    SELECT coalesce(merged_into, id) FROM main.guests WHERE id = later.id)"
                             "  JOIN main.guests AS kept ON kept.id = ("
                             "    SELECT coalesce(merged_into, id) FROM main.guests WHERE id = target.id)"
                             "  WHERE later.id = ? AND gone.id <> kept.id AND NOT kept.is_erased");
    while (query_next(&ids)) {
        query_put_number(&pair, query_take_number(&ids));
        uint32_t id = 0;
        stored_guest into = {0};
        if (query_next(&pair)) {
            id = (uint32_t)query_take_number(&pair);
            count += query_take_number(&pair);
            into.id = (uint32_t)query_take_number(&pair);
            query_take_text(&pair, into.name, sizeof into.name);
        }
        query_reset(&pair);
        if (id != 0) {
            merge(store, id, &into);
        }
    }
    query_finish(&pair);
    query_finish(&ids);
    return count;
}

static int64_t carry_hidings(database *database) {
    return count_changes(database,
                         "INSERT OR IGNORE INTO main.hidden_names SELECT name FROM replaced.hidden_names") +
           count_changes(database,
                         "UPDATE main.guests SET is_hidden = TRUE WHERE name <> '' AND NOT is_hidden"
                         "  AND id IN (SELECT id FROM later WHERE is_hidden)");
}

void carry_guests(store *store, carried_over *carried) {
    database_run(&store->database, ADD_NEWCOMERS);
    database_run(&store->database, PAIR_RECORDS);
    database_run(&store->database, KEEP_CODES);
    carried->erasures = carry_erasures(store);
    carried->renames = carry_renames(store);
    carried->merges = carry_merges(store);
    carried->hidden_names = carry_hidings(&store->database);
}
