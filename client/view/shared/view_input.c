#include "client/view/shared/view_input.h"

#include <string.h>

static uint64_t revision_of(content_id id) {
    return hash_bytes(id.bytes, sizeof id.bytes);
}

static void clear_match(sight *sight) {
    sight->state = NULL;
    memset(sight->seats, 0, sizeof sight->seats);
    sight->own_seat = NO_SEAT;
    sight->is_playing = false;
    sight->has_ghost = false;
    sight->event_count = 0;
    sight->result = NULL;
}

static void see_play(sight *sight, play *play, const match_status *match) {
    sight->state = play_shown_state(play);
    sight->own_seat = play->def.seat;
    sight->is_playing = play->def.seat != NO_SEAT;
    sight->result = match->is_over ? match->entrants : NULL;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (seats_contain(play->seats, seat)) {
            sight->seats[seat] = (sight_seat){true, play_pose(play, seat), match->entrants[seat].name};
        }
    }
    for (int prop = 0; prop < play->def.game->prop_count; prop++) {
        sight->props[prop] = play_prop_pose(play, prop);
    }
    while (sight->event_count < SIGHT_MAX_EVENTS &&
           play_next_event(play, &sight->events[sight->event_count])) {
        sight->event_count++;
    }
}

void sight_of_client(sight *sight, client *client) {
    clear_match(sight);
    bool has_play = client->play && client->play->has_begun;
    bool has_world = has_play || (client->is_in_room && !content_id_is_none(client->room.world));
    sight->scene = &client->scene;
    sight->scene_revision = client->scene_revision;
    sight->game = client->game;
    sight->options = client->room.options;
    sight->world = has_world ? client->world : NULL; /* the last one stays up while the next is on its way */
    sight->world_revision = revision_of(client->world_id);
    if (!has_play) {
        return;
    }
    see_play(sight, client->play, &client->match);
    int ghost_seat = client->ghost.replay ? replay_best_seat(client->ghost.replay) : NO_SEAT;
    if (ghost_seat != NO_SEAT) {
        sight->has_ghost = true;
        sight->ghost = playback_pose(&client->ghost, ghost_seat);
    }
}

void sight_of_playback(sight *sight, const playback *playback) {
    const replay *replay = playback->replay;
    clear_match(sight);
    sight->game = replay->game;
    sight->world = replay->world;
    sight->world_revision = hash_mix(replay->bytes.size) ^ replay->last_hash;
    sight->state = replay->state;
    sight->result = replay->tick == replay->tick_count ? replay->entrants : NULL;
    for (int prop = 0; prop < replay->game->prop_count; prop++) {
        sight->props[prop] = playback_prop_pose(playback, prop);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (replay->entrants[seat].plays) {
            sight->seats[seat] =
                (sight_seat){true, playback_pose(playback, seat), replay->entrants[seat].name};
        }
    }
}
