#include "server/store/stored_earlier_scans.h"

#include <time.h>

#include "server/store/schema.h"

#define OF_BAY "bay_id = (SELECT id FROM bays WHERE name = ?1)"

void store_keep_earlier_scan(change *change, const stored_bay *next, const char *summary, bool is_new_frame) {
    CHANGE_ADD(
        change,
        "INSERT INTO earlier_scans (bay_id, scene_id, zones, frame, summary, replaced_at)"
        "  SELECT id, scene_id, zones, frame, ?4, ?5 FROM bays WHERE name = ?1 AND scene_id IS NOT NULL"
        "  AND (scene_id IS NOT ?2 OR ((?6 OR length(frame) > 0) AND frame IS NOT ?3))",
        sql_text(next->name), sql_id(blob_id(next->scene.scan)),
        sql_bytes(next->frame.data, next->frame.size), sql_text(summary), sql_number(time(NULL)),
        sql_number(is_new_frame));
}

void store_prune_earlier_scans(change *change, const char *bay) {
    CHANGE_ADD(change,
               "DELETE FROM earlier_scans WHERE (bay_id, scene_id, zones, frame) IN"
               "  (SELECT id, scene_id, zones, frame FROM bays WHERE name = ?1)",
               sql_text(bay));
    CHANGE_ADD(change,
               "DELETE FROM earlier_scans WHERE id IN (SELECT id FROM ("
               "  SELECT id, row_number() OVER (PARTITION BY scene_id ORDER BY id DESC) AS age"
               "  FROM earlier_scans WHERE " OF_BAY ") WHERE age > ?2)",
               sql_text(bay), sql_number(EARLIER_MARKS_KEPT));
    CHANGE_ADD(change,
               "DELETE FROM earlier_scans WHERE " OF_BAY " AND scene_id NOT IN ("
               "  SELECT scene_id FROM earlier_scans WHERE " OF_BAY
               "  GROUP BY scene_id ORDER BY max(id) DESC LIMIT ?2)",
               sql_text(bay), sql_number(EARLIER_SCANS_KEPT));
}

bool store_list_earlier_scans(store *store, const char *bay, earlier_scan scans[EARLIER_SCANS_MAX],
                              size_t *count, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query rows = query_start(&store->database,
                             "SELECT earlier.id, replaced_at, summary, length(earlier.frame) > 0,"
                             "  earlier.scene_id IS bays.scene_id FROM earlier_scans AS earlier"
                             "  JOIN bays ON bays.id = bay_id WHERE name = ? ORDER BY earlier.id DESC");
    query_put_text(&rows, bay);
    for (*count = 0; *count < EARLIER_SCANS_MAX && query_next(&rows); ++*count) {
        earlier_scan *scan = &scans[*count];
        scan->id = query_take_number(&rows);
        scan->replaced_at = query_take_number(&rows);
        query_take_text(&rows, scan->summary.text, sizeof scan->summary.text);
        scan->has_marks = query_take_number(&rows);
        scan->is_present_scan = query_take_number(&rows);
    }
    query_finish(&rows);
    return database_commit(&store->database, why);
}

store_lookup store_load_earlier_scan(store *store, int64_t id, stored_bay *bay, reason *why) {
    database_begin(&store->database, DATABASE_READ);
    query row = query_start(&store->database, "SELECT bytes, zones, frame FROM earlier_scans"
                                              "  JOIN scenes ON scenes.id = scene_id"
                                              "  WHERE " OF_BAY " AND earlier_scans.id = ?2");
    query_put_text(&row, bay->name);
    query_put_number(&row, id);
    bool is_found = query_next(&row);
    if (is_found) {
        bay->scene = store_take_scene(&row);
        query_take_bytes(&row, &bay->frame);
    }
    query_finish(&row);
    reason_set(why, "that scan is no longer among the earlier ones; look at the list again");
    return store_end_lookup(store, is_found, why);
}
