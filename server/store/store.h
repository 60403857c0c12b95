/* What outlives the daemon, in SQLite. Every call blocks, so the daemon makes them on its storage thread;
 * one thread uses a store at a time. A write that returned true survives a power cut.
 * Scenes, worlds, layouts and replays are kept as the versioned bytes that proto/ makes of them. */
#pragma once

#include "common/base/buffer.h"
#include "common/games/game.h"
#include "proto/content_id.h"
#include "proto/limits.h"

typedef struct store store;

/* Creates the file or migrates it. One that is damaged or from a newer version is refused and left untouched.
 */
store *store_open(const char *path, reason *why);

/* For tools, beside a running daemon. Neither creates nor migrates. */
store *store_open_read_only(const char *path, reason *why);
void store_close(store *store);

/* Checks every page of a file, which a daemon may be using, and writes one moment of it to a new one. */
bool store_copy(const char *from, const char *to, reason *why);

typedef struct {
    reason last_failure; /* of a write, without the path; empty if none has failed */
    uint64_t file_bytes, free_bytes;
} store_condition;

/* Unlike the rest, this may be called from any thread, and waits for no transaction. */
store_condition store_check_condition(store *store);

/* Scenes and worlds are named by content_id_of() their bytes. Each buffer may be empty. */
typedef struct {
    char name[NAME_SIZE];
    char game[GAME_NAME_SIZE];
    buffer settings, scene, world, layout;
    char bay[NAME_SIZE]; /* or empty */
    bool is_kept;
} stored_room;

/* Adds or replaces. Scenes and worlds that nothing uses any more are dropped. */
bool store_save_room(store *store, const stored_room *room, reason *why);
bool store_delete_room(store *store, const char *name, reason *why);
bool store_rename_room(store *store, const char *name, const char *new_name, reason *why);

/* Release each with stored_room_free, and the array with free. */
bool store_load_rooms(store *store, stored_room **rooms, size_t *count, reason *why);
void stored_room_free(stored_room *room);

typedef struct {
    char name[NAME_SIZE];
    buffer scene, frame; /* either may be empty */
    bool is_locked;
} stored_bay;

bool store_save_bay(store *store, const stored_bay *bay, reason *why);
bool store_delete_bay(store *store, const char *name, reason *why); /* and its tracks */

/* Release the first `*count` with stored_bay_free, even after a failure. */
bool store_load_bays(store *store, stored_bay *bays, size_t capacity, size_t *count, reason *why);
void stored_bay_free(stored_bay *bay);

typedef struct {
    char name[NAME_SIZE];
    uint32_t seat;
    bool is_rival; /* driven by the server */
    game_standing standing;
} stored_player;

typedef struct {
    int64_t id; /* rises with each match saved */
    char room[NAME_SIZE];
    char game[GAME_NAME_SIZE];
    uint32_t rules_version, goal;
    content_id world;                 /* covers the track and the tuning, so records are kept for each */
    int64_t ended_at;                 /* seconds since 1970 */
    stored_player players[MAX_SEATS]; /* by place */
    uint32_t player_count;
} stored_match;

/* In one transaction with its world and replay. Sets `match->id` and `match->world`. */
bool store_save_match(store *store, stored_match *match, const buffer *world, const buffer *replay,
                      reason *why);

/* From now on, saving a match deletes the oldest replays that do not fit. The newest stays, and so does the
 * record on each world that a room or a saved track has. */
void store_limit_replays(store *store, uint64_t bytes);

/* Newest first, from those with an id under `before` (0: from the newest). */
bool store_list_matches(store *store, int64_t before, stored_match *matches, size_t capacity, size_t *count,
                        reason *why);

typedef enum { STORE_FOUND, STORE_MISSING, STORE_FAILED } store_lookup;

/* Id 0 means the newest match. One whose replay has gone is missing. `why` is set unless it is found. */
store_lookup store_load_match(store *store, int64_t id, stored_match *match, buffer *replay, reason *why);

/* The match, and the seat in it, of the quickest finish by a player (not a rival) on this world and goal,
 * of those that still have a replay. */
store_lookup store_find_record(store *store, content_id world, uint32_t goal, int64_t *id, uint32_t *seat,
                               reason *why);
