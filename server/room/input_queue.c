#include "server/room/input_queue.h"

#include <string.h>

#include "common/base/memory.h"

static void note_arrival(input_queue *queue, uint32_t now, uint32_t tick) {
    int64_t spare = (int64_t)tick - now;
    if (!queue->has_arrival || spare < (int64_t)queue->arrival.input_tick - queue->arrival.arrived) {
        queue->arrival = (input_arrival){.input_tick = tick, .arrived = now};
        queue->has_arrival = true;
    }
}

void input_queue_put(input_queue *queue, uint32_t now, uint32_t tick, game_input input) {
    if (tick < queue->wanted || tick > now + MAX_LEAD_TICKS ||
        queue->waiting_count == COUNT_OF(queue->waiting)) {
        return;
    }
    queue->wanted = tick + 1;
    note_arrival(queue, now, tick);
    if (tick >= now) {
        queue->waiting[queue->waiting_count++] = (dated_input){tick, input};
    } else {
        /* Too late for its own tick, but the best guess at the next one. */
        queue->held = input;
        queue->ticks_held = 0;
    }
}

game_input input_queue_take(input_queue *queue, const game *game, uint32_t tick, bool *is_late) {
    *is_late = queue->waiting_count == 0 || queue->waiting[0].tick != tick;
    if (!*is_late) {
        queue->held = queue->waiting[0].input;
        memmove(queue->waiting, queue->waiting + 1, --queue->waiting_count * sizeof *queue->waiting);
        queue->ticks_held = 0;
    } else if (++queue->ticks_held > INPUT_HOLD_TICKS) {
        queue->held = game->fade_input(queue->held);
    }
    return queue->held;
}

void input_queue_put_claim(input_queue *queue, uint32_t now, const dated_claim *dated) {
    if (dated->is_made && !queue->claim.is_made && dated->tick >= queue->claim_wanted &&
        dated->tick <= now + MAX_LEAD_TICKS) {
        queue->claim = *dated;
        queue->claim_wanted = dated->tick + 1;
    }
}

void input_queue_take_claim(input_queue *queue, uint32_t tick, int seat, game_frame *frame) {
    if (!queue->claim.is_made || tick < queue->claim.tick || tick < queue->next_claim_tick ||
        frame->claim_count == FRAME_MAX_CLAIMS) {
        return;
    }
    uint32_t age = tick - queue->claim.tick;
    game_claim *claim = &frame->claims[frame->claim_count++];
    *claim = queue->claim.claim;
    claim->seat = (uint8_t)seat;
    claim->age = age < UINT8_MAX ? (uint8_t)age : UINT8_MAX;
    queue->claim.is_made = false;
    queue->next_claim_tick = tick + CLAIM_SPACING_TICKS;
}
