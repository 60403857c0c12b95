#include "server/base/ticker.h"

#include "common/games/game.h"
#include "server/base/log.h"

#define SECOND_NS UINT64_C(1000000000)
#define MILLISECOND_NS UINT64_C(1000000)
#define TICK_NS (SECOND_NS / TICKS_PER_SECOND)

/* After a longer stall the missed ticks are dropped: racing through them would only throw the cars about. */
#define LONGEST_CATCH_UP_NS (SECOND_NS / 4)

const double ticker_bucket_seconds[TICKER_BUCKET_COUNT] = {0.0001, 0.00025, 0.0005, 0.001,
                                                           0.002,  0.004,   0.008};

static uint64_t due_ns(const ticker *ticker) {
    return ticker->epoch_ns + ticker->ticks_since_epoch * SECOND_NS / TICKS_PER_SECOND;
}

static void run_tick(ticker *ticker, uint64_t now) {
    uint64_t delay = now - due_ns(ticker);
    if (delay > LONGEST_CATCH_UP_NS) {
        log_line(LOG_WARNING, "the server stalled for %.2f s; is the machine overloaded?",
                 (double)delay / 1e9);
        ticker->epoch_ns += delay;
    }
    ticker->tick(ticker->context);
    if (++ticker->ticks_since_epoch == TICKS_PER_SECOND) {
        ticker->epoch_ns += SECOND_NS;
        ticker->ticks_since_epoch = 0;
    }

    ticker_stats *stats = &ticker->stats;
    double seconds = (double)(uv_hrtime() - now) / 1e9;
    stats->ticks++;
    stats->late += delay > TICK_NS;
    stats->busy_seconds += seconds;
    for (int i = 0; i < TICKER_BUCKET_COUNT; i++) {
        stats->buckets[i] += seconds <= ticker_bucket_seconds[i];
    }
}

/* At most one tick for each turn of the loop, so that HTTP and signals get theirs even when ticks overrun.
 * libuv 1.44 runs a timer of 0 ms again at once, so the wait is never less than 1. */
static void on_timer(uv_timer_t *timer) {
    ticker *ticker = timer->data;
    uint64_t now = uv_hrtime();
    if (now >= due_ns(ticker)) {
        run_tick(ticker, now);
        now = uv_hrtime();
    }
    uint64_t wait_ns = due_ns(ticker) > now ? due_ns(ticker) - now : 1;
    uv_update_time(timer->loop);
    uv_timer_start(timer, on_timer, (wait_ns + MILLISECOND_NS - 1) / MILLISECOND_NS, 0);
}

void ticker_start(ticker *ticker, uv_loop_t *loop, void (*tick)(void *context), void *context) {
    ticker->tick = tick;
    ticker->context = context;
    ticker->epoch_ns = uv_hrtime();
    uv_timer_init(loop, &ticker->timer);
    ticker->timer.data = ticker;
    uv_timer_start(&ticker->timer, on_timer, 0, 0);
}

void ticker_stop(ticker *ticker) {
    uv_close((uv_handle_t *)&ticker->timer, NULL);
}
