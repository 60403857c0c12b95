#include "server/spaces/save_timer.h"

#include "common/games/game.h"

enum { SAVE_DELAY_TICKS = TICKS_PER_SECOND };

bool save_timer_is_due(save_timer *timer, uint32_t revision) {
    if (timer->job && timer->job->is_done) {
        job_release(timer->job);
        timer->job = NULL;
    }
    return !timer->job && timer->saved_revision != revision && ++timer->ticks_unsaved >= SAVE_DELAY_TICKS;
}

void save_timer_start(save_timer *timer, job *job, uint32_t revision) {
    job_release(timer->job);
    *timer = (save_timer){.job = job, .saved_revision = revision};
}
