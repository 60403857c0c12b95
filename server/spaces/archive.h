/* The store, as jobs on the storage lane. A write that fails, on a full disk or a locked file, is tried again
 * until it succeeds; play goes on meanwhile. */
#pragma once

#include "proto/net/station.h"
#include "server/base/blob.h"
#include "server/base/jobs.h"
#include "server/room/match.h"
#include "server/store/store.h"

typedef struct {
    store *store;
    jobs *jobs;
    int reads_pending;
} archive;

/* `return archive_fail(...)` from a job whose write has failed. The first failure is news; the retries are
 * not. */
bool archive_fail(const job *job, const char *owner, const char *what, const reason *why);

typedef struct {
    job job;
    store *store;
    stored_match match; /* has its id once the job is done */
    blob *world;
    buffer replay;

    replay_recorder *recorder;
    entrant entrants[MAX_SEATS];
    game_state *last_state;
} result_job;

/* Takes the match's recording. */
result_job *archive_save_result(archive *archive, const char *room, const match_status *status, match *match,
                                blob *world);

typedef struct {
    const char *name, *bay;
    const game *game;
    room_settings settings;
    game_options options;
    blob *scene, *world; /* either may be NULL */
    const layout *layout;
    bool is_kept;
} room_record;

job *archive_save_room(archive *archive, const room_record *record);

/* The frame and the scene may be NULL. */
job *archive_save_bay(archive *archive, const bay_status *bay, const bay_frame *frame, blob *scene);

/* These are tried only once, because by a second try another may have the name. After a failure the old one
 * comes back at the next start. */
void archive_rename_room(archive *archive, const char *name, const char *new_name);
void archive_delete_room(archive *archive, const char *name);
void archive_delete_bay(archive *archive, const char *name);

/* Anyone may ask for a read, so only a few may wait in front of a result. */
enum { ARCHIVE_MAX_READS = 16 };

typedef struct {
    job job;
    archive *archive;
    int64_t id;
    content_id record_world; /* if set, the record on this world and goal is wanted, whatever its id */
    uint32_t record_goal;

    blob *replay; /* once the job is done; NULL with a reason */
    reason why;
} replay_job;

/* `wanted` gives the id or the record. NULL if too many reads are waiting. */
replay_job *archive_load_replay(archive *archive, replay_job wanted, reason *why);
