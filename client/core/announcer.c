#include "client/core/announcer.h"

enum { WRITE_OFF_TICKS = TICKS_PER_SECOND / 8 }; /* how much later than foreseen the same bump may come */

void announcer_skip(announcer *announcer, const game *game, uint32_t seats, const game_state *state) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        for (int kind = 0; seats_contain(seats, seat) && kind < game->event_kind_count; kind++) {
            announcer->announced[seat][kind].count = game->tally(state, seat, kind).count;
        }
    }
}

static bool announce(announcer *announcer, const announcer_sight *sight, game_event *event) {
    bool is_predicted = sight->game->event_kinds[event->kind].is_predicted;
    game_tally tally =
        sight->game->tally(is_predicted ? sight->shown : sight->certain, event->seat, event->kind);
    uint32_t *count = &announcer->announced[event->seat][event->kind].count;
    uint32_t *tick = &announcer->announced[event->seat][event->kind].tick;
    if (tally.count > *count) {
        /* Every lap missed in a blackout is still news; of the bumps, only the last. */
        *count = is_predicted ? tally.count : *count + 1;
        *tick = sight->shown_tick;
        event->value = tally.value;
        return true;
    }
    if (is_predicted && sight->certain_tick > *tick + WRITE_OFF_TICKS) {
        *count = tally.count;
    }
    return false;
}

bool announcer_next(announcer *announcer, const announcer_sight *sight, game_event *event) {
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        for (int kind = 0; seats_contain(sight->seats, seat) && kind < sight->game->event_kind_count;
             kind++) {
            *event = (game_event){.seat = seat, .kind = kind};
            if (announce(announcer, sight, event)) {
                return true;
            }
        }
    }
    return false;
}
