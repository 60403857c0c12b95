/* Results go in, and replays come out. */
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/base/log.h"
#include "server/spaces/archive.h"

static bool save_result(job *job) {
    result_job *result = (result_job *)job;
    if (result->replay.size == 0) {
        replay_recorder_finish(result->recorder, &result->world->bytes, result->entrants, result->last_state,
                               &result->replay);
    }
    reason why;
    if (!store_save_match(result->store, &result->match, &result->world->bytes, &result->replay, &why)) {
        result->match.id = 0;
        return archive_fail(job, result->match.room, "the result", &why);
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
