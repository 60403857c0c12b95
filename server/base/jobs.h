/* Slow work, kept off the loop's thread. A job's owner submits it, looks at `is_done` on later ticks, and
 * lets go of it whenever it likes: a job that is still running then cleans up after itself. So nothing ever
 * calls back into a room or a visitor that has gone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    LANE_PLANNING,
    LANE_BULKY,        /* one at a time, because each may take hundreds of megabytes */
    LANE_WRITING,      /* one at a time, on the connection that writes */
    LANE_READING,      /* likewise on another, so that no query stands in front of a write */
    LANE_LONG_READING, /* and on a third, for queries that may take seconds */
    LANE_SHAPING,      /* one at a time, since the fonts have no lock */
    LANE_COUNT
} job_lane;

typedef struct job job;

/* The first member of a struct that holds the job's inputs and results. */
struct job {
    job_lane lane;
    void (*work)(job *job);    /* on a worker */
    void (*destroy)(job *job); /* on the loop's thread, once it is released and will not run */
    bool is_done, is_released, is_abandoned;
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
} jobs;

enum { JOBS_MAX_RUNNING = 8, JOBS_BULKY_SIZE = 4 << 20 };

/* For work on a scan of so many bytes, which takes tens of times that in memory. */
static inline job_lane job_lane_for_scan(size_t size) {
    return size > JOBS_BULKY_SIZE ? LANE_BULKY : LANE_PLANNING;
}

void jobs_submit(jobs *jobs, job *job);
void jobs_worked(jobs *jobs, job *job);

/* Accepts NULL. */
void job_release(job *job);

/* Releases a job that is of no use but to its owner: if it has yet to start, it never does. Accepts NULL. */
void job_abandon(job *job);
