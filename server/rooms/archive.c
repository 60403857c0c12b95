#include "server/rooms/archive.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/daemon/log.h"

enum { SETTINGS_VERSION = 1, LAYOUT_VERSION = 1, FRAME_VERSION = 1, SAVE_DELAY_TICKS = TICKS_PER_SECOND };

/* The first failure is news; the retries are not. */
static void log_failure(int *attempts, const char *room, const char *what, const reason *why) {
    log_line(++*attempts == 1 ? LOG_ERROR : LOG_DEBUG, "%s: cannot save %s yet, and will keep trying: %s",
             room, what, why->text);
}

static bool save_result(job *job) {
    result_job *result = (result_job *)job;
    if (result->replay.size == 0) {
        replay_recorder_finish(result->recorder, &result->world->bytes, result->entrants, result->last_state,
                               &result->replay);
    }
    reason why;
    if (!store_save_match(result->store, &result->match, &result->world->bytes, &result->replay, &why)) {
        result->match.id = 0;
        log_failure(&result->attempts, result->match.room, "the result", &why);
        return false;
    }
    log_line(LOG_INFO, "%s: saved the result as match %" PRId64, result->match.room, result->match.id);
    return true;
}

static void destroy_result(job *job) {
    result_job *result = (result_job *)job;
    if (result->match.id == 0) {
        log_line(LOG_ERROR, "%s: stopping with a result that could not be saved", result->match.room);
    }
    replay_recorder_free(result->recorder);
    free(result->recorder);
    free(result->last_state);
    buffer_free(&result->replay);
    blob_release(result->world);
    free(result);
}

static void list_by_place(const entrant entrants[MAX_SEATS], stored_match *match) {
    for (uint32_t place = 1; place <= MAX_SEATS; place++) {
        int seat = entrant_in_place(entrants, place);
        if (seat != NO_SEAT) {
            stored_player *player = &match->players[match->player_count++];
            player->seat = (uint32_t)seat;
            player->is_rival = entrants[seat].is_rival;
            player->standing = entrants[seat].standing;
            text_copy(player->name, sizeof player->name, entrants[seat].name);
        }
    }
}

result_job *archive_save_result(archive *archive, const char *room, const match_status *status, match *match,
                                blob *world) {
    result_job *result = memory_new(1, sizeof *result);
    *result = (result_job){
        .job = {.lane = LANE_STORAGE, .work = save_result, .destroy = destroy_result},
        .store = archive->store,
        .match = {.rules_version = match->game->rules_version, .goal = status->goal, .ended_at = time(NULL)},
        .world = blob_retain(world),
        .recorder = match->recorder,
        .last_state = memory_copy(match->state, 1, match->game->state_size),
    };
    match->recorder = NULL;
    text_copy(result->match.room, sizeof result->match.room, room);
    text_copy(result->match.game, sizeof result->match.game, match->game->name);
    memcpy(result->entrants, status->entrants, sizeof result->entrants);
    list_by_place(status->entrants, &result->match);
    jobs_submit(archive->jobs, &result->job);
    return result;
}

typedef struct {
    job job;
    store *store;
    stored_room room; /* its scene and world are the blobs' bytes */
    blob *scene, *world;
    char new_name[NAME_SIZE];
    int attempts;
} room_job;

static bool save_room(job *job) {
    room_job *save = (room_job *)job;
    reason why;
    bool is_saved = store_save_room(save->store, &save->room, &why);
    if (!is_saved) {
        log_failure(&save->attempts, save->room.name, "the room", &why);
    }
    return is_saved;
}

/* Not retried, because a new room may have the name by then. The old one comes back empty, and closes again.
 */
static bool delete_room(job *job) {
    room_job *deletion = (room_job *)job;
    reason why;
    if (!store_delete_room(deletion->store, deletion->room.name, &why)) {
        log_line(LOG_WARNING, "%s: cannot forget the room: %s", deletion->room.name, why.text);
    }
    return true;
}

