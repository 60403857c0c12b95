/* One seat's inputs, waiting for their ticks.
 *
 * The server takes exactly one for each of its own ticks, so a client gains nothing by running fast, by
 * sending more, or by naming another time: the past is not replayed, the far future is dropped, and the first
 * word on a tick is the last. Only a claim can speak of the past, and the game judges those. */
#pragma once

#include "proto/net/message.h"
#include "proto/stored/frame_codec.h"

enum {
    INPUT_HOLD_TICKS = TICKS_PER_SECOND / 4, /* a missing input repeats the last for this long, then fades */
    CLAIM_SPACING_TICKS = TICKS_PER_SECOND / 10, /* so that no seat can swell the snapshots with claims */
};

typedef struct {
    uint64_t due, late;
} input_counts;

typedef struct {
    uint32_t tick;
    game_input input;
} dated_input;

typedef struct {
    bool has_arrival;
    input_arrival arrival;

    uint32_t wanted; /* one past the newest tick that has come */
    game_input held;
    uint32_t ticks_held;

    /* Oldest first. There are seldom more than four, so moving them up keeps to a few cache lines where a
     * ring would visit them all. */
    uint32_t waiting_count;
    dated_input waiting[MAX_LEAD_TICKS + 1];

    dated_claim claim;     /* waiting for its frame */
    uint32_t claim_wanted; /* one past the tick of the newest that has come */
    uint32_t next_claim_tick;
} input_queue;

/* `now` is the tick that the server will step next. */
void input_queue_put(input_queue *queue, uint32_t now, uint32_t tick, game_input input);

/* For every tick in turn. Sets `*is_late` if the tick's own input has not come. */
game_input input_queue_take(input_queue *queue, const game *game, uint32_t tick, bool *is_late);

/* A client repeats a claim until it sees it in a frame. Only the first copy counts. */
void input_queue_put_claim(input_queue *queue, uint32_t now, const dated_claim *dated);

/* Adds the waiting claim to the frame of `tick`, if it is due and there is room. */
void input_queue_take_claim(input_queue *queue, uint32_t tick, int seat, game_frame *frame);
