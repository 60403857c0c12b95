#include "server/store/saving/upkeep.h"

#include "server/store/tally.h"

struct upkeep_job {
    job job;
    store *store;
    bool has_more;
};

/* False once there is nothing that it can do for now. */
static bool step(store *store, int64_t most_matches) {
    database *database = &store->database;
    reason why; /* a disk that refuses is the saver's to report */
    if (store->has_erased_in_log) {
        store->has_erased_in_log = !database_empty_log(database, false);
    }
    database_begin(database, DATABASE_READ);
    bool is_behind = tally_is_behind(store);
    if (!database_commit(database, &why) || !is_behind) {
        return false;
    }
    database_begin(database, DATABASE_WRITE);
    tally_catch_up(store, most_matches);
    return database_commit(database, &why);
}

/* Rows land all over the tables, so it pays to hold more pages than SQLite's usual 2 MB for a while. */
void upkeep_catch_up(store *store) {
    sqlite3_exec(store->database.handle, "PRAGMA cache_size = -16000", NULL, NULL, NULL);
    step(store, INT64_MAX);
    sqlite3_exec(store->database.handle, "PRAGMA cache_size = -2000; PRAGMA shrink_memory", NULL, NULL, NULL);
}

static void tidy(job *job) {
    upkeep_job *self = (upkeep_job *)job;
    self->has_more = step(self->store, TALLY_STEP_MATCHES);
}

static void destroy(job *job) {
    free(job);
}

void upkeep_tick(upkeep *upkeep, const saver *saver) {
    if (upkeep->running && upkeep->running->job.is_done) {
        upkeep->ticks_idle = upkeep->running->has_more ? TICKS_PER_SECOND : 0;
        upkeep_stop(upkeep);
    }
    if (upkeep->running || ++upkeep->ticks_idle < TICKS_PER_SECOND || saver->first) {
        return;
    }
    const upkeep_job wanted = {{.lane = LANE_WRITING, .work = tidy, .destroy = destroy},
                               .store = saver->store};
    upkeep->running = memory_copy(&wanted, 1, sizeof wanted);
    jobs_submit(saver->jobs, &upkeep->running->job);
}

void upkeep_stop(upkeep *upkeep) {
    job_abandon((job *)upkeep->running);
    upkeep->running = NULL;
}
