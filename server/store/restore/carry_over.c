#include "server/store/restore/carry_over.h"

#include "server/store/restore/steps.h"

/* An id that was given out after the backup may be in a link, a report or a booking system. */
#define KEEP_IDS_RISING                                                                                     \
    "CREATE TABLE temp.last_ids AS SELECT name, max(seq) AS seq FROM ("                                     \
    "  SELECT name, seq FROM main.sqlite_sequence UNION ALL SELECT name, seq FROM replaced.sqlite_sequence" \
    "  UNION ALL SELECT 'bookings', id FROM replaced.bookings) GROUP BY name;"                              \
    "DELETE FROM main.sqlite_sequence;"                                                                     \
    "INSERT INTO main.sqlite_sequence SELECT name, seq FROM last_ids"

/* Those who were waiting at the time of the backup have long gone. */
#define EMPTY_THE_QUEUE                                              \
    "DELETE FROM main.queue_members; DELETE FROM main.queue_groups;" \
    "UPDATE main.queue SET last_id = max(last_id, (SELECT last_id FROM replaced.queue))"

/* A revoked station is a new row that has only its key, which keeps the join key from pairing it again. */
static int64_t carry_revocations(database *database) {
    database_run(database, "DELETE FROM main.stations WHERE NOT is_revoked"
                           "  AND public_key IN (SELECT public_key FROM replaced.stations WHERE is_revoked)");
    return count_changes(database,
                         "INSERT INTO main.stations (public_key, name, bay, is_revoked, is_spent)"
                         "  SELECT public_key, '', '', TRUE, FALSE FROM replaced.stations WHERE is_revoked"
                         "    AND public_key NOT IN (SELECT public_key FROM main.stations)");
}

bool store_carry_over(store *restored, const char *replaced, carried_over *carried, reason *why) {
    database *database = &restored->database;
    query attach = query_start(database, "ATTACH ? AS replaced");
    query_put_text(&attach, replaced);
    query_run(&attach);
    database_begin(database, DATABASE_WRITE);
    database_run(database, KEEP_IDS_RISING);
    database_run(database, EMPTY_THE_QUEUE);
    carried->revocations = carry_revocations(database);
    carry_endings(database, carried);
    carry_guests(restored, carried);
    carried->next_match_id = query_number(database, "SELECT seq FROM last_ids WHERE name = 'matches'") + 1;
    return database_commit(database, why);
}
