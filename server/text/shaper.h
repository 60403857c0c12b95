/* Shapes the text that clients have no font for, so that none of them need carry one.
 *
 * It is given only what a client is about to draw, and keeps nothing. So a name that is hidden is never
 * shaped, and one that is erased leaves no trace here. */
#pragma once

#include "proto/net/shaped_text.h"
#include "server/base/blob.h"
#include "server/base/jobs.h"

typedef struct shaper shaper;

shaper *shaper_create(void);

/* Once its jobs have finished. */
void shaper_free(shaper *shaper);

typedef struct {
    job job;
    shaper *shaper;
    char text[SHAPED_TEXT_SIZE];
    blob *shaped; /* encoded, once the job is done */
} shaping_job;

shaping_job *shaper_start(shaper *shaper, jobs *jobs, const char *text);
