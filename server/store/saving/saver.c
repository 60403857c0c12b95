#include "server/store/saving/saver.h"

#include <inttypes.h>

#include "server/base/log.h"
#include "server/store/saving/journal.h"

enum {
    RETRY_TICKS = 2 * TICKS_PER_SECOND,
    SLOW_TICKS = 10 * TICKS_PER_SECOND, /* far longer than the largest scan takes to commit */
};

struct saver_wait {
    const change *change;
    saver_listener *listener;
    void *context;
    saver_wait *next;
};

typedef struct {
    job job;
    saver *saver;
    store *store;
    change *change;
    bool is_saved;
    reason why;
} commit_job;

static void try_first(saver *saver);

static bool is_failing(const saver *saver) {
    return saver->failure.text[0] != '\0';
}

/* Those that wait for this change; with NULL, all of them. */
static void tell_listeners(saver *saver, const change *saved) {
    for (saver_wait **place = &saver->waits; *place;) {
        saver_wait *wait = *place;
        if (saved && wait->change != saved) {
            place = &wait->next;
            continue;
        }
        *place = wait->next;
        wait->listener(wait->context, saved != NULL);
        free(wait);
    }
}

static void note_success(saver *saver) {
    if (is_failing(saver)) {
        log_line(LOG_INFO, "saving works again");
        saver->backlog_count = saver->queued_count;
    }
    saver->backlog_count -= saver->backlog_count > 0;
    saver->failure = (reason){0};
    change *saved = saver->first;
    saver->first = saved->next;
    saver->queued_count--;
    saved->is_saved = true;
    if (saved->news.size > 0) {
        log_line(LOG_INFO, "%s %" PRId64, buffer_text(&saved->news), saved->answer);
    }
    tell_listeners(saver, saved);
    change_release(saved);
}

/* The first failure is news; the retries are not. */
static void note_failure(saver *saver, const reason *why) {
    log_line(is_failing(saver) ? LOG_DEBUG : LOG_ERROR, "cannot save %s yet, and will keep trying: %s",
             buffer_text(&saver->first->subjects), why->text);
    saver->failure = *why;
    tell_listeners(saver, NULL);
}

static void commit(job *job) {
    commit_job *self = (commit_job *)job;
    self->is_saved = store_commit(self->store, self->change, &self->why);
}

static void finish_commit(job *job) {
    commit_job *self = (commit_job *)job;
    saver *saver = self->saver;
    saver->is_writing = false;
    saver->ticks_waited = 0;
    if (self->is_saved) {
        note_success(saver);
        try_first(saver);
    } else {
        note_failure(saver, &self->why);
    }
    free(self);
}

static void try_first(saver *saver) {
    if (saver->is_writing || !saver->first) {
        return;
    }
    saver->is_writing = true;
    saver->ticks_waited = 0;
    commit_job *self = memory_new(1, sizeof *self);
    *self = (commit_job){
        .job = {.lane = LANE_WRITING, .work = commit, .destroy = finish_commit, .is_released = true},
        .saver = saver,
        .store = saver->store,
        .change = saver->first,
    };
    jobs_submit(saver->jobs, &self->job);
}

void saver_free(saver *saver) {
    change_release(saver->open);
    while (saver->first) {
        change *unsaved = saver->first;
        saver->first = unsaved->next;
        change_release(unsaved);
    }
}

change *saver_change(saver *saver) {
    if (!saver->open) {
        saver->open = change_create();
    }
    return saver->open;
}

void saver_submit(saver *saver) {
    if (!saver->open) {
        return;
    }
    *(saver->first ? &saver->last->next : &saver->first) = saver->open;
    saver->last = saver->open;
    saver->open = NULL;
    saver->queued_count++;
    if (!is_failing(saver)) {
        try_first(saver);
    }
}

void saver_await(saver *saver, saver_listener *listener, void *context) {
    if (!saver->first || saver_problem(saver)) {
        listener(context, !saver->first);
        return;
    }
    const saver_wait wait = {saver->last, listener, context, saver->waits};
    saver->waits = memory_copy(&wait, 1, sizeof wait);
}

void saver_tick(saver *saver) {
    saver->ticks_waited += saver->first != NULL;
    if (saver->is_writing && saver->ticks_waited == SLOW_TICKS) {
        tell_listeners(saver, NULL);
    } else if (saver->ticks_waited >= RETRY_TICKS) {
        try_first(saver);
    }
}

void saver_stop(saver *saver) {
    try_first(saver);
}

bool saver_keep_unsaved(const saver *saver, reason *why) {
    if (!saver->first) {
        return true;
    }
    journal_path kept;
    if (journal_write(saver->store, saver->first, &kept, why)) {
        log_line(LOG_WARNING, "cannot save, because %s; the next start will save what is kept in %s",
                 saver->failure.text, kept.text);
        return true;
    }
    for (const change *lost = saver->first; lost; lost = lost->next) {
        log_line(LOG_ERROR, "lost: %s", buffer_text(&lost->subjects));
    }
    return refuse(why,
                  "stopped with %u unsaved change%s lost, as listed above (%s), and no room to keep them: %s",
                  saver->queued_count, saver->queued_count == 1 ? "" : "s", saver->failure.text, why->text);
}

const char *saver_problem(const saver *saver) {
    if (is_failing(saver)) {
        return saver->failure.text;
    }
    return saver->ticks_waited >= SLOW_TICKS ? "the disk is not answering" : NULL;
}

uint32_t saver_unsaved_count(const saver *saver) {
    return saver_problem(saver) ? saver->queued_count : saver->backlog_count;
}
