/* What the venue has done, for its accounts. docs/http.md lists the columns. */
#pragma once

#include "server/base/calendar.h"
#include "server/store/store.h"

typedef struct {
    int64_t bookings, guests, guest_seconds, matches, free_play_seconds;
} stored_usage;

bool store_sum_usage(store *store, time_span span, stored_usage *usage, reason *why);

/* How far an export has come. Zeroed apart from its span, it is at the start. Rows that are added later are
 * left out. */
typedef struct {
    time_span span;
    bool has_begun, is_done;
    int64_t next_id, last_id;
} csv_cursor;

/* These append the next part of a file: a line for each player of each match, and a line for each booking and
 * each day of free play. Each part is a short transaction, so an export of any size holds up neither other
 * queries nor the log's reuse. */
bool store_results_csv(store *store, csv_cursor *cursor, buffer *csv, reason *why);
bool store_usage_csv(store *store, csv_cursor *cursor, buffer *csv, reason *why);
