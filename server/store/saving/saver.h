/* The one way to the disk.
 *
 *     whoever changes something --adds to--> the open change --submit--> the queue --a worker--> committed
 *
 * Changes commit one at a time, in order. One that the disk refuses is tried again every two seconds, and the
 * rest wait behind it, so the database is always the venue as it was at some moment. Play goes on meanwhile.
 */
#pragma once

#include "server/base/jobs.h"
#include "server/store/store.h"

/* `is_saved` is false when the disk refuses, or is very slow. The change is then still on its way. */
typedef void saver_listener(void *context, bool is_saved);

typedef struct saver_wait saver_wait;

/* Zeroed apart from the first two, it is ready. */
typedef struct {
    store *store;
    jobs *jobs;

    change *open;         /* or NULL */
    change *first, *last; /* the queue */
    uint32_t queued_count;
    uint32_t backlog_count; /* of those that a failure held up, once saving works again */
    saver_wait *waits;
    bool is_writing;
    uint32_t ticks_waited; /* since the first was last tried */
    reason failure;        /* of the last try; empty after one that worked */
} saver;

/* Only once its jobs have finished. */
void saver_free(saver *saver);

/* The open change, to add to. */
change *saver_change(saver *saver);

/* Queues the open change, if there is one. */
void saver_submit(saver *saver);

/* Calls the listener once, perhaps at once, about all that has been submitted so far. */
void saver_await(saver *saver, saver_listener *listener, void *context);

void saver_tick(saver *saver);

/* Gives a change that waits for its retry a last try now. Whatever then fails stays in the queue. */
void saver_stop(saver *saver);

/* Once its jobs have finished: keeps what is still queued in a journal, for the next start. False, with what
 * is lost in the log, if there is no room for that anywhere. */
bool saver_keep_unsaved(const saver *saver, reason *why);

/* Why changes are held up, or NULL. */
const char *saver_problem(const saver *saver);

/* How many changes the disk is holding up. One that is only passing through does not count. */
uint32_t saver_unsaved_count(const saver *saver);
