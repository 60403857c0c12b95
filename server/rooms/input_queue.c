#include "server/rooms/input_queue.h"

_Static_assert(INPUT_QUEUE_TICKS > (int)MAX_LEAD_TICKS, "the queue holds all that a client may send");

static void note_arrival(input_queue *queue, uint32_t now, uint32_t tick) {
    int64_t spare = (int64_t)tick - now;
    if (!queue->has_arrival || spare < (int64_t)queue->arrival.input_tick - queue->arrival.arrived) {
        queue->arrival = (input_arrival){.input_tick = tick, .arrived = now};
        queue->has_arrival = true;
    }
}

void input_queue_put(input_queue *queue, uint32_t now, uint32_t tick, game_input input) {
    if (tick < queue->wanted || tick > now + MAX_LEAD_TICKS) {
        return;
    }
    queue->wanted = tick + 1;
    note_arrival(queue, now, tick);
    if (tick >= now) {
        queue->slots[tick % INPUT_QUEUE_TICKS].tick_after = tick + 1;
        queue->slots[tick % INPUT_QUEUE_TICKS].input = input;
    } else {
        /* Too late for its own tick, but the best guess at the next one. */
        queue->held = input;
        queue->ticks_held = 0;
    }
}

game_input input_queue_take(input_queue *queue, const game *game, uint32_t tick, bool *is_late) {
    *is_late = queue->slots[tick % INPUT_QUEUE_TICKS].tick_after != tick + 1;
    if (!*is_late) {
        queue->held = queue->slots[tick % INPUT_QUEUE_TICKS].input;
        queue->ticks_held = 0;
    } else if (++queue->ticks_held > INPUT_HOLD_TICKS) {
        queue->held = game->fade_input(queue->held);
    }
    return queue->held;
}
