#include "client/core/event_tracker.h"

enum { WRITE_OFF_TICKS = TICKS_PER_SECOND / 8 }; /* how much later than foreseen the same bump may come */

void event_tracker_skip(event_tracker *event_tracker, const game *game, uint32_t seats,
                        const game_state *state) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        for (int kind = 0; seats_contain(seats, seat) && kind < game->event_kind_count; kind++) {
            event_tracker->announced[seat][kind].count = game->tally(state, seat, kind).count;
        }
    }
}

static bool announce(event_tracker *event_tracker, const event_states *states, game_event *event) {
    bool is_predicted = states->game->event_kinds[event->kind].is_predicted;
    game_tally tally =
        states->game->tally(is_predicted ? states->shown : states->certain, event->seat, event->kind);
    uint32_t *count = &event_tracker->announced[event->seat][event->kind].count;
    uint32_t *tick = &event_tracker->announced[event->seat][event->kind].tick;
    if (tally.count > *count) {
        /* Every lap missed in a blackout is still news; of the bumps, only the last. */
        *count = is_predicted ? tally.count : *count + 1;
        *tick = states->shown_tick;
        event->value = tally.value;
        return true;
    }
    if (is_predicted && states->certain_tick > *tick + WRITE_OFF_TICKS) {
        *count = tally.count;
    }
    return false;
}

bool event_tracker_next(event_tracker *event_tracker, const event_states *states, game_event *event) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        for (int kind = 0; seats_contain(states->seats, seat) && kind < states->game->event_kind_count;
             kind++) {
            *event = (game_event){.seat = seat, .kind = kind};
            if (announce(event_tracker, states, event)) {
                return true;
            }
        }
    }
    return false;
}
