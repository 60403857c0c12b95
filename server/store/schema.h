/* The store's tables, and what the files that query them share. Only server/store includes this. */
#pragma once

#include "server/store/query.h"
#include "server/store/store.h"

struct store {
    database database;
    int64_t replay_limit; /* in bytes; 0: none */
};

extern const database_schema store_schema;

/* Each stores the bytes unless they are there already, and gives their name. Empty bytes are none. */
content_id store_put_scene(store *store, const buffer *scene);
content_id store_put_world(store *store, const buffer *world);

/* Prunes older ones if they then pass the limit. */
void store_put_replay(store *store, int64_t match_id, const buffer *replay);
bool store_take_replay(store *store, int64_t match_id, buffer *replay);

/* Scenes and worlds that no bay, room, saved track or match uses any more. */
void store_drop_unused_content(store *store);

/* Ends a look-up's transaction. `why` already says what is missing, and a failure replaces that. */
store_lookup store_end_lookup(store *store, bool is_found, reason *why);
