#include "server/spaces/archive.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/base/log.h"
#include "server/store/stored_formats.h"

bool archive_fail(const job *job, const char *owner, const char *what, const reason *why) {
    log_line(job->has_failed ? LOG_DEBUG : LOG_ERROR, "%s: cannot save %s yet, and will keep trying: %s",
             owner, what, why->text);
    return false;
}

/* Of a room or of a bay. The record's scene and world are the blobs' bytes. */
typedef struct {
    job job;
    store *store;
    stored_room room;
    stored_bay bay;
    blob *scene, *world;
} save_job;

static void destroy_save(job *job) {
    save_job *save = (save_job *)job;
    blob_release(save->scene);
    blob_release(save->world);
    buffer_free(&save->room.layout);
    buffer_free(&save->room.settings);
    buffer_free(&save->bay.frame);
    free(save);
}

static save_job *new_save(const archive *archive, bool (*work)(job *job)) {
    save_job *save = memory_new(1, sizeof *save);
    save->job = (job){.lane = LANE_STORAGE, .work = work, .destroy = destroy_save};
    save->store = archive->store;
    return save;
}

static buffer borrow(blob *lender, blob **held) {
    *held = blob_retain(lender);
    return lender ? lender->bytes : (buffer){0};
}

static bool save_room(job *job) {
    save_job *save = (save_job *)job;
    reason why;
    return store_save_room(save->store, &save->room, &why) ||
           archive_fail(job, save->room.name, "the room", &why);
}

job *archive_save_room(archive *archive, const room_record *record) {
    save_job *save = new_save(archive, save_room);
    stored_room *room = &save->room;
    text_copy(room->name, sizeof room->name, record->name);
    text_copy(room->game, sizeof room->game, record->game->name);
    text_copy(room->bay, sizeof room->bay, record->bay);
    room->is_kept = record->is_kept;
    room->scene = borrow(record->scene, &save->scene);
    room->world = borrow(record->world, &save->world);
    stored_layout_encode(*record->layout, &room->layout);
    stored_settings_encode(record->settings, record->options, &room->settings);
    jobs_submit(archive->jobs, &save->job);
    return &save->job;
}

static bool save_bay(job *job) {
    save_job *save = (save_job *)job;
    reason why;
    return store_save_bay(save->store, &save->bay, &why) ||
           archive_fail(job, save->bay.name, "the bay", &why);
}

job *archive_save_bay(archive *archive, const bay_status *bay, const bay_frame *frame, blob *scene) {
    save_job *save = new_save(archive, save_bay);
    text_copy(save->bay.name, sizeof save->bay.name, bay->name);
    save->bay.is_locked = bay->is_locked;
    save->bay.scene = borrow(scene, &save->scene);
    if (frame) {
        stored_marks_encode(*frame, &save->bay.frame);
    }
    jobs_submit(archive->jobs, &save->job);
    return &save->job;
}

typedef bool store_deletion(store *store, const char *name, reason *why);

typedef struct {
    job job;
    store *store;
    store_deletion *deletion; /* NULL to rename a room */
    char name[NAME_SIZE], new_name[NAME_SIZE];
} forgetting_job;

static bool forget(job *job) {
    forgetting_job *self = (forgetting_job *)job;
    reason why;
    bool is_gone = self->deletion ? self->deletion(self->store, self->name, &why)
                                  : store_rename_room(self->store, self->name, self->new_name, &why);
    if (!is_gone) {
        log_line(LOG_WARNING, "%s: will be back after a restart: %s", self->name, why.text);
    }
    return true;
}

static void destroy_forgetting(job *job) {
    free(job);
}

static void start_forgetting(archive *archive, store_deletion *deletion, const char *name,
                             const char *new_name) {
    forgetting_job *self = memory_new(1, sizeof *self);
    self->job =
        (job){.lane = LANE_STORAGE, .work = forget, .destroy = destroy_forgetting, .is_released = true};
    self->store = archive->store;
    self->deletion = deletion;
    text_copy(self->name, sizeof self->name, name);
    text_copy(self->new_name, sizeof self->new_name, new_name);
    jobs_submit(archive->jobs, &self->job);
}

void archive_rename_room(archive *archive, const char *name, const char *new_name) {
    start_forgetting(archive, NULL, name, new_name);
}

void archive_delete_room(archive *archive, const char *name) {
    start_forgetting(archive, store_delete_room, name, "");
}

void archive_delete_bay(archive *archive, const char *name) {
    start_forgetting(archive, store_delete_bay, name, "");
}