/* Not retried either. The room's next save has the new name, and the old one comes back beside it. */
static bool rename_room(job *job) {
    room_job *renaming = (room_job *)job;
    reason why;
    if (!store_rename_room(renaming->store, renaming->room.name, renaming->new_name, &why)) {
        log_line(LOG_WARNING, "%s: cannot forget its old name: %s", renaming->new_name, why.text);
    }
    return true;
}

static void destroy_room_job(job *job) {
    room_job *room = (room_job *)job;
    blob_release(room->scene);
    blob_release(room->world);
    buffer_free(&room->room.layout);
    buffer_free(&room->room.settings);
    free(room);
}

static room_job *new_room_job(const archive *archive, const char *name, bool (*work)(job *job)) {
    room_job *room = memory_new(1, sizeof *room);
    room->job = (job){.lane = LANE_STORAGE, .work = work, .destroy = destroy_room_job};
    room->store = archive->store;
    text_copy(room->room.name, sizeof room->room.name, name);
    return room;
}

static void wire_version(wire *wire, uint32_t expected) {
    uint32_t version = expected;
    wire_bits(wire, &version, 8);
    wire_require(wire, version == expected);
}

static bool wire_stored_layout(wire *wire, layout *layout) {
    wire_version(wire, LAYOUT_VERSION);
    wire_layout(wire, layout);
    return wire_finish(wire);
}

void archive_encode_layout(layout layout, buffer *bytes) {
    wire writer = wire_appender(bytes);
    wire_stored_layout(&writer, &layout);
}

bool archive_decode_layout(const buffer *bytes, layout *layout) {
    wire reader = wire_reader(bytes->data, bytes->size);
    return wire_stored_layout(&reader, layout);
}

static bool wire_stored_settings(wire *wire, room_settings *settings, game_options *options) {
    wire_version(wire, SETTINGS_VERSION);
    wire_room_settings(wire, settings);
    wire_game_options(wire, options);
    return wire_finish(wire);
}

void archive_encode_settings(room_settings settings, game_options options, buffer *bytes) {
    wire writer = wire_appender(bytes);
    wire_stored_settings(&writer, &settings, &options);
}

bool archive_decode_settings(const buffer *bytes, room_settings *settings, game_options *options) {
    wire reader = wire_reader(bytes->data, bytes->size);
    return wire_stored_settings(&reader, settings, options);
}

job *archive_save_room(archive *archive, const room_record *record) {
    room_job *save = new_room_job(archive, record->name, save_room);
    text_copy(save->room.game, sizeof save->room.game, record->game->name);
    text_copy(save->room.bay, sizeof save->room.bay, record->bay);
    save->room.is_kept = record->is_kept;
    save->scene = blob_retain(record->scene);
    save->world = blob_retain(record->world);
    save->room.scene = save->scene ? save->scene->bytes : (buffer){0};
    save->room.world = save->world ? save->world->bytes : (buffer){0};
    archive_encode_layout(*record->layout, &save->room.layout);
    archive_encode_settings(record->settings, record->options, &save->room.settings);
    jobs_submit(archive->jobs, &save->job);
    return &save->job;
}

void archive_delete_room(archive *archive, const char *name) {
    job *deletion = &new_room_job(archive, name, delete_room)->job;
    deletion->is_released = true;
    jobs_submit(archive->jobs, deletion);
}

void archive_rename_room(archive *archive, const char *name, const char *new_name) {
    room_job *renaming = new_room_job(archive, name, rename_room);
    text_copy(renaming->new_name, sizeof renaming->new_name, new_name);
    renaming->job.is_released = true;
    jobs_submit(archive->jobs, &renaming->job);
}

typedef struct {
    job job;
    store *store;
    stored_bay bay; /* its scene is the blob's bytes */
    blob *scene;
    int attempts;
} bay_job;

static bool save_bay(job *job) {
    bay_job *save = (bay_job *)job;
    reason why;
    bool is_saved = store_save_bay(save->store, &save->bay, &why);
    if (!is_saved) {
        log_failure(&save->attempts, save->bay.name, "the bay", &why);
    }
    return is_saved;
}

