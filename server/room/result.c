#include "server/room/result.h"

#include <time.h>

#include "common/base/text.h"

static void list_by_place(const entrant entrants[MAX_SEATS], stored_match *match) {
    for (uint32_t place = 1; place <= MAX_SEATS; place++) {
        int seat = entrant_in_place(entrants, place);
        if (seat != NO_SEAT) {
            stored_player *player = &match->players[match->player_count++];
            player->seat = (uint32_t)seat;
            player->is_rival = entrants[seat].is_rival;
            player->standing = entrants[seat].standing;
            text_copy(player->name, sizeof player->name, entrants[seat].name);
        }
    }
}

change *result_save(saver *saver, const char *room, const match_status *status, match *match, blob *world) {
    stored_match stored = {
        .rules_version = match->game->rules_version, .goal = status->goal, .ended_at = time(NULL)};
    text_copy(stored.room, sizeof stored.room, room);
    text_copy(stored.game, sizeof stored.game, match->game->name);
    list_by_place(status->entrants, &stored);

    buffer replay = {0};
    replay_recorder_finish(match->recorder, &world->bytes, status->entrants, match->state, &replay);
    match_stop_recording(match);

    change *change = change_retain(saver_change(saver));
    store_put_match(change, &stored, world, &replay);
    saver_submit(saver);
    return change;
}
