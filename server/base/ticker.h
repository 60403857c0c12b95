/* Calls a function 120 times a second on a libuv loop, and keeps account of how well it manages.
 * It follows the monotonic clock, so setting the wall clock disturbs nothing. */
#pragma once

#include <uv.h>

enum { TICKER_BUCKET_COUNT = 7 };

/* The upper bounds of the histogram of tick times. */
extern const double ticker_bucket_seconds[TICKER_BUCKET_COUNT];

typedef struct {
    uint64_t ticks;
    uint64_t late;                         /* started more than a tick after they were due */
    uint64_t buckets[TICKER_BUCKET_COUNT]; /* cumulative, as Prometheus wants them */
    double busy_seconds;
} ticker_stats;

typedef struct {
    uv_timer_t timer;
    void (*tick)(void *context);
    void *context;
    uint64_t epoch_ns, ticks_since_epoch;
    ticker_stats stats;
} ticker;

void ticker_start(ticker *ticker, uv_loop_t *loop, void (*tick)(void *context), void *context);
void ticker_stop(ticker *ticker);
