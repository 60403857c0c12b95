/* What the venue has done, for its accounts. docs/http.md lists the columns. */
#pragma once

#include "server/store/store.h"

/* In seconds since 1970; `until` is not part of it. */
typedef struct {
    int64_t from, until;
} time_span;

typedef struct {
    int64_t bookings, guests, guest_seconds, matches;
} stored_usage;

bool store_sum_usage(store *store, time_span span, stored_usage *usage, reason *why);

/* These append a whole file: a line for each player of each match, and a line for each booking. */
bool store_results_csv(store *store, time_span span, buffer *csv, reason *why);
bool store_usage_csv(store *store, time_span span, buffer *csv, reason *why);
