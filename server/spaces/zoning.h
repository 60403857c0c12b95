/* Gives a scan another set of keep-out zones. Its mesh has to be decoded and encoded again, so this is a job.
 */
#pragma once

#include "common/scene/scene.h"
#include "server/base/blob.h"
#include "server/base/jobs.h"

typedef struct {
    job job;
    blob *whole;
    scene zones;

    buffer bytes; /* once the job is done, for its owner to take */
    content_id id;
} zoning_job;

/* Copies the keep-outs of `zones`. */
zoning_job *zoning_start(jobs *jobs, blob *whole, const scene *zones);

/* Replaces the target's keep-outs with copies of these. */
void zoning_apply(scene *target, const scene *zones);
