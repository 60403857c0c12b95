/* What the stages of planning share while they serve one request. */
#pragma once

#include "common/math/rng.h"
#include "server/planner/aims.h"
#include "server/planner/crowd.h"
#include "server/planner/guide.h"
#include "server/planner/site.h"
#include "server/planner/style.h"

typedef struct {
    const site *site;
    const style *style;
    rng rng;
    int64_t work_left; /* in poses searched; other stages charge as much for as long */
    aims aims;
    guide guide;
    crowd crowd;
    troubles troubles;
    lap lap, spare_lap;
} job;

static inline aiming job_aiming(job *job) {
    return (aiming){job->site, &job->lap, &job->aims, &job->guide, job->style->rise_cost};
}
