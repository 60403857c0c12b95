/* Runs a venue's jobs on libuv's worker threads. */
#pragma once

#include <uv.h>

#include "server/base/jobs.h"

typedef struct {
    uv_loop_t *loop;
    jobs *jobs; /* set it before the first job */
} pool;

job_runner pool_runner(pool *pool);
