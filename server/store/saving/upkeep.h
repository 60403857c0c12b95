/* What the store does between changes: it brings the leaderboards' tallies up to date, after midnight or
 * after another program has added results; and it empties the write-ahead log of an erased name, if a reader
 * was in the way at the time. */
#pragma once

#include "server/store/saving/saver.h"

/* All of it at once, for the start. If the disk refuses, the steps do it later. */
void upkeep_catch_up(store *store);

typedef struct upkeep_job upkeep_job;

/* Zeroed, it is ready. */
typedef struct {
    upkeep_job *running;
    uint32_t ticks_idle;
} upkeep;

/* Does it in short steps on the worker that writes, about every second, while no change waits. */
void upkeep_tick(upkeep *upkeep, const saver *saver);
void upkeep_stop(upkeep *upkeep);
