#include "server/base/jobs.h"

/* Several planners, so that one room's hopeless layout does not stall another's preview. */
static const int lane_widths[LANE_COUNT] = {[LANE_PLANNING] = JOBS_MAX_RUNNING - 5,
                                            [LANE_BULKY] = 1,
                                            [LANE_WRITING] = 1,
                                            [LANE_READING] = 1,
                                            [LANE_LONG_READING] = 1,
                                            [LANE_SHAPING] = 1};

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

void jobs_worked(jobs *jobs, job *job) {
    job_lane lane = job->lane;
    jobs->running[lane]--;
    if (job->is_released) {
        job->destroy(job);
    } else {
        job->is_done = true;
    }
    start_waiting(jobs, lane);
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
