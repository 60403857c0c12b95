/* Slow work, kept off the loop's thread. A job's owner submits it, looks at `is_done` on later ticks, and
 * lets go of it whenever it likes: a job that is still running then cleans up after itself. So nothing ever
 * calls back into a room or a visitor that has gone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    LANE_PLANNING,
    LANE_BULKY,   /* one at a time, because each may take hundreds of megabytes */
    LANE_STORAGE, /* one at a time, in order */
    LANE_COUNT
} job_lane;

typedef struct job job;

/* The first member of a struct that holds the job's inputs and results. */
struct job {
    job_lane lane;
    bool (*work)(job *job);    /* on a worker; false asks to be run again a little later */
    void (*destroy)(job *job); /* on the loop's thread, once it is released and will not run again */
    bool is_done, is_released, is_abandoned, has_failed, is_withdrawn;
    bool proved_bulky; /* `work` sets this to be run again, in LANE_BULKY */
    job *next;
};

/* Runs `job->work` somewhere else, then calls jobs_worked on the loop's thread. */
typedef struct {
    void (*start)(void *context, job *job);
    void *context;
} job_runner;

typedef struct {
    job *first, *last;
} job_list;

typedef struct {
    job_runner runner;
    job_list waiting[LANE_COUNT];
    int running[LANE_COUNT];
    job_list to_retry;
    uint32_t ticks_to_retry;
    uint32_t failing[LANE_COUNT]; /* jobs whose last try failed */
    bool is_stopping;
} jobs;

enum { JOBS_MAX_RUNNING = 5, JOBS_BULKY_SIZE = 4 << 20 };

/* For work on a scan of so many bytes, which takes tens of times that in memory. */
static inline job_lane job_lane_for_scan(size_t size) {
    return size > JOBS_BULKY_SIZE ? LANE_BULKY : LANE_PLANNING;
}

void jobs_submit(jobs *jobs, job *job);
void jobs_worked(jobs *jobs, job *job, bool succeeded);
void jobs_tick(jobs *jobs);

/* From now on nothing is retried, except that what waits for a retry gets one last try at once. */
void jobs_stop(jobs *jobs);

/* Accepts NULL. */
void job_release(job *job);

/* Releases a job that is of no use but to its owner: if it has yet to start, it never does. Accepts NULL. */
void job_abandon(job *job);

/* For a save that later events have made wrong: if it fails, it is not tried again. Accepts NULL. */
void job_withdraw(job *job);