static void destroy_bay_job(job *job) {
    bay_job *save = (bay_job *)job;
    blob_release(save->scene);
    buffer_free(&save->bay.frame);
    free(save);
}

static bool wire_stored_frame(wire *wire, bay_frame *frame) {
    wire_version(wire, FRAME_VERSION);
    wire_bay_frame(wire, frame);
    return wire_finish(wire);
}

bool archive_decode_frame(const buffer *bytes, bay_frame *frame) {
    wire reader = wire_reader(bytes->data, bytes->size);
    return wire_stored_frame(&reader, frame);
}

job *archive_save_bay(archive *archive, const bay_status *bay, const bay_frame *frame, blob *scene) {
    bay_job *save = memory_new(1, sizeof *save);
    save->job = (job){.lane = LANE_STORAGE, .work = save_bay, .destroy = destroy_bay_job};
    save->store = archive->store;
    text_copy(save->bay.name, sizeof save->bay.name, bay->name);
    save->bay.is_locked = bay->is_locked;
    save->scene = blob_retain(scene);
    save->bay.scene = scene ? scene->bytes : (buffer){0};
    if (frame) {
        bay_frame copy = *frame;
        wire writer = wire_appender(&save->bay.frame);
        wire_stored_frame(&writer, &copy);
    }
    jobs_submit(archive->jobs, &save->job);
    return &save->job;
}

/* Not retried, as a room's is not. */
static bool delete_bay(job *job) {
    bay_job *deletion = (bay_job *)job;
    reason why;
    if (!store_delete_bay(deletion->store, deletion->bay.name, &why)) {
        log_line(LOG_WARNING, "%s: cannot forget the bay: %s", deletion->bay.name, why.text);
    }
    return true;
}

void archive_delete_bay(archive *archive, const char *name) {
    bay_job *deletion = memory_new(1, sizeof *deletion);
    deletion->job =
        (job){.lane = LANE_STORAGE, .work = delete_bay, .destroy = destroy_bay_job, .is_released = true};
    deletion->store = archive->store;
    text_copy(deletion->bay.name, sizeof deletion->bay.name, name);
    jobs_submit(archive->jobs, &deletion->job);
}

bool save_timer_is_due(save_timer *timer, uint32_t revision) {
    if (timer->job && timer->job->is_done) {
        job_release(timer->job);
        timer->job = NULL;
    }
    return !timer->job && timer->saved_revision != revision && ++timer->ticks_unsaved >= SAVE_DELAY_TICKS;
}

void save_timer_start(save_timer *timer, job *job, uint32_t revision) {
    job_release(timer->job);
    *timer = (save_timer){.job = job, .saved_revision = revision};
}

static bool load_replay(job *job) {
    replay_job *load = (replay_job *)job;
    store *store = load->archive->store;
    uint32_t seat = 0;
    if (!content_id_is_none(load->record_world) &&
        store_find_record(store, load->record_world, load->record_goal, &load->id, &seat, &load->why) !=
            STORE_FOUND) {
        return true;
    }
    stored_match match;
    buffer bytes = {0};
    if (store_load_match(store, load->id, &match, &bytes, &load->why) == STORE_FOUND) {
        load->replay = blob_create(&bytes);
    }
    buffer_free(&bytes);
    return true;
}

static void destroy_replay_job(job *job) {
    replay_job *load = (replay_job *)job;
    load->archive->reads_pending--;
    blob_release(load->replay);
    free(load);
}

replay_job *archive_load_replay(archive *archive, replay_job wanted, reason *why) {
    if (archive->reads_pending >= ARCHIVE_MAX_READS) {
        reason_set(why, "the server is busy reading other replays; try again in a moment");
        return NULL;
    }
    archive->reads_pending++;
    wanted.job = (job){.lane = LANE_STORAGE, .work = load_replay, .destroy = destroy_replay_job};
    wanted.archive = archive;
    replay_job *load = memory_copy(&wanted, 1, sizeof wanted);
    jobs_submit(archive->jobs, &load->job);
    return load;
}
