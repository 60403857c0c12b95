/* Estimates the server's match clock: the client's own clock plus an offset, both in ticks.
 *
 * 1. Each packet gives a measurement: the offset that would have been just enough for it. A player needs at
 *    least that, so that its input is not late; a spectator at most that, so that it never lacks a snapshot.
 * 2. The target is enough for 49 in 50 of the recent measurements. That covers jitter, the usual loss and
 *    clock skew, and ignores a blackout.
 * 3. Over TCP, a loss delays several packets but gives only one measurement. So the target also covers the
 *    longest recent stall, up to what one retransmission takes, and forgets it slowly.
 * 4. The offset eases toward the target, or jumps if it is far.
 *
 * Measurements do not depend on the offset in use, so nothing can oscillate. */
#pragma once

#include <stdbool.h>

enum { CLOCK_SYNC_WINDOW = 128 }; /* two seconds of snapshots */

typedef enum { CLOCK_SYNC_AHEAD = 1, CLOCK_SYNC_BEHIND = -1 } clock_sync_side;

/* Offsets are held multiplied by `side`, so that more is always safer. */
typedef struct {
    clock_sync_side side;
    double offset, target;
    double updated_at;
    double needs[CLOCK_SYNC_WINDOW]; /* a ring */
    int count, next;
    int far_below;        /* how many in a row were far under the target */
    double longest_stall; /* that it is to cover; 0, until its owner sets it, for none */
    double stall;
} clock_sync;

/* From a first guess, which measurements soon replace. */
clock_sync clock_sync_start(clock_sync_side side, double now, double offset);

void clock_sync_measure(clock_sync *clock_sync, double needed_offset);

/* Eases toward the target, or jumps if it is far, and returns the offset to use now. */
double clock_sync_update(clock_sync *clock_sync, double now);
