#include "server/base/jobs.h"

#include "common/games/game.h"

enum { RETRY_TICKS = 2 * TICKS_PER_SECOND };

/* Several planners, so that one room's hopeless layout does not stall another's preview. */
static const int lane_widths[LANE_COUNT] = {
    [LANE_PLANNING] = JOBS_MAX_RUNNING - 2, [LANE_BULKY] = 1, [LANE_STORAGE] = 1};

static void list_push(job_list *list, job *job) {
    job->next = NULL;
    *(list->first ? &list->last->next : &list->first) = job;
    list->last = job;
}

static job *list_pop(job_list *list) {
    job *job = list->first;
    list->first = job->next;
    return job;
}

static void start_waiting(jobs *jobs, job_lane lane) {
    while (jobs->waiting[lane].first && jobs->running[lane] < lane_widths[lane]) {
        job *job = list_pop(&jobs->waiting[lane]);
        if (job->is_abandoned) {
            job->destroy(job);
        } else {
            jobs->running[lane]++;
            jobs->runner.start(jobs->runner.context, job);
        }
    }
}

void jobs_submit(jobs *jobs, job *job) {
    list_push(&jobs->waiting[job->lane], job);
    start_waiting(jobs, job->lane);
}

static void note_outcome(jobs *jobs, job *job, bool has_failed) {
    jobs->failing[job->lane] -= job->has_failed;
    job->has_failed = has_failed;
    jobs->failing[job->lane] += job->has_failed;
}

static void finish(job *job) {
    if (job->is_released) {
        job->destroy(job);
    } else {
        job->is_done = true;
    }
}

void jobs_worked(jobs *jobs, job *job, bool succeeded) {
    job_lane lane = job->lane;
    jobs->running[lane]--;
    note_outcome(jobs, job, !succeeded);
    if (job->proved_bulky && lane != LANE_BULKY) {
        job->lane = LANE_BULKY;
        jobs_submit(jobs, job);
    } else if (!succeeded && !jobs->is_stopping) {
        list_push(&jobs->to_retry, job);
    } else {
        finish(job);
    }
    start_waiting(jobs, lane);
}

static void retry_all(jobs *jobs) {
    while (jobs->to_retry.first) {
        job *job = list_pop(&jobs->to_retry);
        if (job->is_withdrawn) {
            note_outcome(jobs, job, false);
            finish(job);
        } else {
            jobs_submit(jobs, job);
        }
    }
}

void jobs_tick(jobs *jobs) {
    if (jobs->to_retry.first && ++jobs->ticks_to_retry >= RETRY_TICKS) {
        jobs->ticks_to_retry = 0;
        retry_all(jobs);
    }
}

void jobs_stop(jobs *jobs) {
    jobs->is_stopping = true;
    retry_all(jobs);
}

void job_release(job *job) {
    if (job && job->is_done) {
        job->destroy(job);
    } else if (job) {
        job->is_released = true;
    }
}

void job_abandon(job *job) {
    if (job) {
        job->is_abandoned = true;
    }
    job_release(job);
}

void job_withdraw(job *job) {
    if (job) {
        job->is_withdrawn = true;
    }
}
