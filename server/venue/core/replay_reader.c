#include "server/venue/core/replay_reader.h"

static void load_replay(job *job) {
    replay_job *load = (replay_job *)job;
    store *store = load->reader->store;
    uint32_t seat = 0;
    if (!content_id_is_none(load->record_world) &&
        store_find_record(store, load->record_world, load->record_goal, &load->id, &seat, &load->why) !=
            STORE_FOUND) {
        return;
    }
    stored_match match;
    buffer bytes = {0};
    if (store_load_match(store, load->id, &match, &bytes, &load->why) == STORE_FOUND) {
        load->replay = blob_create(&bytes);
    }
    buffer_free(&bytes);
}

static void destroy(job *job) {
    replay_job *load = (replay_job *)job;
    load->reader->pending_count--;
    blob_release(load->replay);
    free(load);
}

replay_job *replay_reader_start(replay_reader *reader, replay_job wanted, reason *why) {
    if (reader->pending_count >= REPLAY_MAX_READS) {
        reason_set(why, "the server is busy reading other replays; try again in a moment");
        return NULL;
    }
    reader->pending_count++;
    wanted.job = (job){.lane = LANE_READING, .work = load_replay, .destroy = destroy};
    wanted.reader = reader;
    replay_job *load = memory_copy(&wanted, 1, sizeof wanted);
    jobs_submit(reader->jobs, &load->job);
    return load;
}
