/* One seat's inputs, waiting for their ticks.
 *
 * The server takes exactly one for each of its own ticks, so a client gains nothing by running fast, by
 * sending more, or by naming another time: the past is not replayed, the far future is dropped, and the first
 * word on a tick is the last. */
#pragma once

#include "proto/message.h"

enum {
    INPUT_QUEUE_TICKS = 128,
    INPUT_HOLD_TICKS = TICKS_PER_SECOND / 4, /* a missing input repeats the last for this long, then fades */
};

typedef struct {
    uint64_t due, late;
} input_counts;

typedef struct {
    struct {
        uint32_t tick_after; /* so that zero means empty */
        game_input input;
    } slots[INPUT_QUEUE_TICKS];
    uint32_t wanted; /* one past the newest tick that has come */
    game_input held;
    uint32_t ticks_held;

    bool has_arrival;
    input_arrival arrival;
} input_queue;

/* `now` is the tick that the server will step next. */
void input_queue_put(input_queue *queue, uint32_t now, uint32_t tick, game_input input);

/* Sets `*is_late` if the tick's own input has not come. */
game_input input_queue_take(input_queue *queue, const game *game, uint32_t tick, bool *is_late);
