/* What a bay had before its scan or its marks were replaced, so that staff can bring it back. */
#pragma once

#include "server/store/store.h"

enum {
    EARLIER_SCANS_KEPT = 5,
    EARLIER_MARKS_KEPT = 3, /* sets for each scan, so that moving marks never costs a scan */
    EARLIER_SCANS_MAX = EARLIER_SCANS_KEPT * EARLIER_MARKS_KEPT,
};

/* Before store_put_bay of `next`: keeps what is stored now, if `next` has another scan or other marks.
 * `summary` describes that stored scan. First marks replace nothing, unless they are in a new frame. */
void store_keep_earlier_scan(change *change, const stored_bay *next, const char *summary, bool is_new_frame);

/* After it: drops the oldest, and any that is the bay's present state again. */
void store_prune_earlier_scans(change *change, const char *bay);

typedef struct {
    int64_t id;
    int64_t replaced_at; /* seconds since 1970 */
    reason summary;
    bool has_marks, is_present_scan;
} earlier_scan;

/* Newest first. */
bool store_list_earlier_scans(store *store, const char *bay, earlier_scan scans[EARLIER_SCANS_MAX],
                              size_t *count, reason *why);

/* Fills the scene and the frame of the bay that `bay->name` names. Release it with stored_bay_free. */
store_lookup store_load_earlier_scan(store *store, int64_t id, stored_bay *bay, reason *why);
