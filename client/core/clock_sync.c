#include "client/core/clock_sync.h"

#include <math.h>

enum {
    ALLOWED_MISSES = 2, /* in a full window */
    STEP_EVIDENCE = 8,  /* measurements that must agree before the older ones are forgotten */
};

#define MARGIN_TICKS 0.2
#define STALL_FADE_TICKS 0.003 /* for each measurement: a tick in about five seconds */
#define JUMP_TICKS 12.0        /* a tenth of a second: past that, easing would take longer than it is worth */

/* As shares of real time. Being late costs inputs and being early only a little accuracy, so they differ. */
#define EASE_SAFER 0.08
#define EASE_CLOSER 0.02

clock_sync clock_sync_start(clock_sync_side side, double now, double offset) {
    return (clock_sync){
        .side = side, .offset = (int)side * offset, .target = (int)side * offset, .updated_at = now};
}

static double nearly_worst_need(const clock_sync *clock_sync) {
    double worst[ALLOWED_MISSES + 1]; /* in falling order */
    for (int rank = 0; rank <= ALLOWED_MISSES; rank++) {
        worst[rank] = -INFINITY;
    }
    for (int age = 1; age <= clock_sync->count; age++) {
        double need = clock_sync->needs[(clock_sync->next + CLOCK_SYNC_WINDOW - age) % CLOCK_SYNC_WINDOW];
        for (int rank = 0; need > worst[ALLOWED_MISSES] && rank <= ALLOWED_MISSES; rank++) {
            double lesser = need < worst[rank] ? need : worst[rank];
            worst[rank] = need < worst[rank] ? worst[rank] : need;
            need = lesser;
        }
    }
    return worst[clock_sync->count > STEP_EVIDENCE ? ALLOWED_MISSES : 0];
}

/* The least of the last few, which a stall does not reach. */
static double unhindered_need(const clock_sync *clock_sync) {
    double least = INFINITY;
    for (int age = 1; age <= clock_sync->count && age <= STEP_EVIDENCE; age++) {
        least =
            fmin(least, clock_sync->needs[(clock_sync->next + CLOCK_SYNC_WINDOW - age) % CLOCK_SYNC_WINDOW]);
    }
    return least;
}

void clock_sync_measure(clock_sync *clock_sync, double needed_offset) {
    double need = (int)clock_sync->side * needed_offset;
    clock_sync->needs[clock_sync->next] = need;
    clock_sync->next = (clock_sync->next + 1) % CLOCK_SYNC_WINDOW;
    clock_sync->count += clock_sync->count < CLOCK_SYNC_WINDOW;
    clock_sync->far_below = need < clock_sync->target - JUMP_TICKS ? clock_sync->far_below + 1 : 0;
    if (clock_sync->far_below == STEP_EVIDENCE) {
        clock_sync->count = STEP_EVIDENCE;
        clock_sync->far_below = 0;
    }
    double unhindered = unhindered_need(clock_sync);
    double stall = fmax(need - unhindered, clock_sync->stall - STALL_FADE_TICKS);
    clock_sync->stall = fmin(stall, clock_sync->longest_stall);
    clock_sync->target = fmax(nearly_worst_need(clock_sync), unhindered + clock_sync->stall) + MARGIN_TICKS;
}

double clock_sync_update(clock_sync *clock_sync, double now) {
    double elapsed = fmax(now - clock_sync->updated_at, 0.0);
    double error = clock_sync->target - clock_sync->offset;
    clock_sync->offset +=
        fabs(error) > JUMP_TICKS ? error : fmin(fmax(error, -EASE_CLOSER * elapsed), EASE_SAFER * elapsed);
    clock_sync->updated_at = now;
    return (int)clock_sync->side * clock_sync->offset;
}
