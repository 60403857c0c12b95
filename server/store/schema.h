/* The store's tables, and what the files that query them share. Only server/store includes this. */
#pragma once

#include "proto/medals.h"
#include "server/base/name.h"
#include "server/store/sqlite/query.h"
#include "server/store/stored_guests.h"

struct store {
    database database;
    int64_t replay_limit;   /* in bytes; 0: none */
    char journal_token[33]; /* see journal.h; empty in a schema from before it */
    const name_filter *names;
    bool has_erased_in_log; /* perhaps */
};

extern const database_schema store_schema;

/* For opening: applies any journal that the last stop left; and notes the token for the next. */
bool journal_apply(store *store, reason *why);
bool journal_disown(store *store, reason *why); /* instead: gives it a token that no journal names */
void journal_read_token(store *store);
bool journal_is_waiting(const store *store);

/* The SQL functions that changes and queries may call. */
void store_add_functions(store *store);
void store_add_guest_functions(store *store);

/* Each stores the bytes under their id, unless they are there already. They accept NULL. */
void store_put_scan(change *change, blob *scan);
void store_put_world(change *change, blob *world);

/* Two columns: the scan's bytes, and the zones. */
stored_scene store_take_scene(query *row);

/* The columns of a row of `players` that store_take_name reads. */
#define PLAYER_NAME_COLUMNS "players.name, guest_id, (SELECT number FROM guests WHERE guests.id = guest_id)"
player_name store_take_name(query *row);

/* Three columns: the assist, the handicap and the paint. */
guest_preferences store_take_preferences(query *row);

/* A merged guest's row keeps its id, its code, and the moment that tells it from another venue's. An erased
 * one's loses the code too. */
#define GUEST_BLANK                                                                               \
    "name = '', number = 0, is_by_name = 0, is_hidden = 0, assist = 0, handicap = 0, paint = 0, " \
    "has_driven = 0, seen_at = 0"
#define GUEST_ERASED GUEST_BLANK ", code = '', renames = 0, is_erased = 1"

typedef enum { WIPE_EVERYONE, WIPE_BUT_GUESTS } wipe_scope;

/* Overwrites the name with this key wherever it is stored. The change's answer is how many results had it. */
void store_wipe_name(change *change, const char *key, wipe_scope scope);

/* Within a transaction. */
void store_apply(store *store, change *change);
void store_prune_replays(store *store);
bool store_take_replay(store *store, int64_t match_id, buffer *replay);

/* Ends a look-up's transaction. `why` already says what is missing, and a failure replaces that. */
store_lookup store_end_lookup(store *store, bool is_found, reason *why);

game_division store_take_division(query *row);

/* Five columns: the place, whether it finished, the score, the time and the best. */
game_standing store_take_standing(query *row);

/* Three columns, from bronze to gold. */
medal_times store_take_medals(query *row);
