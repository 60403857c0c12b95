#include "server/daemon/pool.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/memory.h"

enum { WORKER_NICENESS = 10 };

typedef struct {
    uv_work_t request;
    jobs *jobs;
    job *job;

} task;

static void work(uv_work_t *request) {
    task *task = request->data;
    /* On Linux this sets the one thread, so that a tick wins the core from a planner. */
    setpriority(PRIO_PROCESS, (id_t)gettid(), WORKER_NICENESS);
    task->job->work(task->job);
}

static void after_work(uv_work_t *request, __attribute__((unused)) int status) {
    task *task = request->data;
    jobs_worked(task->jobs, task->job);
    free(task);
}

static void start(void *context, job *job) {
    pool *pool = context;
    task *task = memory_new(1, sizeof *task);
    task->request.data = task;
    task->jobs = pool->jobs;
    task->job = job;
    uv_queue_work(pool->loop, &task->request, work, after_work);
}

job_runner pool_runner(pool *pool) {
    char size[16];
    snprintf(size, sizeof size, "%d", JOBS_MAX_RUNNING);
    setenv("UV_THREADPOOL_SIZE", size, true); /* libuv has no other way to be told */
    return (job_runner){.start = start, .context = pool};
}
