/* The store's tables, and what the files that query them share. Only server/store includes this. */
#pragma once

#include "server/store/query.h"
#include "server/store/store.h"

struct store {
    database database;
    int64_t replay_limit;   /* in bytes; 0: none */
    char journal_token[33]; /* see journal.h; empty in a schema from before it */
};

extern const database_schema store_schema;

/* For opening: applies any journal that the last stop left; and notes the token for the next. */
bool journal_apply(store *store, reason *why);
void journal_read_token(store *store);

/* The SQL functions that changes and queries may call. */
void store_add_functions(store *store);

/* Each stores the bytes under their id, unless they are there already. They accept NULL. */
void store_put_scan(change *change, blob *scan);
void store_put_world(change *change, blob *world);

/* Two columns: the scan's bytes, and the zones. */
stored_scene store_take_scene(query *row);

/* Within a transaction. */
void store_prune_replays(store *store);
bool store_take_replay(store *store, int64_t match_id, buffer *replay);

/* Ends a look-up's transaction. `why` already says what is missing, and a failure replaces that. */
store_lookup store_end_lookup(store *store, bool is_found, reason *why);
