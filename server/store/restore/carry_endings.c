/* A booking or a cup is known by its id and the moment that it started. */

#include "server/store/restore/steps.h"
#include "server/store/stored_desk.h"

_Static_assert(BOOKING_ENDED == 3, "the statements name it");

/* Those that are over, and that this backup is too old to have. The next may have them running. */
static const char REMEMBER_ENDINGS[] =
    "INSERT OR IGNORE INTO main.endings SELECT * FROM replaced.endings;"
    "INSERT OR IGNORE INTO main.endings SELECT 'booking', id, started_at FROM replaced.bookings"
    "  WHERE state = 3 EXCEPT SELECT 'booking', id, started_at FROM main.bookings;"
    "INSERT OR IGNORE INTO main.endings SELECT 'cup', id, started_at FROM replaced.cups"
    "  WHERE finished_at NOT NULL EXCEPT SELECT 'cup', id, started_at FROM main.cups";

static int64_t carry_bookings(database *database) {
    int64_t count = count_changes(
        database, "REPLACE INTO main.bookings SELECT later.* FROM replaced.bookings AS later"
                  "  JOIN main.bookings AS b USING (id, started_at) WHERE later.state = 3 AND b.state <> 3");
    count += count_changes(database, "UPDATE main.bookings SET state = 3"
                                     "  WHERE state <> 3 AND ('booking', id, started_at) IN main.endings");
    database_run(
        database,
        "UPDATE main.stations SET booking_id = NULL, guest_id = NULL, is_spent = TRUE, room = '',"
        "  is_expected = FALSE WHERE booking_id IN (SELECT id FROM main.bookings WHERE state = 3);"
        "DELETE FROM main.parties WHERE booking_id IN (SELECT id FROM main.bookings WHERE state = 3)");
    return count;
}

/* One with more heats in the backup was opened again after it finished. */
static const char FIND_ENDED_CUPS[] =
    "CREATE TABLE temp.finished_cups AS SELECT id FROM main.cups AS c"
    "  JOIN replaced.cups AS later USING (id, started_at)"
    "  WHERE c.finished_at IS NULL AND later.finished_at NOT NULL AND later.last_heat >= c.last_heat;"
    "CREATE TABLE temp.ended_cups AS SELECT id FROM finished_cups UNION"
    "  SELECT id FROM main.cups WHERE finished_at IS NULL AND ('cup', id, started_at) IN main.endings";

/* As at any cup's end, a guest in a booking keeps the headset. */
static const char DROP_ENDED_CUPS[] =
    "UPDATE main.stations SET guest_id = NULL, room = '', is_expected = FALSE WHERE booking_id IS NULL"
    "  AND id IN (SELECT station_id FROM main.cup_stations WHERE cup_id IN ended_cups);"
    "DELETE FROM main.cups WHERE id IN ended_cups";

/* Its podium has been seen and its certificates printed, so it comes whole, with any league that is new. */
static const char COPY_FINISHED_CUPS[] =
    "INSERT OR IGNORE INTO main.leagues SELECT * FROM replaced.leagues"
    "  WHERE id IN (SELECT league_id FROM replaced.cups WHERE id IN finished_cups);"
    "INSERT INTO main.cups SELECT * FROM replaced.cups WHERE id IN finished_cups;"
    "INSERT INTO main.cup_stops SELECT * FROM replaced.cup_stops WHERE cup_id IN finished_cups;"
    "INSERT INTO main.cup_stations SELECT * FROM replaced.cup_stations WHERE cup_id IN finished_cups;"
    "INSERT INTO main.cup_guests SELECT * FROM replaced.cup_guests WHERE cup_id IN finished_cups;"
    "INSERT INTO main.cup_heats SELECT * FROM replaced.cup_heats WHERE cup_id IN finished_cups;"
    "INSERT INTO main.cup_slots SELECT * FROM replaced.cup_slots WHERE cup_id IN finished_cups";

void carry_endings(database *database, carried_over *carried) {
    database_run(database, REMEMBER_ENDINGS);
    carried->ended_bookings = carry_bookings(database);
    database_run(database, FIND_ENDED_CUPS);
    carried->ended_cups = count_changes(database, DROP_ENDED_CUPS);
    database_run(database, COPY_FINISHED_CUPS);
}
