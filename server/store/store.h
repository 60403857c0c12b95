/* What outlives the daemon, in SQLite.
 *
 * To write, the store_put_ functions add statements to a change, which store_commit carries out. Every
 * function that takes a store blocks, so the daemon calls them on workers, one thread to a store at a time.
 * Scenes, worlds, layouts and replays are kept as versioned bytes. */
#pragma once

#include "common/games/game.h"
#include "server/base/name.h"
#include "server/store/sqlite/change.h"

typedef struct store store;

/* Creates the file or migrates it. One that is damaged or from a newer version is refused and left untouched.
 */
store *store_open(const char *path, reason *why);

/* For queries, beside the connection that writes. Neither creates nor migrates. */
store *store_open_read_only(const char *path, reason *why);
void store_close(store *store);

/* Checks every page of a file, which a daemon may be using, and writes one moment of it to a new one. */
bool store_copy(const char *from, const char *to, reason *why);

/* For a copy that goes into use: changes that were left waiting for its original will not be applied to it.
 */
bool store_make_distinct(const char *path, reason *why);

typedef enum { STORE_FOUND, STORE_MISSING, STORE_FAILED } store_lookup;

/* Commits any changes that the last stop left in a journal, and otherwise leaves the file as it is. One that
 * store_open would refuse is missing. */
store_lookup store_settle(const char *path, reason *why);

/* True means that it survives a power cut. Otherwise nothing has changed, and `why` has the bare cause. */
bool store_commit(store *store, change *change, reason *why);

typedef struct {
    uint64_t file_bytes, free_bytes;
} store_condition;

/* Unlike the rest, this may be called from any thread, and waits for no transaction. */
store_condition store_check_condition(const store *store);

/* A scan, and the keep-out zones that are kept beside it. */
typedef struct {
    blob *scan;  /* or NULL */
    blob *zones; /* NULL for those that came with the scan */
} stored_scene;

void stored_scene_free(stored_scene *scene);

/* Each buffer may be empty. */
typedef struct {
    char name[NAME_SIZE];
    char game[GAME_NAME_SIZE];
    buffer settings;
    stored_scene scene;
    blob *world; /* or NULL */
    buffer layout;
    char bay[NAME_SIZE]; /* or empty */
    bool is_kept, is_locked;
    buffer draft; /* a layout that was asked for, and is not built yet */
} stored_room;

/* Adds or replaces. A scan or world goes when its last user does. */
void store_put_room(change *change, const stored_room *room);
void store_delete_room(change *change, const char *name);
void store_rename_room(change *change, const char *name, const char *new_name);

/* Release each with stored_room_free, and the array with free. */
bool store_load_rooms(store *store, stored_room **rooms, size_t *count, reason *why);
void stored_room_free(stored_room *room);

typedef struct {
    char name[NAME_SIZE];
    stored_scene scene;
    buffer frame;            /* may be empty */
    name_text *former_names; /* store_rename_bay adds these, and store_put_bay leaves them alone */
    uint32_t former_name_count;
    bool is_locked;
} stored_bay;

void store_put_bay(change *change, const stored_bay *bay);
void store_delete_bay(change *change, const char *name);
void store_rename_bay(change *change, const char *name, const char *new_name);

/* Release the first `*count` with stored_bay_free, even after a failure. */
bool store_load_bays(store *store, stored_bay *bays, size_t capacity, size_t *count, reason *why);
void stored_bay_free(stored_bay *bay);

typedef struct {
    char name[NAME_SIZE]; /* the player's own as it is saved, and as it is shown once it is read */
    uint32_t guest;       /* or 0 */
    player_name own_name; /* once it is read */
    uint32_t seat;
    bool is_rival; /* driven by the server */
    game_standing standing;
} stored_player;

typedef struct {
    int64_t id; /* rises with each match saved */
    char room[NAME_SIZE];
    char game[GAME_NAME_SIZE];
    uint32_t rules_version, goal;
    content_id world; /* covers the track and the tuning, so records are kept for each */
    int64_t ended_at; /* seconds since 1970 */
    bool has_level;
    int32_t level;                    /* its mode, or the least that its level was: see card.h */
    stored_player players[MAX_SEATS]; /* by place */
    uint32_t player_count;
} stored_match;

/* Takes the replay. The scene's outline, which may be NULL, is kept for as long as that is. The change's
 * answer is the match's id. */
void store_put_match(change *change, const stored_match *match, blob *world, blob *outline, buffer *replay);

/* From now on, saving a match deletes the oldest replays that do not fit. The newest stays, and so does the
 * record on each world that a room or a saved track has. */
void store_limit_replays(store *store, uint64_t bytes);

/* Newest first, from those with an id under `before` (0: from the newest). */
bool store_list_matches(store *store, int64_t before, stored_match *matches, size_t capacity, size_t *count,
                        reason *why);

/* The same, of those that one guest played in. */
bool store_list_guest_matches(store *store, uint32_t guest, int64_t before, stored_match *matches,
                              size_t capacity, size_t *count, reason *why);

/* Id 0 means the newest match. One whose replay has gone is missing. `why` is set unless it is found. */
store_lookup store_load_match(store *store, int64_t id, stored_match *match, buffer *replay, reason *why);

/* Of the scene that a replay was played in. `*outline` is NULL if it has none. */
bool store_load_outline(store *store, int64_t match_id, blob **outline, reason *why);

/* What the finishes that compete for one record have in common. */
typedef struct {
    content_id world;
    uint32_t goal;
    game_division division;
    bool has_mode;
    int32_t mode;
} record_key;

/* The match, and the seat in it, of the quickest finish by a player (not a rival), of those that still have a
 * replay. */
store_lookup store_find_record(store *store, const record_key *key, int64_t *id, uint32_t *seat, reason *why);
