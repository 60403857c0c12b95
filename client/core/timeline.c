#include "client/core/timeline.h"

#include <string.h>

#include "common/base/memory.h"

_Static_assert(TIMELINE_TICKS > (int)MAX_LEAD_TICKS, "a prediction must not overwrite the confirmed state");

void timeline_start(timeline *timeline, const game *game, const game_world *world, int seat) {
    timeline->game = game;
    timeline->world = world;
    timeline->seat = seat;
    timeline->held.is_foreseen = game->claim != NULL;
    timeline->states = memory_new(TIMELINE_TICKS, game->state_size);
}

void timeline_free(timeline *timeline) {
    free(timeline->states);
}

static game_state *slot(const timeline *timeline, uint32_t tick) {
    return (game_state *)(timeline->states + tick % TIMELINE_TICKS * timeline->game->state_size);
}

const game_state *timeline_state(const timeline *timeline, uint32_t tick) {
    return slot(timeline, tick);
}

game_input timeline_own_input(const timeline *timeline, uint32_t tick) {
    const game_frame *frame = &timeline->frames[tick % TIMELINE_TICKS];
    return timeline->seat == NO_SEAT ? (game_input){0} : frame->inputs[timeline->seat];
}

static game_frame predicted_frame(const timeline *timeline, uint32_t tick, game_input own) {
    game_frame frame = timeline->held;
    if (timeline->seat != NO_SEAT) {
        frame.inputs[timeline->seat] = own;
    }
    const dated_claim *dated = &timeline->claim;
    if (dated->is_made && tick == (dated->tick > timeline->confirmed ? dated->tick : timeline->confirmed)) {
        frame.claims[0] = dated->claim;
        frame.claims[0].age = (uint8_t)(tick - dated->tick);
        frame.claim_count = 1;
    }
    return frame;
}

static game_frame next_frame(const timeline *timeline, game_input own) {
    game_frame frame = predicted_frame(timeline, timeline->present, own);
    if (timeline->seat != NO_SEAT && !timeline->claim.is_made) {
        frame_add_claim(&frame, timeline->game, timeline->world, slot(timeline, timeline->present),
                        timeline->seat);
    }
    return frame;
}

static void forget_old_claim(timeline *timeline) {
    timeline->claim.is_made &= timeline->confirmed <= timeline->claim.tick + CLAIM_MAX_AGE;
}

static void forget_claim_in(timeline *timeline, uint32_t tick, const game_frame *frame) {
    for (const game_claim *claim = frame->claims; claim < frame->claims + frame->claim_count; claim++) {
        timeline->claim.is_made &= claim->seat != timeline->seat || tick - claim->age != timeline->claim.tick;
    }
}

static void step_into(const timeline *timeline, uint32_t tick, const game_frame *frame, game_state *state) {
    memcpy(state, slot(timeline, tick), timeline->game->state_size);
    timeline->game->step(timeline->world, state, frame);
}

static void step(timeline *timeline, uint32_t tick, const game_frame *frame) {
    timeline->frames[tick % TIMELINE_TICKS] = *frame;
    step_into(timeline, tick, frame, slot(timeline, tick + 1));
    if (tick == timeline->present) {
        timeline->present++;
        timeline->oldest += timeline->present - timeline->oldest == TIMELINE_TICKS;
    }
}

void timeline_foresee(const timeline *timeline, game_input own, game_state *state) {
    game_frame frame = next_frame(timeline, own);
    step_into(timeline, timeline->present, &frame, state);
}

void timeline_predict(timeline *timeline, game_input own) {
    game_frame frame = next_frame(timeline, own);
    if (frame.claim_count > 0 && !timeline->claim.is_made) {
        timeline->claim = (dated_claim){.is_made = true, .tick = timeline->present, .claim = frame.claims[0]};
    }
    step(timeline, timeline->present, &frame);
}

static uint32_t replay_predictions(timeline *timeline) {
    for (uint32_t tick = timeline->confirmed; tick < timeline->present; tick++) {
        game_frame frame = predicted_frame(timeline, tick, timeline_own_input(timeline, tick));
        step(timeline, tick, &frame);
    }
    return timeline->present - timeline->confirmed;
}

uint32_t timeline_restore(timeline *timeline, uint32_t tick, const game_state *state) {
    memcpy(slot(timeline, tick), state, timeline->game->state_size);
    timeline->oldest = timeline->confirmed = tick;
    timeline->present = tick > timeline->present ? tick : timeline->present;
    forget_old_claim(timeline);
    return replay_predictions(timeline);
}

uint32_t timeline_confirm(timeline *timeline, const game_frame *frames, uint32_t count) {
    uint32_t replayed = 0;
    for (const game_frame *frame = frames; frame < frames + count; frame++) {
        uint32_t tick = timeline->confirmed++;
        forget_claim_in(timeline, tick, frame);
        bool was_predicted = tick < timeline->present;
        if (was_predicted && replayed == 0 && frames_equal(frame, &timeline->frames[tick % TIMELINE_TICKS])) {
            continue;
        }
        replayed += was_predicted;
        step(timeline, tick, frame);
    }
    if (count > 0) {
        memcpy(timeline->held.inputs, frames[count - 1].inputs, sizeof timeline->held.inputs);
    }
    forget_old_claim(timeline);
    return replayed == 0 ? 0 : replayed + replay_predictions(timeline);
}
