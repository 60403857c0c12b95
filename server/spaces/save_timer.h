/* Saves one thing a second after it changes, and one save at a time: so a dragged marker is not a write for
 * each preview. */
#pragma once

#include "server/base/jobs.h"

/* Zeroed, it is ready. */
typedef struct {
    job *job; /* or NULL */
    uint32_t saved_revision, ticks_unsaved;
} save_timer;

/* Call once a tick. */
bool save_timer_is_due(save_timer *timer, uint32_t revision);
void save_timer_start(save_timer *timer, job *job, uint32_t revision);
